package org.slurmtwin.study.internal;

import java.util.SplittableRandom;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.workload.Workload;

/**
 * Plays a scenario as it might also have gone. Real Slurm does not repeat itself: the wall clock's
 * phase and races of a second change what follows, so a replicate varies both, and the seed.
 */
public final class Replicates {
  /** Slurm's longest usual cycle, PriorityCalcPeriod, which its other cycles divide. */
  private static final int PHASES = 300;

  /** A user's delay is at most this, and at most a hundredth of the jobs' span. */
  private static final long LONGEST_DELAY = 3600;

  private static final long GOLDEN = 0x9E3779B97F4A7C15L;

  private Replicates() {}

  /** Replicate 0 is the scenario itself. Replicate n has its seed plus n. */
  public static Scenario of(Scenario scenario, int number) {
    if (number == 0) {
      return scenario;
    }
    long seed = scenario.seed() + number;
    return scenario
        .withSeed(seed)
        .withStart(scenario.start().plusSeconds(Math.floorMod(mix(seed), PHASES)))
        .withWorkload(raced(scenario.workload(), mix(seed)));
  }

  /** What one user submits in one second arrives a second late half of the time, still in order. */
  private static Workload raced(Workload jobs, long seed) {
    return new DelayedJobs(
        jobs,
        job ->
            job.submit() >= 0 && mix(seed + GOLDEN * job.submit() + job.user().hashCode()) < 0
                ? 1
                : 0);
  }

  /**
   * Delays each user's jobs by a time of that user's own. Races of a second seldom change which job
   * meets which, so with those alone a lucky meeting would pass for a sure gain. Where a trace
   * names no users, the jobs of each second count as one user's.
   *
   * @param opens jobs up to this second keep their times
   * @param closes when the last job comes
   */
  public static Workload withUsersDelayed(Workload jobs, long opens, long closes, long seed) {
    long longest = Math.min(LONGEST_DELAY, (closes - opens) / 100);
    return new DelayedJobs(
        jobs,
        job -> {
          int user =
              job.user().equals(Job.DEFAULT_USER)
                  ? Long.hashCode(job.submit())
                  : job.user().hashCode();
          return job.submit() <= opens
              ? 0
              : new SplittableRandom(seed << 32 | Integer.toUnsignedLong(user))
                  .nextLong(longest + 1);
        });
  }

  /** The first number of SplitMix64, spelt out so that no JDK can change it. */
  private static long mix(long value) {
    long bits = value + GOLDEN;
    bits = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
    bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
    return bits ^ (bits >>> 31);
  }
}
