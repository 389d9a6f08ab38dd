package org.slurmtwin.simulator.controller.admin;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.admin.AdminCommand;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.daemon.SchedulerWakeups;
import org.slurmtwin.simulator.controller.job.Allocations;
import org.slurmtwin.simulator.controller.job.Eligibility;
import org.slurmtwin.simulator.controller.job.JobTermination;
import org.slurmtwin.simulator.controller.job.JobValidation;
import org.slurmtwin.simulator.controller.job.LiveJobs;
import org.slurmtwin.simulator.controller.job.PartitionAdmission;
import org.slurmtwin.simulator.controller.job.Requeues;
import org.slurmtwin.simulator.controller.job.Suspensions;
import org.slurmtwin.simulator.controller.reason.PendingReason;
import org.slurmtwin.simulator.controller.state.JobArray;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.RunningJobs;
import org.slurmtwin.simulator.controller.state.SavedJobState;
import org.slurmtwin.simulator.controller.state.StateStore;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.event.JobState;

/** scancel, and scontrol on jobs. */
public final class JobCommands {
  private static final String UNKNOWN = "Invalid job id specified";
  private static final String FINISHED = "Job has already finished";

  private final StateStore store;

  private final LiveJobs liveJobs;
  private final PartitionAdmission admission;
  private final JobUpdates updates;
  private final Eligibility eligibility;

  private final Suspensions suspensions;
  private final Requeues requeues;
  private final JobTermination termination;
  private final SchedulerWakeups wakeups;

  public JobCommands(
      DaemonClock clock,
      StateStore store,
      RunningJobs running,
      LiveJobs liveJobs,
      PartitionAdmission admission,
      JobValidation validation,
      Eligibility eligibility,
      Allocations allocations,
      Suspensions suspensions,
      Requeues requeues,
      JobTermination termination,
      SchedulerWakeups wakeups) {
    this.store = store;

    this.liveJobs = liveJobs;
    this.admission = admission;

    this.eligibility = eligibility;

    this.suspensions = suspensions;
    this.requeues = requeues;
    this.termination = termination;
    this.wakeups = wakeups;
    updates =
        new JobUpdates(clock, store, running, admission, validation, eligibility, allocations);
  }

  @Nullable String apply(AdminCommand.OnJobs command) {
    String refusal = null;
    for (AdminCommand.JobRef named : command.jobs()) {
      String own = onEach(named, job -> apply(command.verb(), job));
      refusal = own == null ? refusal : own;
    }
    return refusal;
  }

  private @Nullable String apply(AdminCommand.JobVerb verb, JobRecord job) {
    SavedJobState status = store.edit(job);
    switch (verb) {
      case CANCEL -> termination.end(job, JobState.CANCELLED, false);
      case HOLD -> setHold(job, PendingReason.HELD_BY_ADMIN);
      case UHOLD -> setHold(job, PendingReason.HELD_BY_USER);
      case RELEASE -> {
        if (status.hold != null) {
          status.launchFailures = 0;
          status.basicPriority = store.jobs.takeBasicPriority();
          setHold(job, null);
        }
      }
      case REQUEUE, REQUEUEHOLD -> {
        if (status.state == JobState.PENDING) {
          return "Job is pending execution";
        }
        if (!requeues.isAllowed(job)) {
          return "Requested operation is presently disabled";
        }
        if (verb == AdminCommand.JobVerb.REQUEUEHOLD) {
          status.hold = PendingReason.HELD_BY_USER;
        }
        termination.end(job, JobState.REQUEUED, true);
      }
      case SUSPEND -> {
        if (status.state != JobState.RUNNING && status.state != JobState.SUSPENDED) {
          return "Job is not running";
        }
        suspensions.suspend(job, true);
      }
      case RESUME -> {
        if (status.state != JobState.SUSPENDED) {
          return "Job is not suspended";
        }
        suspensions.resumeByAdmin(job);
      }
    }
    if (verb != AdminCommand.JobVerb.CANCEL) {
      wakeups.requestPass();
    }
    return null;
  }

  @Nullable String update(AdminCommand.UpdateJob command) {
    return onEach(
        command.job(),
        job -> {
          wakeups.requestPass();
          return updates.apply(job, command);
        });
  }

  private @Nullable String onEach(
      AdminCommand.JobRef named, Function<JobRecord, @Nullable String> action) {
    List<JobRecord> jobs = find(named);
    List<JobRecord> live = jobs.stream().filter(job -> !job.status.state.hasEnded()).toList();
    String refusal = jobs.isEmpty() ? UNKNOWN : live.isEmpty() ? FINISHED : null;
    List<JobRecord> onNodes =
        live.stream().filter(job -> job.isComponent() && job.status.state.holdsNodes()).toList();
    for (JobRecord job : live) {
      // What is done to one component of a heterogeneous job may have ended the others.
      String own =
          onNodes.contains(job) && !job.status.state.holdsNodes() ? null : action.apply(job);
      refusal = own == null ? refusal : own;
    }
    wakeups.jobsUpdated();
    store.requestSave(true, false);
    return refusal;
  }

  private List<JobRecord> find(AdminCommand.JobRef named) {
    JobRecord root = store.jobs.find(named.job(), named.byName());
    JobArray array = root == null ? null : root.array;
    if (root == null || array == null || root != array.root()) {
      return root == null
          ? List.of()
          : root.isLeader() ? List.copyOf(root.components) : List.of(root);
    }
    if (named.task().isEmpty()) {
      return List.copyOf(array.tasks);
    }
    // One waiting task can be singled out only once those before it have records of their own.
    int index = named.task().getAsInt();
    while (array.task(index) == root && root.count() > 1 && !root.status.state.hasEnded()) {
      JobRecord next = liveJobs.splitOffWaiting(root);
      admission.enter(next);
      eligibility.update(next);
    }
    return Stream.ofNullable(array.task(index)).toList();
  }

  private void setHold(JobRecord job, @Nullable PendingReason hold) {
    job.status.hold = hold;
    if (job.status.state == JobState.PENDING) {
      job.status.accrueTime = EventQueue.NEVER;
      eligibility.update(job);
    }
  }
}
