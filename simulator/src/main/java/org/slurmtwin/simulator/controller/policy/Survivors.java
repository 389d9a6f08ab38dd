package org.slurmtwin.simulator.controller.policy;

import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.JobsByEnd;

/** Finds the running jobs that an entry may not preempt. */
@FunctionalInterface
public interface Survivors {
  /** The result is valid until the next call, or until a job starts or ends. */
  JobsByEnd of(JobQueueEntry entry);

  /** Asks the rules about every running job, each time. */
  static Survivors foundAnew(PreemptRules rules, DaemonClock clock, JobsByEnd running) {
    var survivors = new JobsByEnd();
    return entry -> {
      survivors.setTo(running);
      survivors.removeIf(other -> rules.mayPreempt(entry, other, clock.now()));
      return survivors;
    };
  }
}
