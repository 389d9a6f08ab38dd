package org.slurmtwin.simulator.controller.policy;

import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.JobsByEnd;

/** A rule that closes certain nodes to a job for a time, as a reservation does. */
public interface NodeRule extends SchedulingRule {
  /**
   * Removes the nodes that the entry may not use if it runs for so many seconds from that one. A
   * rule that closes only part of a node puts that in the entry's request.
   *
   * @return when backfill should try again for the first of them; {@code EventQueue.NEVER} if never
   */
  long narrow(JobQueueEntry entry, long start, long length, long[] nodes);

  /**
   * Until the next call, {@link #narrow} is to answer as if only these of the running jobs ran. A
   * rule that looks at running jobs must override this, or not promise {@link #onlyRestricts}.
   */
  default void assumeRunning(JobsByEnd jobs) {}

  /** Whether {@link #narrow} may now close only some cores of a node. */
  default boolean closesCores() {
    return false;
  }

  /** The first second from that one on at which the entry's whole partition is not closed. */
  default long earliestStart(JobQueueEntry entry, long from, long length) {
    return from;
  }

  /** For {@code --time-min}: the longest limit that the job can have on these nodes from now. */
  default long longestLimit(JobQueueEntry entry, long[] nodes) {
    return entry.limit;
  }
}
