package org.slurmtwin.simulator.controller.job;

import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.values.Dependencies;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.policy.SchedulingRule;
import org.slurmtwin.simulator.controller.reason.PendingReason;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.SavedJobState;

/** The checks that a job must pass when it is submitted or updated. */
public final class JobValidation {
  private final DaemonClock clock;
  private final PartitionAdmission admission;
  private final DependencyResolver dependencies;
  private final SchedulingRule rules;

  public JobValidation(
      DaemonClock clock,
      PartitionAdmission admission,
      DependencyResolver dependencies,
      SchedulingRule rules) {
    this.clock = clock;
    this.admission = admission;
    this.dependencies = dependencies;
    this.rules = rules;
  }

  /** Gives the job its entries, and applies the options just given. Returns Slurm's refusal. */
  public @Nullable String check(JobRecord job, JobRequest given, int newTasks) {
    String refusal = admission.enter(job, newTasks > 0 || !given.partitions().isEmpty());
    if (refusal == null && !given.options().values().isEmpty()) {
      refusal = applyOptions(job, given);
    }
    return refusal != null ? refusal : rules.refuses(job, newTasks);
  }

  /** The least time that the job itself asks for, in seconds; 0 if it names none. */
  private static long askedLength(JobRecord job) {
    TimeLimit limit = job.status.request.timeLimit();
    return job.options.timeMin() > 0 || limit == null || limit.isUnlimited()
        ? job.options.timeMin()
        : limit.seconds();
  }

  /** Sets what the options say of when the job may start. */
  private @Nullable String applyOptions(JobRecord job, JobRequest given) {
    SavedJobState status = job.status;
    Settings options = given.options();
    // An update of a job is typed now; its own options were typed when sbatch was called.
    long typedAt = given.equals(job.job.request()) ? Math.max(0, job.job.submit()) : clock.now();
    if (options.has("hold")) {
      status.hold = PendingReason.HELD_BY_USER;
    }
    status.begin =
        options.get("begin").map(text -> clock.parse(text, typedAt)).orElse(status.begin);
    status.deadline =
        options.get("deadline").map(text -> clock.parse(text, typedAt)).orElse(status.deadline);
    if (status.deadline < Math.max(clock.now() + askedLength(job), status.begin)) {
      return "Requested time limit is invalid (missing or exceeds some limit)";
    }
    return options
        .get("dependency")
        .map(text -> dependencies.resolve(job, Dependencies.parse(text)))
        .orElse(null);
  }
}
