package org.slurmtwin.simulator.controller.policy;

import org.slurmtwin.simulator.controller.state.JobQueueEntry;

/** A rule that closes certain nodes to a job for a time, as a reservation does. */
public interface NodeRule extends SchedulingRule {
  /**
   * Removes the nodes that the entry may not use if it starts in that second.
   *
   * @return when the first of them comes free again; {@link Agenda#NEVER} if none does
   */
  long narrow(JobQueueEntry entry, long start, long[] nodes);

  /** The first second from that one on at which the entry's whole partition is not closed. */
  default long earliestStart(JobQueueEntry entry, long from) {
    return from;
  }

  /** For {@code --time-min}: the longest limit that the job can have on these nodes from now. */
  default long longestLimit(JobQueueEntry entry, long[] nodes) {
    return entry.limit;
  }

  /** Whether it closes nothing to any job for now, and so need not be asked. */
  default boolean isIdle() {
    return false;
  }
}
