package org.slurmtwin.simulator.controller;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.simulator.engine.Agenda;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.topology.placement.cluster.JobResources;

/** What the controller saves of a task. Change it only through {@link StateStore#edit}. */
final class Status {
  /** Whose hold keeps a job back. */
  enum Hold {
    NONE,
    USER,
    ADMIN,
    MAX_REQUEUE,
    LAUNCH_FAILED
  }

  JobRequest request;
  JobState state = JobState.PENDING;
  Hold hold = Hold.NONE;
  long submit;

  /** It may not start before this second. */
  long begin;

  long deadline = Agenda.NEVER;

  /** Since when nothing but the queue has kept it; {@link Agenda#NEVER} while something does. */
  long eligible = Agenda.NEVER;

  WaitClock waits = WaitClock.UNSTARTED;

  /** The begin time that its last requeue gave it. */
  long requeueDelayEnd = JobRun.NEVER;

  /** Its number under priority/basic. */
  long ticket;

  /** For an array's waiting tasks, the position of the next index to start. */
  int nextIndex;

  int attempt;
  int launchFailures;
  List<Dependency> dependencies = List.of();

  // Of the present or last run.
  String partition = "";
  @Nullable Launch launch;
  @Nullable JobResources allocation;
  long start = JobRun.NEVER;
  long limit;

  /** How long it had run before the replay took it in. */
  long headStart;

  long suspendedFor;
  long suspendedAt;

  /** When it is preempted, once its grace time has begun. */
  long preemptAt = Agenda.NEVER;

  /** Whether scontrol suspended it, so that only scontrol resumes it. */
  boolean suspendedByAdmin;

  /** Whether nodes have yet to confirm that the last run is gone. */
  boolean completing;

  Status(JobRequest request) {
    this.request = request;
  }

  /** Start plus limit, moved on by the time spent suspended. */
  long limitEnd() {
    return start + limit + suspendedFor;
  }

  boolean isOver() {
    return state.hasEnded() && !completing;
  }

  Status copy() {
    var copy = new Status(request);
    copy.state = state;
    copy.hold = hold;
    copy.submit = submit;
    copy.begin = begin;
    copy.deadline = deadline;
    copy.eligible = eligible;
    copy.waits = waits;
    copy.requeueDelayEnd = requeueDelayEnd;
    copy.ticket = ticket;
    copy.nextIndex = nextIndex;
    copy.attempt = attempt;
    copy.launchFailures = launchFailures;
    copy.dependencies = dependencies;
    copy.partition = partition;
    copy.launch = launch;
    copy.allocation = allocation;
    copy.start = start;
    copy.limit = limit;
    copy.headStart = headStart;
    copy.suspendedFor = suspendedFor;
    copy.suspendedAt = suspendedAt;
    copy.preemptAt = preemptAt;
    copy.suspendedByAdmin = suspendedByAdmin;
    copy.completing = completing;
    return copy;
  }
}
