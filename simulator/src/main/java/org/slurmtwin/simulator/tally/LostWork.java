package org.slurmtwin.simulator.tally;

import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.JobState;

/** The one rule, for the summary and the bill, on which runs were in vain. */
public final class LostWork {
  private LostWork() {}

  /** Whether the way in which the run ended destroyed what it did since its last checkpoint. */
  public static boolean isLost(JobRun run) {
    return run.requeued() || run.state() == JobState.NODE_FAIL || run.state() == JobState.PREEMPTED;
  }
}
