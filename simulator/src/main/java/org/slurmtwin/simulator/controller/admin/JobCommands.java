package org.slurmtwin.simulator.controller.admin;

import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.commands.admin.AdminCommand;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.Resources;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.TimeLimit;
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
import org.slurmtwin.simulator.controller.state.Dependency;
import org.slurmtwin.simulator.controller.state.JobArray;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.PartitionRecord;
import org.slurmtwin.simulator.controller.state.RunningJobs;
import org.slurmtwin.simulator.controller.state.SavedJobState;
import org.slurmtwin.simulator.controller.state.StateStore;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.event.JobState;

/** scancel, and scontrol on jobs. */
public final class JobCommands {
  private static final String UNKNOWN = "Invalid job id specified";
  private static final String FINISHED = "Job has already finished";
  private static final String NOT_PENDING = "Job is no longer pending execution";

  private final StateStore store;
  private final RunningJobs running;
  private final LiveJobs liveJobs;
  private final PartitionAdmission admission;
  private final JobValidation validation;
  private final Eligibility eligibility;
  private final Allocations allocations;
  private final Suspensions suspensions;
  private final Requeues requeues;
  private final JobTermination termination;
  private final SchedulerWakeups wakeups;

  public JobCommands(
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
    this.running = running;
    this.liveJobs = liveJobs;
    this.admission = admission;
    this.validation = validation;
    this.eligibility = eligibility;
    this.allocations = allocations;
    this.suspensions = suspensions;
    this.requeues = requeues;
    this.termination = termination;
    this.wakeups = wakeups;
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
    return onEach(command.job(), job -> update(job, command.changes()));
  }

  private @Nullable String update(JobRecord job, JobRequest changes) {
    SavedJobState status = store.edit(job);
    wakeups.requestPass();
    if (status.state != JobState.PENDING) {
      TimeLimit limit = changes.timeLimit();
      if (limit == null || running.of(job) == null) {
        return NOT_PENDING;
      }
      status.limit = PartitionRecord.seconds(limit.roundedUpToMinutes());
      running.update(job);
      allocations.scheduleCheck();
      return null;
    }
    eligibility.withdraw(job);
    SavedJobState before = status.copy();
    status.request = merge(status.request, changes);
    String refusal = validation.check(job, changes, 0);
    if (refusal != null) {
      job.status = before;
      admission.enter(job);
    } else if (changes.options().has("dependency")) {
      Dependency.subscribe(job);
    }
    if (refusal == null && changes.options().has("priority")) {
      status.hold = job.options.priority() == 0 ? PendingReason.HELD_BY_ADMIN : null;
    }
    eligibility.update(job);
    return refusal;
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

  /** Leaves out the other options, some of which are the twin's own and unknown to sbatch. */
  private static String formatResources(JobRequest request) {
    return Sbatch.format(
        new JobRequest(request.resources(), List.of(), null, Settings.NONE, List.of()));
  }

  private static JobRequest merge(JobRequest old, JobRequest changes) {
    var options = new TreeMap<>(old.options().values());
    options.putAll(changes.options().values());
    // A later option overrides an earlier one, so the two lines together say it all.
    Resources resources =
        Sbatch.parse(formatResources(old) + " " + formatResources(changes)).resources();
    return new JobRequest(
        resources,
        changes.partitions().isEmpty() ? old.partitions() : changes.partitions(),
        changes.timeLimit() == null ? old.timeLimit() : changes.timeLimit(),
        new Settings(options),
        old.notModelled());
  }
}
