package org.slurmtwin.simulator.event;

/** Slurm's word for a job's state; {@code REJECTED} is a job that sbatch refused. */
public enum JobState {
  PENDING,
  CONFIGURING,
  RUNNING,
  SUSPENDED,
  COMPLETED,
  FAILED,
  TIMEOUT,
  CANCELLED,
  NODE_FAIL,
  PREEMPTED,
  REQUEUED,
  DEADLINE,
  REJECTED,
  /** Pending, and held by RequeueExitHold. */
  SPECIAL_EXIT;

  /** Whether a job in this state has been given nodes and has not given them back. */
  public boolean holdsNodes() {
    return this == CONFIGURING || this == RUNNING || this == SUSPENDED;
  }

  public boolean hasEnded() {
    return this != PENDING && this != SPECIAL_EXIT && !holdsNodes();
  }
}
