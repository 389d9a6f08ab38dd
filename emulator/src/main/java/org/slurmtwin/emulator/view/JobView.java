package org.slurmtwin.emulator.view;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.simulator.controller.ControllerRecords;
import org.slurmtwin.simulator.controller.accounting.LimitContext;
import org.slurmtwin.simulator.controller.reason.PendingReason;
import org.slurmtwin.simulator.controller.state.JobOptions;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.PartitionRecord;
import org.slurmtwin.simulator.controller.state.SavedJobState;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.event.JobState;

/**
 * A job as the controller had it at one moment: a plain job, an array's task, or an array's waiting
 * tasks together. Times are Unix times, and 0 for one that is not known, as in Slurm. Absent text
 * is empty. What {@link #details} holds may be later than that moment.
 */
public final class JobView {
  /** When and where backfill expects a waiting job to start. */
  public record Plan(long start, Hostlist nodes) {}

  private static final int[] NO_TASKS = {};

  private final JobRecord record;
  private final SavedJobState status;
  private final JobDetails details;
  private final RunDetails run;
  private final Users.User user;
  private final JobSize size;
  private final long epoch;
  private final long end;
  private final int[] tasks;
  private final boolean range;
  private final String partition;
  private final String account;
  private final String qos;
  private final String waitsFor;
  private final String dependency;
  private final long priority;
  private final TimeLimit limit;
  private final boolean requeue;
  private final boolean beginsLater;
  private final Function<JobRecord, Optional<Plan>> plans;

  /** {@code status} is a copy, which may tell of an end that the record has yet to learn of. */
  JobView(
      JobRecord record,
      SavedJobState status,
      JobDetails details,
      Users.User user,
      ControllerRecords records,
      Function<JobRecord, Optional<Plan>> plans,
      long epoch,
      long second) {
    beginsLater = status.begin > second;
    this.plans = plans;
    this.record = record;
    this.status = status;
    this.details = details;
    this.user = user;
    this.epoch = epoch;
    run = details.run(record.id, status.attempt);
    end = status.state.hasEnded() || status.completing ? run.end : 0;
    boolean placed = status.state.holdsNodes() || (end != 0 && run.hadNodes);
    List<String> asked = records.partitions().askedBy(status.request);
    partition = placed ? status.partition : String.join(",", asked);
    PartitionRecord first =
        records.partitions().named(placed || asked.isEmpty() ? partition : asked.get(0));
    JobQueueEntry entry =
        Arrays.stream(record.entries)
            .filter(it -> !placed || it.partition.name().equals(partition))
            .findFirst()
            .orElse(null);
    LimitContext limits = first == null ? null : records.associations().of(record, first);
    account =
        limits == null || !records.accounting().given
            ? record.options.account()
            : limits.association.config.account();
    qos = limits == null ? record.options.qos() : limits.qos.name();
    boolean stopped = status.hold != null || (status.suspendedByAdmin && end == 0);
    priority = stopped ? 0 : JobStanding.priority(record, entry, first, limits, records);
    limit = JobStanding.limit(status, placed, entry, first);
    size =
        new JobSize(
            details.asGiven(status.request),
            details.options().text("gres", ""),
            records.nodes().table,
            first,
            !placed ? null : end != 0 ? run.allocation : status.allocation);
    tasks =
        record.array == null ? NO_TASKS : record.array.indexes(status.nextIndex, record.count());
    // Slurm tests each task with aftercorr on its own, so even the last is not left as a range.
    boolean alone =
        tasks.length == 1 && status.request.options().text("dependency", "").contains("aftercorr");
    range =
        record.array != null && record.root() == record && !placed && status.attempt == 0 && !alone;
    waitsFor =
        !placed
            ? JobStanding.reason(record, first, second - status.submit, records)
            : status.hold != null && end == 0 ? status.hold.text() : "None";
    dependency = DependencyText.of(record);
    Settings options = status.request.options();
    requeue =
        options.has("requeue")
            || (records.config().jobs().requeueByDefault()
                && !(options.has("no-requeue") && details.submitted().batch()));
  }

