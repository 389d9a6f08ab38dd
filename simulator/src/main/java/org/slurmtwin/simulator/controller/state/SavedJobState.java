package org.slurmtwin.simulator.controller.state;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.simulator.controller.reason.PendingReason;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.topology.placement.cluster.JobResources;

/** What the controller saves of a job. Times are seconds since time 0. */
public final class SavedJobState implements Cloneable {
  public JobRequest request;
  public JobState state = JobState.PENDING;

  /** The hold that keeps it back, if any. */
  public @Nullable PendingReason hold;

  public long submit;

  /** It may not start before this second. */
  public long begin;

  public long deadline = EventQueue.NEVER;

  /** Since when it has been eligible; {@link EventQueue#NEVER} before it enters the queue. */
  public long accrueTime = EventQueue.NEVER;

  /** Since when it has gained age: later than {@link #accrueTime} if an accrue limit held it up. */
  public long ageSince = EventQueue.NEVER;

  public WaitClock waits = WaitClock.UNSTARTED;

  /** The begin time that its last requeue gave it. */
  public long requeueDelayEnd = JobRun.NEVER;

  /** Its priority under priority/basic. */
  public long basicPriority;

  /** For an array's waiting tasks, the position of the next index to start. */
  public int nextIndex;

  public int attempt;
  public int launchFailures;
  public List<Dependency> dependencies = List.of();

  // Of the present or last run.
  public String partition = "";
  public String reservation = "";
  public @Nullable Launch launch;
  public @Nullable JobResources allocation;
  public long start = JobRun.NEVER;
  public long limit;

  /** Whether it closes its nodes to other users. */
  public boolean exclusiveUser;

  /** How long it had run before the replay took it in. */
  public long headStart;

  public long suspendedFor;
  public long suspendedAt;

  /** Whether scontrol suspended it, which frees its CPUs. Gang scheduling does not. */
  public boolean suspendedByAdmin;

  /** Whether scontrol has resumed it, and it waits only for its CPUs. */
  public boolean resuming;

  /** When it is preempted, once its grace time has begun. */
  public long preemptAt = EventQueue.NEVER;

  /** Whether nodes have yet to confirm that the last run is gone. */
  public boolean completing;

  public SavedJobState(JobRequest request) {
    this.request = request;
  }

  /** Start plus limit, moved on by the time spent suspended. */
  public long limitEnd() {
    return start + limit + suspendedFor;
  }

  public boolean isOver() {
    return state.hasEnded() && !completing;
  }

  /** Every field is a value, so a shallow copy is whole, and a new field cannot be forgotten. */
  public SavedJobState copy() {
    try {
      return (SavedJobState) clone();
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }
}
