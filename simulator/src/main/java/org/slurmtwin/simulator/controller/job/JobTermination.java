package org.slurmtwin.simulator.controller.job;

import static java.util.Objects.requireNonNull;

import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.daemon.SchedulerWakeups;
import org.slurmtwin.simulator.controller.state.JobCounts;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.RunningJobs;
import org.slurmtwin.simulator.controller.state.SavedJobState;
import org.slurmtwin.simulator.controller.state.StateStore;
import org.slurmtwin.simulator.controller.state.WaitClock;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.event.JobState;

/** Ends a job's run, or a job that is still waiting. */
public final class JobTermination {
  private final DaemonClock clock;
  private final StateStore store;
  private final JobCounts counts;
  private final RunningJobs running;
  private final LiveJobs liveJobs;
  private final Allocations allocations;
  private final Suspensions suspensions;
  private final CompletingJobs completing;
  private final Requeues requeues;
  private final JobEventEmitter events;
  private final SchedulerWakeups wakeups;

  public JobTermination(
      DaemonClock clock,
      StateStore store,
      JobCounts counts,
      RunningJobs running,
      LiveJobs liveJobs,
      Allocations allocations,
      Suspensions suspensions,
      CompletingJobs completing,
      Requeues requeues,
      JobEventEmitter events,
      SchedulerWakeups wakeups) {
    this.clock = clock;
    this.store = store;
    this.counts = counts;
    this.running = running;
    this.liveJobs = liveJobs;
    this.allocations = allocations;
    this.suspensions = suspensions;
    this.completing = completing;
    this.requeues = requeues;
    this.events = events;
    this.wakeups = wakeups;
  }

  /** The script of a running job has exited. */
  public void exited(JobRecord job, int exitCode) {
    boolean late = requireNonNull(running.of(job)).expiry() < clock.now();
    // A job that ends by itself within its GraceTime counts as preempted, and is not requeued.
    JobState state =
        job.status.preemptAt != EventQueue.NEVER
            ? JobState.PREEMPTED
            : exitCode != 0 ? JobState.FAILED : late ? JobState.TIMEOUT : JobState.COMPLETED;
    boolean requeue = requeues.requeueOnExit(job, exitCode);
    if (job.job.history() != null) {
      // Each recorded component has a run time and an exit code of its own.
      endOne(job, state, requeue);
    } else {
      end(job, state, requeue);
    }
    store.requestSave(true, false);
  }

  /**
   * Ends the job in that state; with {@code requeue}, only its present run. The components of a
   * heterogeneous job end together, but for a later one that reaches its limit or is cancelled.
   */
  public void end(JobRecord job, JobState state, boolean requeue) {
    if (!job.isComponent()
        || (!job.isLeader() && (state == JobState.TIMEOUT || state == JobState.CANCELLED))) {
      endOne(job, state, requeue);
      return;
    }
    for (JobRecord component : job.components) {
      if (component == job || component.status.state.holdsNodes()) {
        store.edit(component).hold = job.status.hold;
        // The leader's limit kills the script, which the others see as its failure.
        endOne(
            component,
            component != job && state == JobState.TIMEOUT ? JobState.FAILED : state,
            requeue);
      }
    }
  }

  /** Makes a job that has ended pending again. */
  public void revive(JobRecord job) {
    SavedJobState status = store.edit(job);
    status.state = JobState.PENDING;
    status.waits = WaitClock.UNSTARTED;
    if (status.completing) {
      counts.countPending(1);
    } else {
      liveJobs.takeBack(job);
      requeues.resubmit(job);
    }
  }

  private void endOne(JobRecord job, JobState state, boolean requeue) {
    if (!job.status.state.holdsNodes()) {
      liveJobs.endPending(job, state);
      return;
    }
    events.ended(job, state, requeue);
    SavedJobState status = store.edit(job);
    status.state = requeue ? JobState.PENDING : state;
    status.completing = true;
    job.endedAt = clock.now();
    wakeups.jobsUpdated();
    allocations.release(job);
    if (requeue) {
      status.waits =
          status.hold == null ? WaitClock.UNSTARTED.started(clock.now()) : WaitClock.UNSTARTED;
      counts.countPending(1);
    }
    suspensions.jobEnded(job);
    completing.begin(job);
  }
}