  private JobView(
      JobView from, SavedJobState status, int[] tasks, boolean range, JobSize size, long end) {
    this.range = range;
    this.status = status;
    this.tasks = tasks;
    this.size = size;
    this.end = end;
    record = from.record;
    details = from.details;
    run = from.run;
    user = from.user;
    epoch = from.epoch;
    partition = from.partition;
    account = from.account;
    qos = from.qos;
    waitsFor = from.waitsFor;
    dependency = from.dependency;
    priority = from.priority;
    limit = from.limit;
    requeue = from.requeue;
    beginsLater = from.beginsLater;
    plans = from.plans;
  }

  /** The same row for a range of its array's tasks. */
  public JobView withTasks(int[] indexes) {
    return new JobView(this, status, indexes.clone(), true, size, end);
  }

  /** The same row for one task of its range. */
  public JobView withTask(int index) {
    return new JobView(this, status, new int[] {index}, false, size, end);
  }

  /** The run as it stood just before that time. */
  JobView before(long time) {
    if (end != 0 && end < time) {
      return this;
    }
    boolean started = hasNodes() && startTime() < time;
    SavedJobState then = status.copy();
    then.state = started ? JobState.RUNNING : JobState.PENDING;
    then.completing = false;
    return new JobView(this, then, tasks, range, started ? size : size.unplaced(), 0);
  }

  /** Its own id: sacct's JobIDRaw. */
  public long id() {
    return record.id;
  }

  /** Such as {@code 12}, {@code 12_3}, {@code 12_[4-9%2]} or {@code 12+1}. */
  public String label() {
    if (hetJobId() != 0) {
      return hetJobId() + "+" + hetJobOffset();
    }
    return !isArray()
        ? Long.toString(id())
        : arrayJobId() + "_" + (isTaskRange() ? "[" + taskText() + "]" : taskText());
  }

  public boolean isArray() {
    return record.array != null;
  }

  /** The id that sbatch printed; for a plain job, its own. */
  public long arrayJobId() {
    return record.root().id;
  }

  /** The indexes that it stands for, in order; none for a plain job. */
  public int[] tasks() {
    return tasks.clone();
  }

  /** Whether it stands for an array's waiting tasks, even if only one is left. */
  public boolean isTaskRange() {
    return range;
  }

  /** Such as {@code 3} or {@code 2-5,9%2}; empty for a plain job. */
  public String taskText() {
    return TaskRanges.format(tasks) + (isTaskRange() && throttle() > 0 ? "%" + throttle() : "");
  }

  /** How many of its array's tasks may run at once; 0 for any number. */
  public int throttle() {
    return record.array == null ? 0 : record.array.throttle();
  }

  /** 0 unless it is a component of a heterogeneous job. */
  public long hetJobId() {
    return record.isComponent() ? record.components.get(0).id : 0;
  }

  public int hetJobOffset() {
    return Math.max(0, record.components.indexOf(record));
  }

  /** The ids of all components, such as {@code 12-14}; empty unless it is one of them. */
  public String hetJobIdSet() {
    return hetJobId() == 0 ? "" : hetJobId() + "-" + (hetJobId() + record.components.size() - 1);
  }

  /** The job in the workload. Its name is that of the simulation's events. */
  public Job job() {
    return record.job;
  }

  /** What it asks for, with scontrol's changes. */
  public JobRequest request() {
    return details.asGiven(status.request);
  }

  public JobDetails details() {
    return details;
  }

  /** An option by sbatch's long name, from the details or else the request. */
  public String option(String name) {
    Settings given = tasks.length == 1 ? details.optionsOf(tasks[0]) : details.options();
    return given.get(name).or(() -> status.request.option(name)).orElse("");
  }

  public String name() {
    String given = option("job-name");
    return given.isEmpty() ? record.job.name() : given;
  }

  public Users.User user() {
    return user;
  }

  public String account() {
    return account;
  }

  public String qos() {
    return qos;
  }

  /** Until it starts, all that it asks for, with commas between. */
  public String partition() {
    return partition;
  }

  public String reservation() {
    return hasNodes() ? status.reservation : status.request.options().text("reservation", "");
  }

