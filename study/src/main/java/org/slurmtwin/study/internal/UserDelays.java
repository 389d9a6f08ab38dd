package org.slurmtwin.study.internal;

import java.util.Collection;
import org.slurmtwin.simulator.Scenario;

/**
 * Applies {@link Replicates#withUsersDelayed} alike to all the variants of a study.
 *
 * @param span when the last job comes; 0 if the jobs keep their times
 */
public record UserDelays(long span, long seed) {
  /**
   * Jobs that all come within an hour are an experiment whose times are meant, and not a history.
   */
  private static final long SHORTEST_HISTORY = 3600;

  /** The first scenario gives the span and the seed. */
  public static UserDelays of(Collection<Scenario> scenarios) {
    Scenario first = scenarios.iterator().next();
    long span = Submissions.last(first.workload());
    // An event that cancels or changes a job would miss one that came late.
    boolean isScripted =
        span < SHORTEST_HISTORY || scenarios.stream().anyMatch(Scenario::hasEventsOnJobs);
    return new UserDelays(isScripted ? 0 : span, first.seed());
  }

  /** Replicate 0 is the scenario itself. */
  public Scenario apply(Scenario scenario, int replicate) {
    return replicate == 0 || span == 0
        ? scenario
        : scenario.withWorkload(
            Replicates.withUsersDelayed(scenario.workload(), 0, span, seed + replicate));
  }
}
