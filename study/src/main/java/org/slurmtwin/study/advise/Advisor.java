package org.slurmtwin.study.advise;

import static com.google.common.base.Preconditions.checkArgument;

import java.time.Duration;
import java.util.function.LongSupplier;
import org.slurmtwin.study.Baseline;
import org.slurmtwin.study.Runner;

/**
 * Says which settings are worth changing. It searches on the first half of the history, and
 * recommends only what also gains on the second half, with other seeds.
 *
 * <pre>{@code
 * Advice advice = Advisor.of(Baseline.read(path)).budget(Duration.ofMinutes(5)).run(Runner.onAllCores());
 * }</pre>
 */
public final class Advisor {
  public static final Duration DEFAULT_BUDGET = Duration.ofMinutes(8);

  /** Fewer give no interval worth the name. */
  public static final int FEWEST_SEEDS = 3;

  private final Baseline baseline;
  private final Duration budget;
  private final int seeds;

  private Advisor(Baseline baseline, Duration budget, int seeds) {
    this.baseline = baseline;
    this.budget = budget;
    this.seeds = seeds;
  }

  public static Advisor of(Baseline baseline) {
    return new Advisor(baseline, DEFAULT_BUDGET, usualSeeds(baseline));
  }

  /** A short history is noisy and quick to play, so it gets more seeds: from 5 to 20. */
  public static int usualSeeds(Baseline baseline) {
    return (int)
        Math.max(5, Math.min(20, 40_000 / Math.max(1, baseline.scenario().workload().size())));
  }

  /**
   * The most wall time to take. With too little, shorter slices are played, and the advice says so.
   */
  public Advisor budget(Duration most) {
    checkArgument(
        most.toSeconds() > 0 && most.toDays() <= 365, "a time budget is from a second to a year");
    return new Advisor(baseline, most, seeds);
  }

  /** The replicates on which each change is confirmed. */
  public Advisor seeds(int count) {
    checkArgument(count >= FEWEST_SEEDS, "a confirmation needs at least %s seeds", FEWEST_SEEDS);
    return new Advisor(baseline, budget, count);
  }

  public Advice run(Runner runner) {
    return run(runner, System::nanoTime);
  }

  Advice run(Runner runner, LongSupplier clock) {
    // A twentieth is left for the diffs and the page.
    var deadline = new Deadline(clock, clock.getAsLong() + budget.toNanos()).share(0.95);
    return new Consultation(baseline, seeds, deadline).run(runner);
  }
}
