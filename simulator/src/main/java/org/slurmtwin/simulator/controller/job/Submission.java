package org.slurmtwin.simulator.controller.job;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.values.ArraySpec;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.simulator.controller.config.JobConfig;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.daemon.SchedulerWakeups;
import org.slurmtwin.simulator.controller.state.JobArray;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.SavedJobState;
import org.slurmtwin.simulator.controller.state.StateStore;
import org.slurmtwin.simulator.controller.state.WaitClock;
import org.slurmtwin.simulator.engine.EventBus;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.simulator.policy.Plugins;
import org.slurmtwin.simulator.policy.SubmitFilter;
import org.slurmtwin.topology.placement.request.GresNeed;
import org.slurmtwin.topology.placement.request.NormalizedRequest;
import org.slurmtwin.topology.placement.request.Refusals;

/** Accepts or refuses what sbatch sends. */
public final class Submission {
  /** The refusal after which sbatch tries again. */
  public static final String TABLE_FULL = "MaxJobCount limit reached";

  private final JobConfig config;
  private final Plugins plugins;
  private final Predicate<Job> exemptFromMaxJobCount;
  private final boolean hasBackfill;
  private final DaemonClock clock;
  private final EventBus bus;
  private final StateStore store;
  private final JobValidation validation;
  private final DependencyResolver dependencies;
  private final LiveJobs liveJobs;
  private final Eligibility eligibility;
  private final WarmStart warmStart;
  private final JobEventEmitter events;
  private final SchedulerWakeups wakeups;
  private boolean exceededMaxJobCount;
  private boolean notedTypedGpus;

  public Submission(
      JobConfig config,
      Plugins plugins,
      Predicate<Job> exemptFromMaxJobCount,
      boolean hasBackfill,
      DaemonClock clock,
      EventBus bus,
      StateStore store,
      JobValidation validation,
      DependencyResolver dependencies,
      LiveJobs liveJobs,
      Eligibility eligibility,
      WarmStart warmStart,
      JobEventEmitter events,
      SchedulerWakeups wakeups) {
    this.config = config;
    this.plugins = plugins;

    this.exemptFromMaxJobCount = exemptFromMaxJobCount;
    this.hasBackfill = hasBackfill;
    this.clock = clock;
    this.bus = bus;
    this.store = store;
    this.validation = validation;
    this.dependencies = dependencies;
    this.liveJobs = liveJobs;
    this.eligibility = eligibility;
    this.warmStart = warmStart;
    this.events = events;
    this.wakeups = wakeups;
  }

  /**
   * Returns Slurm's message if it refuses the job.
   *
   * @param keptOut the seconds for which a submit limit has kept the job out, which count as
   *     waiting
   */
  public @Nullable String submit(Job submitted, long keptOut) {
    String refusal = HetJobs.refusal(submitted, hasBackfill);
    List<Job> components = HetJobs.componentsOf(submitted);
    List<JobRecord> records = new ArrayList<>(components.size());
    for (int i = 0; refusal == null && i < components.size(); i++) {
      refusal = filter(components.get(i), records);
    }
    if (refusal != null) {
      return refusal;
    }
    for (JobRecord job : records) {
      if (records.size() > 1) {
        job.join(records.get(0));
      } else {
        HetJobs.joinRecorded(job, store.jobs);
      }
      if (keptOut > 0) {
        job.status.waits = new WaitClock(JobRun.NEVER, JobRun.NEVER, keptOut);
      }
      accept(job);
    }
    store.requestSave(true, false);
    return null;
  }

  /** Takes in the record of a refused job, which ends at once. */
  public void keepAsFailed(JobRecord job) {
    validation.check(job, job.status.request, 1);
    store.edit(job);
    store.jobs.add(job);
    events.submitted(job);
    liveJobs.add(job);
    liveJobs.endPending(job, JobState.FAILED);
  }

  private @Nullable String filter(Job job, List<JobRecord> records) {
    SubmitFilter filter = plugins.submitFilter().orElse(null);
    if (filter == null || job.submit() < 0) {
      return admit(job, records);
    }
    SubmitFilter.Verdict verdict = filter.filter(job);
    return verdict instanceof SubmitFilter.Accept accept
        ? admit(job.withRequest(accept.request()), records)
        : ((SubmitFilter.Reject) verdict).message();
  }

  /** Adds the job's record to those of the components before it, and returns any refusal. */
  private @Nullable String admit(Job submitted, List<JobRecord> records) {
    JobRequest request = submitted.request();
    ArraySpec array = request.option("array").map(ArraySpec::parse).orElse(null);
    if (array != null && array.largestIndex() >= config.maxArraySize()) {
      return "Invalid job array specification";
    }
    if (config.requiresTimeLimit() && submitted.history() == null) {
      TimeLimit limit = request.timeLimit();
      if (limit == null) {
        return "Time limit specification required, but not provided";
      }
      if (limit.equals(TimeLimit.UNLIMITED)) {
        return Refusals.TIME_LIMIT.message();
      }
    }
    if (store.jobs.holdsMoreThan(
        config.maxJobCount() - records.size() - (array == null ? 1 : array.size()))) {
      if (!exemptFromMaxJobCount.test(submitted)) {
        return TABLE_FULL;
      }
      if (!exceededMaxJobCount) {
        exceededMaxJobCount = true;
        bus.notModelled(
            "MaxJobCount: the controller held "
                + config.maxJobCount()
                + " jobs, and recorded jobs were still accepted");
      }
    }
    var status = new SavedJobState(request);
    status.submit = submitted.submit() < 0 ? submitted.submit() : clock.now();
    var job =
        new JobRecord(
            store.jobs.nextId() + records.size(),
            submitted,
            array == null ? null : new JobArray(array),
            status);
    records.add(job);
    return validation.check(job, request, array == null ? records.size() : array.size());
  }

  private void accept(JobRecord job) {

    store.edit(job).basicPriority = store.jobs.takeBasicPriority();
    store.jobs.add(job);
    events.submitted(job);
    noteTypedGpus(job);
    dependencies.remember(job);
    liveJobs.add(job);
    eligibility.update(job);
    Job.History history = job.job.history();
    if (history != null && history.runningAtTimeZero()) {
      countAgainstRecordedArray(job);
      warmStart.resume(job, history);
    }
    wakeups.jobsUpdated();
    wakeups.requestPass();
  }

  /**
   * Within one will-run test, Slurm never returns to a node that had too few of such a job's GPUs.
   */
  private void noteTypedGpus(JobRecord job) {
    for (int i = 0; hasBackfill && !notedTypedGpus && i < job.entries.length; i++) {
      NormalizedRequest request = job.entries[i].request;
      GresNeed gpus =
          request.firstFit && request.details.jobGpus() > 1 ? request.details.gpus() : null;
      if (gpus != null && gpus.typed) {
        notedTypedGpus = true;
        bus.notModelled(
            "which node backfill reserves for a job of one node with --gpus=TYPE:N, N above 1");
      }
    }
  }

  /** A snapshot lists an array's waiting tasks as job 17, and then each running one, as 17_3. */
  private void countAgainstRecordedArray(JobRecord task) {
    int mark = task.job.name().lastIndexOf('_');
    JobRecord waiting = mark < 0 ? null : store.jobs.find(task.job.name().substring(0, mark), true);
    if (task.array == null
        && waiting != null
        && waiting.array != null
        && waiting.array.isThrottled()) {
      task.countsAgainst = waiting.array;
    }
  }
}
