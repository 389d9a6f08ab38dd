package org.slurmtwin.study.plan;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.slurmtwin.model.InputException;
import org.slurmtwin.study.Axis;
import org.slurmtwin.study.Baseline;
import org.slurmtwin.study.Outcome;
import org.slurmtwin.study.Runner;
import org.slurmtwin.study.Sample;
import org.slurmtwin.study.Space;
import org.slurmtwin.study.internal.Refusals;
import org.slurmtwin.study.internal.UserDelays;
import org.slurmtwin.study.verdict.Samples;

/**
 * Looks for the variant with the least of one figure among those that meet some goals. Immutable.
 *
 * <pre>{@code
 * PlanResult plan =
 *     Planner.of(baseline, List.of(Axis.parse("nodes.gpu=1..64")), "cost")
 *         .require(Goal.parse("p95_wait<=15m"))
 *         .run(Runner.onAllCores());
 * }</pre>
 */
public final class Planner {
  /** The most variants that one search plays. */
  public static final int MOST_VARIANTS = 1000;

  private static final int USUAL_SEEDS = 4;
  private static final int LEAST_BUDGET = 16;
  private static final int USUAL_BUDGET = 200;
  private static final int MOST_CONFIRMED = 5;

  private final Baseline baseline;
  private final Space space;
  private final String objective;
  private final List<Goal> goals;
  private final int seeds;
  private final int budget;

  private Planner(
      Baseline baseline, Space space, String objective, List<Goal> goals, int seeds, int budget) {
    checkArgument(seeds > 0, "a plan needs a seed");
    checkArgument(
        budget > 0 && budget <= MOST_VARIANTS, "a plan tries 1 to %s variants", MOST_VARIANTS);
    this.baseline = baseline;
    this.space = space;
    this.objective = objective;
    this.goals = goals;
    this.seeds = seeds;
    this.budget = budget;
  }

  /** By default it plays a fifth of a large grid's runs at most, confirmation included. */
  public static Planner of(Baseline baseline, List<Axis> axes, String minimize) {
    var space = new Space(axes);
    double fifth = space.size() / 5 - MOST_CONFIRMED - 2; // the baseline is played twice
    int budget = (int) Math.max(LEAST_BUDGET, Math.min(USUAL_BUDGET, fifth));
    return new Planner(baseline, space, Goal.figureNamed(minimize), List.of(), USUAL_SEEDS, budget);
  }

  public Planner require(Goal goal) {
    List<Goal> more = Stream.concat(goals.stream(), Stream.of(goal)).toList();
    return new Planner(baseline, space, objective, more, seeds, budget);
  }

  /** The seeds of each variant in the search. As many fresh ones confirm the answer. */
  public Planner seeds(int seeds) {
    return new Planner(baseline, space, objective, goals, seeds, budget);
  }

  /** The most variants to play in the search. */
  public Planner budget(int variants) {
    return new Planner(baseline, space, objective, goals, seeds, variants);
  }

  /**
   * Searches, then confirms the best variants in turn until one meets the goals again.
   *
   * @throws InputException if a name, value or figure is bad, or the baseline cannot be played
   */
  public PlanResult run(Runner runner) {
    baseline.check(space.axes());
    UserDelays delays = UserDelays.of(List.of(baseline.scenario()));
    Runner.Batch batch = runner.begin(((long) Math.min(budget, space.size()) + 3) * seeds);
    var ranking = new Ranking(objective, goals, play(batch, delays, List.of(Map.of()), 0).get(0));
    checkFigures(ranking.baseline());
    List<Sample> tried =
        new Search(
                space,
                ranking,
                points -> play(batch, delays, points.stream().map(space::settings).toList(), 0))
            .run(budget);
    var fresh = new Ranking(objective, goals, play(batch, delays, List.of(Map.of()), seeds).get(0));
    List<Sample> retried = new ArrayList<>();
    List<Sample> left = new ArrayList<>(tried.stream().filter(ranking::accepts).toList());
    while (!left.isEmpty() && retried.size() < MOST_CONFIRMED) {
      boolean lastChance = retried.size() == MOST_CONFIRMED - 1;
      Sample candidate =
          lastChance
              ? Collections.max(left, Comparator.comparingDouble(ranking::slack))
              : left.get(0);
      Sample again = play(batch, delays, List.of(candidate.settings()), seeds).get(0);
      retried.add(again);
      if (fresh.accepts(again)) {
        break;
      }
      // One that met the goals more narrowly still would most likely fail too.
      left.removeIf(
          other ->
              other.equals(candidate)
                  || (fresh.doesAllJobs(again)
                      && ranking.slack(other) <= ranking.slack(candidate)));
    }
    batch.end();
    return new PlanResult(baseline, space, ranking, tried, fresh, retried);
  }

  private List<Sample> play(
      Runner.Batch batch, UserDelays delays, List<Map<String, String>> variants, int firstSeed) {
    List<Runner.Run> runs = new ArrayList<>();
    for (Map<String, String> settings : variants) {
      for (int i = 0; i < seeds; i++) {
        int replicate = firstSeed + i;
        runs.add(
            new Runner.Run(
                () -> delays.apply(baseline.atPoint(settings), replicate),
                delays.seed(),
                replicate));
      }
    }
    Iterator<List<Outcome>> outcomes = Lists.partition(batch.play(runs), seeds).iterator();
    return variants.stream().map(settings -> Sample.of(settings, outcomes.next())).toList();
  }

  private void checkFigures(Sample played) {
    if (played.error().isPresent()) {
      throw Refusals.of(
          "baseline-failed",
          "the scenario as it is cannot be simulated: " + played.error().get(),
          "try it with simulate");
    }
    InputException.throwIfFatal(
        Stream.concat(Stream.of(objective), goals.stream().map(Goal::figure))
            .distinct()
            .flatMap(figure -> Samples.whyUnknown(figure, List.of(played)).stream())
            .toList());
  }
}