  /** REQUEUED only in the history; the job itself is then pending again. */
  public JobState state() {
    return status.state == JobState.PENDING && status.hold == PendingReason.SPECIAL_EXIT
        ? JobState.SPECIAL_EXIT
        : status.state;
  }

  /** Whether its last run has ended and nodes have yet to confirm that. */
  public boolean isCompleting() {
    return status.completing;
  }

  /** As squeue's {@code %T} prints it. */
  public String stateName() {
    boolean stopped = run.stopped && status.state == JobState.RUNNING;
    return isCompleting() ? "COMPLETING" : stopped ? "STOPPED" : state().name();
  }

  public boolean isHeld() {
    return status.hold != null;
  }

  /** Why it waits or why it ended, as squeue's {@code %r} prints it. */
  public String reason() {
    return switch (status.state) {
      case TIMEOUT -> "TimeLimit";
      case FAILED ->
          exit().signal() == 0
              ? hasNodes() ? "NonZeroExitCode" : waitsFor
              : "RaisedSignal:" + exit().signal() + "(" + exit().signalText() + ")";
      case CANCELLED ->
          cancelledBy().isEmpty() ? PendingReason.DEPENDENCY_NEVER_SATISFIED.text() : waitsFor;
      case NODE_FAIL -> "NodeDown";
      case DEADLINE -> "DeadLine";
      default ->
          run.requeuedHeld && status.hold == PendingReason.HELD_BY_USER
              ? "job requeued in held state"
              : waitsFor;
    };
  }

  /** What it still waits for, such as {@code afterok:12(unfulfilled)}. */
  public String dependency() {
    return dependency;
  }

  /** 0 while it is held. */
  public long priority() {
    return priority;
  }

  /** Accounting keeps the priority that the job was submitted with, whatever changes it later. */
  public long accountedPriority() {
    return run.firstPriority.orElse(priority);
  }

  public long nice() {
    return JobOptions.of(status.request).nice();
  }

  public int restarts() {
    return status.attempt;
  }

  public boolean mayRequeue() {
    return requeue;
  }

  public TimeLimit timeLimit() {
    return limit;
  }

  public long submitTime() {
    return epoch + status.submit;
  }

  /** Unknown while a hold, a dependency or its array's limit keeps it back. */
  public long eligibleTime() {
    boolean throttled = waitsFor.equals(PendingReason.ARRAY_TASK_LIMIT.text());
    if (!hasNodes()
        && ((isHeld() && !beginsLater) || throttled || !status.dependencies.isEmpty())) {
      return 0;
    }
    long since = status.accrueTime == EventQueue.NEVER ? status.submit : status.accrueTime;
    return epoch + (status.begin > 0 ? Math.max(since, status.begin) : since);
  }

  /** Since when its age counts towards its priority; 0 while it is not eligible. */
  public long accrueTime(long now) {
    return eligibleTime() > now ? 0 : eligibleTime();
  }

  /** 0 unless it has had nodes. */
  public long startTime() {
    return hasNodes() ? epoch + status.start : 0;
  }

  /** As the controller shows it: for a waiting job, backfill's estimate if there is one. */
  public long expectedStartTime() {
    return plan().map(Plan::start).orElseGet(this::knownStartTime);
  }

  /** Its start, a begin time to come, or when it was cancelled while it waited. */
  public long knownStartTime() {
    if (hasNodes() || end != 0) {
      return hasNodes() ? startTime() : end;
    }
    return (!isHeld() || beginsLater) && status.begin > Math.max(0, status.submit)
        ? epoch + status.begin
        : 0;
  }

  public Optional<Plan> plan() {
    return hasNodes() || end != 0 ? Optional.empty() : plans.apply(record);
  }

  /** 0 until it has ended. */
  public long endTime() {
    return end;
  }

  /** Its end, or else when its limit will end it. */
  public long expectedEndTime() {
    long start = expectedStartTime();
    return end != 0 || start == 0 || limit.isUnlimited()
        ? end
        : start + limit.seconds() + (hasNodes() ? status.suspendedFor : 0);
  }

  public long deadline() {
    return status.deadline == EventQueue.NEVER ? 0 : epoch + status.deadline;
  }

