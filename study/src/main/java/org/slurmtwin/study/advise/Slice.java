package org.slurmtwin.study.advise;

import java.util.Set;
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
  /** Replicate 0 has the jobs as they came. */
  Scenario appliedTo(Scenario scenario, int replicate) {
    Scenario cut =
        scenario
            .withStart(scenario.start())
            .withWorkload(
                replicate == 0
                    ? jobs
                    : Replicates.withUsersDelayed(
                        jobs, opens, closes, scenario.seed() + replicate));
    return Replicates.of(
        scenario.until().map(until -> cut.withUntil(until.minusSeconds(earlyEnd))).orElse(cut),
        replicate);
  }
}
