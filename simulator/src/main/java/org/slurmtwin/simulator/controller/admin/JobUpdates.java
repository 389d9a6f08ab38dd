package org.slurmtwin.simulator.controller.admin;

import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.commands.admin.AdminCommand;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.Resources;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.simulator.controller.accounting.LimitContext;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.job.Allocations;
import org.slurmtwin.simulator.controller.job.Eligibility;
import org.slurmtwin.simulator.controller.job.JobValidation;
import org.slurmtwin.simulator.controller.job.PartitionAdmission;
import org.slurmtwin.simulator.controller.policy.AccountingPolicy;
import org.slurmtwin.simulator.controller.reason.PendingReason;
import org.slurmtwin.simulator.controller.state.Dependency;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.PartitionRecord;
import org.slurmtwin.simulator.controller.state.RunningJobs;
import org.slurmtwin.simulator.controller.state.SavedJobState;
import org.slurmtwin.simulator.controller.state.StateStore;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.topology.placement.request.Refusals;

/** {@code scontrol update} of a job. */
final class JobUpdates {
  /** The options that may change once a job has started, beside its time limit. */
  private static final Set<String> OF_STARTED_JOBS = Set.of("nice", "requeue", "no-requeue");

  private final DaemonClock clock;
  private final StateStore store;
  private final RunningJobs running;
  private final PartitionAdmission admission;
  private final JobValidation validation;
  private final Eligibility eligibility;
  private final Allocations allocations;

  JobUpdates(
      DaemonClock clock,
      StateStore store,
      RunningJobs running,
      PartitionAdmission admission,
      JobValidation validation,
      Eligibility eligibility,
      Allocations allocations) {
    this.clock = clock;
    this.store = store;
    this.running = running;
    this.admission = admission;
    this.validation = validation;
    this.eligibility = eligibility;
    this.allocations = allocations;
  }

  @Nullable String apply(JobRecord job, AdminCommand.UpdateJob command) {
    if (command.throttle().isPresent()) {
      if (job.array == null) {
        return "Requested operation not supported on this system";
      }
      job.array.setThrottle(command.throttle().getAsInt());
    }
    if (job.status.state != JobState.PENDING) {
      return updateStarted(job, command);
    }
    return command.endTime().isPresent() ? "Job is not running" : updatePending(job, command);
  }

  private @Nullable String updateStarted(JobRecord job, AdminCommand.UpdateJob command) {
    SavedJobState status = store.edit(job);
    JobRequest changes = command.changes();
    TimeLimit limit = changes.timeLimit();
    boolean movesEnd = limit != null || command.endTime().isPresent();
    if (!OF_STARTED_JOBS.containsAll(changes.options().values().keySet())
        || !OF_STARTED_JOBS.containsAll(command.cleared())
        || !changes.partitions().isEmpty()
        || !changes.resources().equals(Resources.DEFAULT)
        || (movesEnd && running.of(job) == null)) {
      return "Job is no longer pending execution";
    }
    if (!changes.options().values().isEmpty()) {
      status.request = merge(status.request, command);
    }
    if (movesEnd) {
      status.limit =
          limit != null
              ? PartitionRecord.seconds(limit.roundedUpToMinutes())
              : Math.max(
                  1,
                  status.limit
                      + clock.parse(command.endTime().get(), clock.now())
                      - status.limitEnd());
      running.update(job);
      allocations.scheduleCheck();
    }
    return null;
  }

  private @Nullable String updatePending(JobRecord job, AdminCommand.UpdateJob command) {
    SavedJobState status = store.edit(job);
    JobRequest changes = command.changes();
    eligibility.withdraw(job);
    SavedJobState before = status.copy();
    status.request = merge(status.request, command);
    if (command.cleared().contains("dependency")) {
      status.dependencies = List.of();
    }
    String refusal = validation.check(job, changes, 0);
    if (Refusals.NODES.message().equals(refusal)) {
      refusal = null; // unlike sbatch, an update may ask for what no node has: the job then waits
    }
    if (refusal == null) {
      refusal = recount(job);
    }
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

  /** Counts the job against the submit limits of its new QOS or account, if they have room. */
  @SuppressWarnings("ReferenceEquality") // there is one context for each set of limits
  private static @Nullable String recount(JobRecord job) {
    LimitContext old = job.submittedUnder;
    LimitContext next = job.entries.length > 0 ? job.entries[0].limits : null;
    if (old == null || next == null || next == old) {
      return null;
    }
    old.countSubmitted(-job.count());
    boolean fits = next.acceptsMore(job.count());
    LimitContext kept = fits ? next : old;
    kept.countSubmitted(job.count());
    job.submittedUnder = kept;
    return fits ? null : AccountingPolicy.VIOLATION;
  }

  private static JobRequest merge(JobRequest old, AdminCommand.UpdateJob command) {
    JobRequest changes = command.changes();
    var options = new TreeMap<>(old.options().values());
    options.putAll(changes.options().values());
    command.cleared().forEach(options::remove);
    Resources.Builder kept = old.resources().toBuilder();
    if (changes.resources().memory() != null) {
      kept.memory(null);
    }
    for (String option : command.cleared()) {
      switch (option) {
        case "constraint" -> kept.constraint("");
        case "exclude" -> kept.excluded(Hostlist.EMPTY);
        case "gres" -> kept.gres(List.of());
        case "nodelist" -> kept.required(Hostlist.EMPTY);
        case "prefer" -> kept.preferred("");
        default -> {}
      }
    }
    // A later option overrides an earlier one, so the two lines together say it all.
    Resources resources =
        Sbatch.parse(format(kept.build()) + " " + format(changes.resources())).resources();
    return new JobRequest(
        resources,
        changes.partitions().isEmpty() ? old.partitions() : changes.partitions(),
        changes.timeLimit() == null ? old.timeLimit() : changes.timeLimit(),
        new Settings(options),
        old.notModelled());
  }

  /** Leaves out the other options, some of which are the twin's own and unknown to sbatch. */
  private static String format(Resources resources) {
    return Sbatch.format(new JobRequest(resources, List.of(), null, Settings.NONE, List.of()));
  }
}
