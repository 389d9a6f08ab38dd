package org.slurmtwin.study.advise;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.slurmtwin.study.advise.candidate.Candidate;

/**
 * Successive halving: all candidates play a short slice, the better part of them a longer one, and
 * the best few all of the history that is set aside for the search.
 */
final class Halving {
  /**
   * @param fraction the slice is this many times shorter than the searched history
   * @param share of the time left that the round may take
   * @param kept how many go on, and {@code keptOfArea} how many of those may be of one area
   */
  private record Round(int fraction, int seeds, double share, int kept, int keptOfArea) {}

  private static final List<Round> ROUNDS =
      List.of(
          new Round(4, 1, 0.35, 16, 5), new Round(2, 1, 0.25, 10, 3), new Round(1, 2, 0.35, 6, 2));

  /** A shorter slice says too little, and saves next to nothing. */
  private static final int SHORT_SLICE = 1000;

  /** On a short slice, a good change can lose this much merit by chance. */
  private static final double BAD_LUCK = 0.1;

  private final Trials trials;
  private final History history;
  private final int repeats;
  private final BiConsumer<Candidate, String> passedOver;

  /** Each round plays {@code repeats} times its seeds. */
  Halving(Trials trials, History history, int repeats, BiConsumer<Candidate, String> passedOver) {
    this.repeats = repeats;
    this.trials = trials;
    this.history = history;
    this.passedOver = passedOver;
  }

  /** The most runs that a search of so many candidates takes. */
  static int mostRuns(int candidates) {
    int runs = 0;
    int left = candidates;
    for (Round round : ROUNDS) {
      runs += (left + 1) * round.seeds;
      left = Math.min(left, round.kept);
    }
    return runs;
  }

  /** Returns the best of the candidates on the first {@code searched} jobs, best first. */
  List<Effect> search(List<Candidate> candidates, int searched, Deadline deadline) {
    List<Candidate> left = candidates;
    List<Effect> best = List.of();
    int replicate = 0;
    for (Round round : ROUNDS) {
      if (left.isEmpty()) {
        break;
      }
      Deadline end = deadline.share(round.share);
      int seeds = repeats * round.seeds;
      Slice slice =
          trials.affordable(
              size -> history.busiest(searched, size),
              Math.min(searched, Math.max(SHORT_SLICE, searched / round.fraction)),
              seeds * (left.size() + 1),
              end);
      List<Effect> effects = trials.play(left, slice, replicate, seeds, end);
      replicate += seeds;
      if (best.isEmpty() || effects.stream().anyMatch(effect -> effect.failure().isEmpty())) {
        best = choose(effects, round);
        left = best.stream().map(Effect::candidate).toList();
      }
    }
    return best;
  }

  private List<Effect> choose(List<Effect> effects, Round round) {
    boolean last = round.fraction == 1;
    List<Effect> kept = new ArrayList<>();
    for (Effect effect :
        effects.stream().sorted(Comparator.comparingDouble(one -> -one.merit())).toList()) {
      Candidate candidate = effect.candidate();
      // Of several values of one setting, a second stays in until the last round.
      boolean hasRoom =
          kept.size() < round.kept
              && kept.stream().filter(other -> other.candidate().area() == candidate.area()).count()
                  < round.keptOfArea
              && kept.stream()
                      .filter(
                          other ->
                              other
                                  .candidate()
                                  .settings()
                                  .keySet()
                                  .equals(candidate.settings().keySet()))
                      .count()
                  < (last ? 1 : 2);
      Optional<String> fault =
          effect
              .failure()
              .or(
                  () ->
                      (last
                              ? effect.merit() > 0
                              : effect.merit() != 0 && effect.merit() > -BAD_LUCK)
                          ? Optional.empty()
                          : Optional.of("it gained nothing in the search"))
              .or(() -> last ? effect.starved() : Optional.empty())
              .or(
                  () ->
                      hasRoom ? Optional.empty() : Optional.of("others gained more in the search"));
      fault.ifPresentOrElse(why -> passedOver.accept(candidate, why), () -> kept.add(effect));
    }
    return kept;
  }
}