  public long preemptTime() {
    return hasNodes() && status.preemptAt != EventQueue.NEVER ? epoch + status.preemptAt : 0;
  }

  /** When it was suspended, if it is. */
  public long suspendTime() {
    return status.state == JobState.SUSPENDED ? epoch + status.suspendedAt : 0;
  }

  /** The seconds of the suspensions that are over. */
  public long suspendedSeconds() {
    return hasNodes() ? status.suspendedFor : 0;
  }

  /** The seconds for which it has run, less suspensions. */
  public long elapsed(long now) {
    long until = end != 0 ? end : suspendTime() != 0 ? suspendTime() : now;
    return hasNodes() ? Math.max(0, until - startTime() - status.suspendedFor) : 0;
  }

  /** Whether this run has or had nodes. */
  public boolean hasNodes() {
    return size.isPlaced();
  }

  /** Its nodes, CPUs and other resources. */
  public JobSize size() {
    return size;
  }

  /** How its script ended, as scontrol shows it. */
  public Exit exit() {
    if (end == 0 || !hasNodes()) {
      return status.state == JobState.FAILED ? new Exit(1, 0) : Exit.SUCCESS;
    }
    return run.exit()
        .orElseGet(
            () ->
                switch (status.state) {
                  case COMPLETED -> Exit.SUCCESS;
                  case FAILED -> new Exit(Math.max(1, record.job.exitCode()), 0);
                  case NODE_FAIL -> new Exit(1, 0);
                  default -> new Exit(0, 15);
                });
  }

  /** As sacct shows it, which learns of a job that the controller ends before its script has. */
  public Exit accountedExit() {
    return switch (status.state) {
      case COMPLETED, FAILED -> exit();
      case NODE_FAIL -> new Exit(1, 0);
      default -> Exit.SUCCESS;
    };
  }

  /** The worst end among srun's steps. */
  public Exit derivedExit() {
    return run.steps().stream()
        .map(StepView::exit)
        .max(Comparator.comparingInt(Exit::waitStatus))
        .orElse(Exit.SUCCESS);
  }

  /** The uid of whoever cancelled it. A scenario's scancel is root's. */
  public OptionalInt cancelledBy() {
    if (status.state != JobState.CANCELLED || run.cancelledBy().isPresent()) {
      return status.state == JobState.CANCELLED ? run.cancelledBy() : OptionalInt.empty();
    }
    return dependency.contains("(failed)") ? OptionalInt.empty() : OptionalInt.of(0);
  }

  /** The batch step, if the script has been launched, and then srun's steps. */
  public List<StepView> steps() {
    List<StepView> steps = new ArrayList<>();
    if (hasNodes() && details.submitted().batch() && status.state != JobState.CONFIGURING) {
      StepView batch =
          StepView.running(
              StepView.BATCH,
              "batch",
              Hostlist.of(List.of(size.batchHost())),
              1,
              size.firstNodeTres(),
              "",
              startTime());
      boolean over = end != 0 && (run.exit().isPresent() || !isCompleting());
      if (over && status.state == JobState.NODE_FAIL) {
        batch = batch.ended(end, JobState.CANCELLED, Exit.SUCCESS, OptionalInt.empty());
      } else if (over) {
        batch = batch.ended(Math.max(end, run.exitTime()), exit());
      }
      steps.add(batch);
    }
    steps.addAll(hasNodes() ? run.steps() : List.of());
    return steps;
  }

  /** The id of this run that Slurm has had since 25.11, made up from its job id and submit time. */
  public String sluid() {
    var text = new StringBuilder("s");
    long serial = id() * 16 + restarts() % 16;
    long bits = Long.MIN_VALUE + (submitTime() << 30) + serial % (1 << 30);
    for (int shift = 60; shift >= 0; shift -= 5) {
      text.append("0123456789ABCDEFGHJKMNPQRSTVWXYZ".charAt((int) (bits >>> shift & 31)));
    }
    return text.toString();
  }

  boolean endedAlone() {
    return end != 0 && run.endedAlone;
  }

  JobRecord record() {
    return record;
  }
}
