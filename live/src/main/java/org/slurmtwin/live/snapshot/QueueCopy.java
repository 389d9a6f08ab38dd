package org.slurmtwin.live.snapshot;

import com.google.common.base.Splitter;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slurmtwin.commands.output.JobDetail;
import org.slurmtwin.commands.values.Dependencies;
import org.slurmtwin.live.forecast.RunTimes;
import org.slurmtwin.live.internal.Texts;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.TimeLimit;

/** Makes a workload of the queue: jobs from before time 0, each of which runs up to its limit. */
final class QueueCopy {
  private static final Pattern ARRAY_OR_WHOLE = Pattern.compile("^(\\d{1,18})(?:[_+].*)?");

  private final long zero;
  private final Consumer<String> notes;
  private final List<JobDetail> queue;

  /**
   * The jobs that an id stands for: itself, and an array's tasks or a heterogeneous job's parts.
   */
  private final Map<String, List<String>> members = new HashMap<>();

  QueueCopy(List<JobDetail> jobs, Instant timeZero, Consumer<String> notes) {
    this.zero = timeZero.getEpochSecond();
    this.notes = notes;
    // An array's waiting tasks go before its running ones, which then count against its % limit.
    queue =
        jobs.stream()
            .sorted(
                Comparator.comparingLong(JobDetail::submit)
                    .thenComparingLong(QueueCopy::number)
                    .thenComparing(job -> job.id().contains("_")))
            .toList();
    for (JobDetail job : queue) {
      Stream.of(job.id(), job.id().replaceFirst("[_+]\\d+$", ""))
          .distinct()
          .forEach(id -> members.computeIfAbsent(id, key -> new ArrayList<>()).add(job.id()));
    }
  }

  private static long number(JobDetail job) {
    Matcher id = ARRAY_OR_WHOLE.matcher(job.id());
    return id.matches() ? Long.parseLong(id.group(1)) : 0;
  }

  List<Job> jobs() {
    ListMultimap<String, Job> unplaced = LinkedListMultimap.create();
    queue.forEach(detail -> unplaced.put(detail.id(), job(detail)));
    ListMultimap<String, Job> placed = LinkedListMultimap.create();
    queue.forEach(detail -> place(detail.id(), unplaced, placed));
    return List.copyOf(placed.values());
  }

  /**
   * A requeue renews a job's submit time. Those that depend on it are moved after it, or they would
   * be refused for naming a job that does not exist yet.
   */
  private static void place(
      String name, ListMultimap<String, Job> unplaced, ListMultimap<String, Job> placed) {
    for (Job job : unplaced.removeAll(name)) {
      long submit = job.submit();
      for (Dependencies.Condition awaited : conditionsOf(job)) {
        place(awaited.job(), unplaced, placed);
        for (Job target : placed.get(awaited.job())) {
          submit = Math.max(submit, target.submit());
        }
      }
      placed.put(name, job.shifted(submit - job.submit()));
    }
  }

  private static List<Dependencies.Condition> conditionsOf(Job job) {
    return job.request()
        .option("dependency")
        .map(text -> Dependencies.parse(text).conditions())
        .orElse(List.of());
  }

  private Job job(JobDetail detail) {
    long never = Job.History.NEVER;
    boolean started = detail.start() > 0;
    long submit = Math.min(-1, detail.submit() - zero);
    long start = started ? Math.min(-1, detail.start() - zero) : never;
    long elapsed = started ? -start : 0;
    JobRequest request = withDependencies(detail.request(), started ? "" : detail.dependency());
    request.notModelled().forEach(what -> notes.accept("jobs lose what is not modelled: " + what));
    TimeLimit limit = request.timeLimit();
    long runtime = RunTimes.longest(request, elapsed);
    if (limit == null || limit.isUnlimited()) {
      notes.accept("jobs with no time limit are taken to run for up to 7 more days");
    }
    if (detail.state().equals("SUSPENDED") || detail.state().equals("CONFIGURING")) {
      notes.accept(
          "jobs that are " + detail.state() + " are taken to have run since they got their nodes");
    }
    return new Job(
        detail.id(),
        submit,
        runtime,
        detail.user(),
        request,
        0,
        new Job.History(submit, start, never, started ? "RUNNING" : "PENDING", detail.nodeList()));
  }

  /**
   * Keeps the conditions on jobs that are still there. A job whose conditions have failed is held.
   */
  private JobRequest withDependencies(JobRequest request, String printed) {
    if (printed.isEmpty()) {
      return request;
    }
    boolean anyOf = printed.contains("?");
    List<String> open =
        Splitter.onPattern("[,?]")
            .splitToStream(printed)
            .filter(one -> !one.endsWith("(failed)"))
            .map(one -> one.replaceFirst("\\(\\w+\\)$", ""))
            .toList();
    if (open.isEmpty() || (!anyOf && printed.contains("(failed)"))) {
      return request.withOption("hold", "");
    }
    try {
      List<Dependencies.Condition> kept =
          Dependencies.parse(String.join(",", open)).conditions().stream()
              .flatMap(this::onPresentJobs)
              .toList();
      return kept.isEmpty()
          ? request
          : request.withOption("dependency", new Dependencies(anyOf, kept).toString());
    } catch (IllegalArgumentException e) {
      notes.accept("a dependency is left out: " + Texts.cause(e));
      return request;
    }
  }

  private Stream<Dependencies.Condition> onPresentJobs(Dependencies.Condition old) {
    if (old.kind() == Dependencies.Kind.SINGLETON) {
      return Stream.of(old);
    }
    boolean whole = old.task() == Dependencies.ALL_TASKS;
    List<String> targets =
        members.getOrDefault(whole ? old.job() : old.job() + "_" + old.task(), List.of());
    if (targets.isEmpty()
        && !whole
        && members.getOrDefault(old.job(), List.of()).contains(old.job())) {
      return Stream.of(
          new Dependencies.Condition(old.kind(), old.job(), true, old.task(), old.delayMinutes()));
    }
    return targets.stream()
        .map(
            id ->
                new Dependencies.Condition(
                    old.kind(), id, true, Dependencies.ALL_TASKS, old.delayMinutes()));
  }
}
