package org.slurmtwin.study.advise;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.slurmtwin.study.advise.candidate.Candidate;

/** Tests the search's finalists on jobs and seeds that it did not use. */
final class Confirmation {
  static final int MOST_CHANGES = 5;

  /** The search uses the replicates below this. */
  private static final int FIRST_FRESH_REPLICATE = 100;

  private final Trials trials;
  private final Slice heldOut;
  private final int seeds;
  private final BiConsumer<Candidate, String> passOver;
  private final Consumer<String> method;

  /** {@code method} takes what the reader should know of how the advice was found. */
  Confirmation(
      Trials trials,
      Slice heldOut,
      int seeds,
      BiConsumer<Candidate, String> passOver,
      Consumer<String> method) {
    this.trials = trials;
    this.heldOut = heldOut;
    this.seeds = seeds;
    this.passOver = passOver;
    this.method = method;
  }

  List<Effect> play(List<Candidate> candidates, Deadline deadline) {
    return trials.play(candidates, heldOut, FIRST_FRESH_REPLICATE, seeds, deadline);
  }

  /** Plays those that are still undecided on twice as many seeds again. */
  List<Effect> settle(List<Effect> effects, Deadline deadline) {
    List<Candidate> open =
        effects.stream().filter(Effect::isUndecided).map(Effect::candidate).toList();
    Iterator<Effect> more =
        trials.play(open, heldOut, FIRST_FRESH_REPLICATE + seeds, 2 * seeds, deadline).iterator();
    return effects.stream()
        .map(effect -> effect.isUndecided() ? effect.and(more.next()) : effect)
        .toList();
  }

  /** Returns those that gain clearly and starve nobody, best first. */
  List<Effect> confirmed(List<Effect> effects) {
    List<Effect> kept = new ArrayList<>();
    Comparator<Effect> order =
        Comparator.<Effect, Boolean>comparing(
                effect -> effect.clearGain().map(Measure::isSecondary).orElse(true))
            .thenComparingDouble(effect -> -effect.merit());
    for (Effect effect : effects.stream().sorted(order).toList()) {
      faultOf(effect)
          .or(
              () ->
                  kept.size() == MOST_CHANGES
                          || kept.stream()
                              .anyMatch(better -> better.candidate().overlaps(effect.candidate()))
                      ? Optional.of("others gained more")
                      : Optional.empty())
          .ifPresentOrElse(why -> passOver.accept(effect.candidate(), why), () -> kept.add(effect));
    }
    return kept;
  }

  private static Optional<String> faultOf(Effect effect) {
    if (effect.seeds() < Advisor.FEWEST_SEEDS) {
      return effect.after().error().or(effect.before()::error);
    } else if (effect.clearGain().isEmpty()) {
      return Optional.of("on the later jobs, its gain was small or within the noise");
    } else if (effect.merit() <= 0 && effect.candidate().area() != Candidate.Area.HARDWARE) {
      return Optional.of("it costs more than it gains");
    }
    return effect.starved();
  }

  /** A slice opens with today's queue, so a harm that takes long to build up shows only here. */
  List<Effect> holdingThroughout(
      List<Effect> confirmed, Slice history, int repeats, Deadline deadline) {
    List<Effect> whole =
        trials.play(
            confirmed.stream().map(Effect::candidate).toList(), history, 0, repeats, deadline);
    List<Effect> kept = new ArrayList<>();
    for (int k = 0; k < whole.size(); k++) {
      Effect effect = whole.get(k);
      Measure measure = confirmed.get(k).clearGain().orElseThrow();
      if (effect.failure().isPresent()) {
        method.accept(
            String.join(" ", effect.candidate().words())
                + " was not checked on the whole history: "
                + effect.failure().get()
                + ".");
        kept.add(confirmed.get(k));
      } else if (effect.starved().isPresent() || !effect.gainsIn(measure)) {
        passOver.accept(
            effect.candidate(),
            "over the whole history, " + effect.starved().orElse("it gains too little"));
      } else {
        kept.add(confirmed.get(k));
      }
    }
    return kept;
  }

  /** Gains seldom add up, so the changes are also played all at once. */
  Optional<Effect> together(List<Effect> confirmed, Deadline deadline) {
    Map<String, String> settings = new LinkedHashMap<>();
    confirmed.forEach(effect -> settings.putAll(effect.candidate().settings()));
    if (confirmed.size() < 2) {
      return Optional.empty();
    }
    var all =
        new Candidate(confirmed.get(0).candidate().area(), settings, "All the changes at once.");
    if (!trials.admits(all)) {
      method.accept(
          "Slurm would not take all the changes at once, or one would then have no effect.");
      return Optional.empty();
    }
    Effect effect = settle(play(List.of(all), deadline), deadline).get(0);
    Optional<String> fault =
        faultOf(effect)
            .or(
                () ->
                    Optional.of("the gain is no more than that of the first")
                        .filter(why -> effect.merit() <= confirmed.get(0).merit()));
    fault.ifPresent(
        why ->
            method.accept("Make the first change, and ask again. With all at once, " + why + "."));
    return Optional.of(effect).filter(one -> fault.isEmpty());
  }
}
