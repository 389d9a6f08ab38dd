package org.slurmtwin.simulator.controller;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.values.ArraySpec;
import org.slurmtwin.commands.values.Dependencies;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.Settings;
import org.slurmtwin.simulator.event.Event;

/** Accepts or refuses what sbatch sends. */
final class Submissions {
  private static final String BAD_DEPENDENCY = "Job dependency problem";

  private final Context context;
  private final Daemon daemon;
  private final long maxJobs;
  private final long maxArraySize;

  /** Live jobs by user and {@code --job-name}, for {@code singleton}. */
  private final Map<List<String>, List<Task>> namesakes = new HashMap<>();

  Submissions(Context context, Daemon daemon) {
    this.context = context;
    this.daemon = daemon;
    maxJobs = context.settings().number("MaxJobCount", 10_000);
    maxArraySize = context.settings().number("MaxArraySize", 1001);
  }

  /** Returns Slurm's message if it refuses the job. */
  @Nullable String submit(Job job) {
    JobRequest request = job.request();
    boolean hasOptions = !request.options().values().isEmpty();
    ArraySpec array =
        hasOptions ? request.option("array").map(ArraySpec::parse).orElse(null) : null;
    if (array != null && array.largestIndex() >= maxArraySize) {
      return "Invalid job array specification";
    }
    var status = new Status(request);
    status.submit = job.submit() < 0 ? job.submit() : context.now();
    JobTable jobs = context.store().jobs;
    var task = new Task(jobs.nextId, job, array == null ? null : new JobArray(array), status);
    String refusal = check(task, request, array == null ? 1 : array.size());
    if (refusal != null) {
      return refusal;
    }
    if (jobs.size() == maxJobs) {
      context
          .feed()
          .notModelled(
              "MaxJobCount: the controller held "
                  + maxJobs
                  + " jobs, and sbatch would have had to wait");
    }
    context.store().edit(task).ticket = jobs.nextTicket--;
    jobs.add(task);
    context.feed().emit(new Event.JobSubmitted(context.now(), task.id, job, task.count()));
    if (hasOptions) {
      remember(task);
    }
    daemon.lifecycle.accept(task);
    Job.History history = job.history();
    if (history != null && history.runningAtTimeZero()) {
      daemon.starter.resume(task, history);
    }
    context.changes().jobArrived();
    context.changes().requestPass();
    context.store().requestSave(true, false);
    return null;
  }

  /**
   * Gives a new or updated job its entries, and applies {@code given}. Returns a refusal, if any.
   */
  @Nullable String check(Task task, JobRequest given, int newTasks) {
    String refusal = daemon.partitions.enter(task);
    refusal =
        refusal != null || given.options().values().isEmpty() ? refusal : applyOptions(task, given);
    refusal = refusal != null ? refusal : daemon.licenses.refusal(task);
    refusal = refusal != null ? refusal : daemon.reservations.refusal(task);
    return refusal != null ? refusal : daemon.accounting.limitRefusal(task, newTasks);
  }

  /** Sets what the options say of when the job may start. */
  private @Nullable String applyOptions(Task task, JobRequest request) {
    Status status = task.status;
    Settings options = request.options();
    // An update of a job is typed now; its own options were when sbatch was called.
    long typedAt =
        request.equals(task.job.request()) ? Math.max(0, task.job.submit()) : context.now();
    if (options.has("hold")) {
      status.hold = Status.Hold.USER;
    }
    status.begin =
        options.get("begin").map(text -> context.moment(text, typedAt)).orElse(status.begin);
    status.deadline =
        options.get("deadline").map(text -> context.moment(text, typedAt)).orElse(status.deadline);
    if (status.deadline < Math.max(context.now(), status.begin)) {
      return "Requested time limit is invalid (missing or exceeds some limit)";
    }
    return options.get("dependency").map(text -> tie(task, Dependencies.parse(text))).orElse(null);
  }

  /** Notes a live job's name for later singletons. */
  void remember(Task task) {
    if (task.status.request.options().has("job-name")) {
      List<Task> known = namesakes.computeIfAbsent(nameOf(task), name -> new ArrayList<>());
      known.add(task);
      if (Integer.bitCount(known.size()) == 1) {
        known.removeIf(
            other -> other.status.isOver() && (other.array == null || other.array.active == 0));
      }
    }
  }

  private @Nullable String tie(Task task, Dependencies asked) {
    List<Dependency> tied = new ArrayList<>();
    for (Dependencies.Condition condition : asked.conditions()) {
      Dependencies.Kind kind = condition.kind();
      if (kind == Dependencies.Kind.SINGLETON) {
        namesakesAhead(task)
            .forEach(
                other ->
                    tied.add(
                        new Dependency(kind, other, Dependencies.ALL_TASKS, 0, asked.anyOf())));
        continue;
      }
      Task target = context.store().jobs.find(condition.job(), condition.byName());
      if (target == task
          || (target == null
              && (kind == Dependencies.Kind.AFTEROK || kind == Dependencies.Kind.AFTERNOTOK))) {
        return BAD_DEPENDENCY; // a job that Slurm has forgotten cannot be shown to have succeeded
      }
      if (target != null) {
        tied.add(
            new Dependency(
                kind, target, condition.task(), 60L * condition.delayMinutes(), asked.anyOf()));
      } else if (asked.anyOf()) {
        tied.clear();
        break;
      }
    }
    task.status.dependencies = List.copyOf(tied);
    return null;
  }

  /** Back to the last singleton, which itself waits for all before it. */
  private List<Task> namesakesAhead(Task task) {
    List<Task> known = namesakes.getOrDefault(nameOf(task), List.of());
    List<Task> ahead = new ArrayList<>();
    for (int i = known.size() - 1; i >= 0; i--) {
      Task other = known.get(i);
      if (other.id < task.id) {
        ahead.add(other);
        if (!other.status.isOver()
            && other.status.request.options().text("dependency", "").equals("singleton")) {
          break;
        }
      }
    }
    return ahead;
  }

  private static List<String> nameOf(Task task) {
    return List.of(
        task.job.user(), task.status.request.options().text("job-name", task.job.name()));
  }
}
