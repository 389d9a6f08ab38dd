package org.slurmtwin.study.advise;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.SimulationListener;
import org.slurmtwin.simulator.workload.JobStream;
import org.slurmtwin.simulator.workload.Workload;
import org.slurmtwin.simulator.workload.Workloads;

/**
 * The jobs, and what became of them on the cluster as it is. From that, a slice can open with the
 * cluster as full and the queue as long as they were at that moment.
 */
final class History implements SimulationListener {
  static final int MOST_JOBS = 500_000;

  /** The running jobs come this much early, to be back on their nodes before the waiting ones. */
  private static final long LEAD = 300;

  private static final List<String> ALREADY_MET =
      List.of("begin", "deadline", "dependency", "hold", "array", "component-of");

  /** One run. One that never started has its end as its start. */
  private record Row(String name, Job job, long eligible, long start, long end, long waited) {}

  private final List<Job> runningAtTimeZero = new ArrayList<>();
  private final List<Job> jobs = new ArrayList<>();
  private final List<Row> rows = new ArrayList<>();

  private final long lastSubmit;
  private boolean isComplete = true;

  History(Scenario scenario) {
    long until = scenario.until().map(Duration::toSeconds).orElse(Long.MAX_VALUE);
    try (JobStream stream = scenario.workload().open()) {
      for (Job job = stream.next();
          job != null && job.submit() < until && isComplete;
          job = stream.next()) {
        (job.history() != null && job.history().runningAtTimeZero() ? runningAtTimeZero : jobs)
            .add(job);
        isComplete = jobs.size() < MOST_JOBS;
      }
    }
    lastSubmit = jobs.isEmpty() ? 0 : submit(jobs.size() - 1);
  }

  int size() {
    return jobs.size();
  }

  boolean isComplete() {
    return isComplete;
  }

  private long submit(int index) {
    return Math.max(0, jobs.get(index).submit());
  }

  @Override
  public void on(Event event) {
    if (event instanceof Event.JobEnded ended && ended.run().eligible() != JobRun.NEVER) {
      JobRun run = ended.run();
      rows.add(
          new Row(
              run.name(),
              run.job(),
              run.eligible(),
              run.ran() ? run.start() : ended.time(),
              ended.time(),
              run.waited()));
    }
  }

  /** Forgets the jobs that a run which was stopped at that second did not reach. */
  void endAt(long second) {
    jobs.removeIf(job -> job.submit() > second);
    isComplete = false;
  }

  Slice whole() {
    return slice(0, size());
  }

  /** Of the first {@code among} jobs, returns the stretch of {@code size} that waited longest. */
  Slice busiest(int among, int size) {
    NavigableMap<Long, Double> sums = new TreeMap<>(Map.of(Long.MIN_VALUE, 0.0));
    rows.forEach(
        row -> sums.merge(Math.max(0, row.job.submit()), (double) row.waited, Double::sum));
    double sum = 0;
    for (Map.Entry<Long, Double> second : sums.entrySet()) {
      sum += second.getValue();
      second.setValue(sum);
    }
    int first =
        IntStream.iterate(0, from -> from + size <= among, from -> from + Math.max(1, size / 4))
            .boxed()
            .max(
                Comparator.comparingDouble(
                    from ->
                        sums.floorEntry(submit(from + size - 1)).getValue()
                            - sums.lowerEntry(submit(from)).getValue()))
            .orElse(0);
    return slice(first, first + size);
  }

  /** Returns the jobs from one index up to another, and the earlier ones that were not yet over. */
  Slice slice(int from, int to) {
    long opens = from == 0 ? 0 : submit(from);
    List<Job> chosen = new ArrayList<>(opens == 0 ? runningAtTimeZero : List.of());
    Set<String> running = new HashSet<>();
    List<Row> waiting = new ArrayList<>();
    for (Row row : rows) {
      if (opens > 0 && row.job.submit() < opens && row.end > opens) {
        if (row.start < opens) {
          chosen.add(remainder(row, opens));
          running.add(row.name);
        } else {
          waiting.add(row);
        }
      }
    }
    chosen.addAll(backlog(waiting, running, opens, to - from));
    chosen.addAll(jobs.subList(from, to));
    // The filter drops the dependencies on jobs that are not in the slice.
    Workload workload = Workloads.filter(Workload.of(chosen), job -> true);
    long closes = to == 0 ? 0 : submit(to - 1);
    return new Slice(workload, running, to - from, opens, closes, lastSubmit - closes);
  }

  private static Job remainder(Row row, long opens) {
    long submit = Math.max(Math.max(0, row.start), opens - Math.min(LEAD, opens / 10));
    long done = submit - row.start;
    JobRequest old = released(row.job.request());
    TimeLimit limit = old.timeLimit();
    TimeLimit left =
        limit == null || limit.isUnlimited()
            ? limit
            : new TimeLimit(Math.max(60, limit.seconds() - done));
    return new Job(
        row.name,
        submit,
        Math.max(1, row.job.runtime() - done),
        row.job.user(),
        new JobRequest(
            old.resources(),
            old.partitions(),
            left,
            old.options().without("time-min"),
            old.notModelled()),
        row.job.exitCode(),
        row.job.history() == null
            ? null
            : new Job.History(submit, submit, Job.History.NEVER, "", ""));
  }

  /**
   * The waiting jobs come again in their order, an array's tasks as one array. They are thinned out
   * to no more than the slice has of its own, or a long backlog would make every slice slow.
   */
  private static List<Job> backlog(List<Row> waiting, Set<String> running, long opens, int most) {
    Set<String> names = new HashSet<>(running);
    Map<String, List<Row>> byJob = new LinkedHashMap<>();
    waiting.stream()
        .filter(row -> names.add(row.name)) // a requeued job has a row for each run
        .sorted(Comparator.comparingLong(row -> row.job.submit()))
        .forEach(row -> byJob.computeIfAbsent(row.job.name(), name -> new ArrayList<>()).add(row));
    List<List<Row>> all = List.copyOf(byJob.values());
    int kept = Math.min(most, all.size());
    return IntStream.range(0, kept)
        .mapToObj(k -> again(all.get((int) ((long) k * all.size() / kept)), opens))
        .toList();
  }

  private static Job again(List<Row> tasks, long opens) {
    Job job = tasks.get(0).job;
    long submit = Math.max(opens, tasks.stream().mapToLong(Row::eligible).min().orElseThrow());
    JobRequest request = released(job.request());
    Optional<String> array = job.request().option("array");
    if (array.isPresent()) {
      request =
          request.withOption(
              "array", "0-" + (tasks.size() - 1) + array.get().replaceFirst("^[^%]*", ""));
    }
    Job.History past = job.history();
    // Its own name may be that of an array, some of whose tasks are among the running jobs.
    return new Job(
        array.isPresent() ? job.name() + ".rest" : job.name(),
        submit,
        job.runtime(),
        job.user(),
        request,
        job.exitCode(),
        past == null
            ? null
            : new Job.History(
                submit,
                past.started() ? Math.max(submit, past.start()) : past.start(),
                past.end(),
                past.state(),
                ""));
  }

  private static JobRequest released(JobRequest request) {
    JobRequest free = request.components().get(0);
    for (String option : ALREADY_MET) {
      free = free.withoutOption(option);
    }
    return free;
  }
}
