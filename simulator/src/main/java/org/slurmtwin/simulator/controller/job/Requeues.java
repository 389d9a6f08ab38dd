package org.slurmtwin.simulator.controller.job;

import org.slurmtwin.model.Settings;
import org.slurmtwin.simulator.controller.config.JobConfig;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.daemon.SchedulerWakeups;
import org.slurmtwin.simulator.controller.reason.PendingReason;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.SavedJobState;
import org.slurmtwin.simulator.controller.state.StateStore;
import org.slurmtwin.simulator.engine.EventQueue;

/** Whether a job goes back to the queue when its run ends, and what it is then. */
public final class Requeues {
  private final JobConfig config;
  private final DaemonClock clock;
  private final StateStore store;
  private final PartitionAdmission admission;
  private final Eligibility eligibility;
  private final SchedulerWakeups wakeups;

  public Requeues(
      JobConfig config,
      DaemonClock clock,
      StateStore store,
      PartitionAdmission admission,
      Eligibility eligibility,
      SchedulerWakeups wakeups) {
    this.config = config;
    this.clock = clock;
    this.store = store;
    this.admission = admission;
    this.eligibility = eligibility;
    this.wakeups = wakeups;
  }

  public boolean isAllowed(JobRecord job) {
    Settings options = job.status.request.options();
    return options.has("requeue") || (config.requeueByDefault() && !options.has("no-requeue"));
  }

  /** Whether RequeueExit or RequeueExitHold takes the job back; the second also holds it. */
  boolean requeueOnExit(JobRecord job, int exitCode) {
    boolean plain = config.requeueExit().contains(exitCode);
    // A recorded job's exit code is that of its last run, so the real cluster did not requeue it.
    if (!(plain || config.requeueExitHold().contains(exitCode))
        || !isAllowed(job)
        || job.job.history() != null) {
      return false;
    }
    if (!plain) {
      store.edit(job).hold = PendingReason.SPECIAL_EXIT;
    }
    return true;
  }

  /** Starts the job over at the back of the queue, once its last run has been cleaned up. */
  void resubmit(JobRecord job) {
    SavedJobState status = store.edit(job);
    status.attempt++;
    status.headStart = 0;
    status.submit = clock.now();
    status.begin = clock.now() + config.requeueDelay() + 1;
    status.requeueDelayEnd = status.begin;
    status.accrueTime = EventQueue.NEVER;
    status.basicPriority = store.jobs.takeBasicPriority();
    admission.enter(job);
    eligibility.update(job);
    wakeups.jobsUpdated();
  }
}
