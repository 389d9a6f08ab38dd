package org.slurmtwin.study.advise;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.workload.Workload;
import org.slurmtwin.study.internal.Replicates;

/**
 * A stretch of the history, at its own times, so that the scenario's events still fit it.
 *
 * @param running the names of the jobs that stand for those running as it opens
 * @param size how many jobs are submitted within it
 * @param opens when its first job comes; {@code closes} when its last does
 * @param earlyEnd how much sooner than in the whole history its last job comes
 */
record Slice(Workload jobs, Set<String> running, int size, long opens, long closes, long earlyEnd) {
  /** A user's delay is at most this, and at most a hundredth of the slice. */
  private static final long LONGEST_DELAY = 3600;

  /** Replicate 0 has the jobs as they came. */
  Scenario appliedTo(Scenario scenario, int replicate) {
    Scenario cut =
        scenario
            .withStart(scenario.start())
            .withWorkload(replicate == 0 ? jobs : delayed(scenario.seed() + replicate));
    return Replicates.of(
        scenario.until().map(until -> cut.withUntil(until.minusSeconds(earlyEnd))).orElse(cut),
        replicate);
  }

  /**
   * Delays each user's jobs by a time of that user's own. Races of a second seldom change which job
   * meets which, so with those alone a lucky meeting would pass for a sure gain.
   */
  private Workload delayed(long seed) {
    long longest = Math.min(LONGEST_DELAY, (closes - opens) / 100);
    List<Job> all = new ArrayList<>();
    jobs.forEach(
        job -> {
          // A job must not come after one that depends on it.
          boolean stays = job.submit() <= opens || jobs.referencedNames().contains(job.name());
          var random =
              new SplittableRandom(seed << 32 | Integer.toUnsignedLong(job.user().hashCode()));
          all.add(stays ? job : job.shifted(random.nextLong(longest + 1)));
        });
    return Workload.of(all);
  }
}
