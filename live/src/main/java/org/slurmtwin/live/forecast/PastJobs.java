package org.slurmtwin.live.forecast;

import static java.util.Objects.requireNonNull;
import static org.slurmtwin.model.Job.History.NEVER;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.workload.Workload;

/**
 * Recorded jobs, each as if it had been submitted when it became eligible. One that has not ended
 * has its time limit as its run time.
 */
public final class PastJobs {
  static final long DAY = Duration.ofDays(1).toSeconds();

  /** Older jobs say little of the coming days. */
  private static final long LONGEST_PAST = 28 * DAY;

  /** Later jobs come for this long, or until they are this many, which bounds a run's time. */
  private static final long LONGEST_FUTURE = 14 * DAY;

  private static final int MOST_LATER_JOBS = 5000;

  /** A recorded priority is the job's last, which tells how its wait ended. */
  private static final List<String> LEFT_OUT =
      List.of("begin", "deadline", "dependency", "hold", "component-of", "priority");

  private final List<Job> jobs;
  private final RunTimes runTimes;

  private PastJobs(List<Job> jobs) {
    this.jobs = jobs;
    runTimes = new RunTimes(jobs);
  }

  /** Takes the jobs that have a history, with {@code shift} added to their times. */
  static PastJobs of(Workload history, long shift) {
    List<Job> jobs = new ArrayList<>();
    Map<JobRequest, JobRequest> released = new HashMap<>();
    history.forEach(
        job -> {
          Job.History past = job.history();
          if (past != null && (past.started() || past.eligible() != NEVER)) {
            long eligible = past.eligible() == NEVER ? job.submit() : past.eligible();
            jobs.add(
                new Job(
                        "past." + jobs.size(), // a requeued job's runs share a name
                        Math.min(Math.max(job.submit(), eligible), past.start()),
                        job.runtime(),
                        job.user(),
                        released.computeIfAbsent(job.request(), PastJobs::released),
                        0,
                        past)
                    .shifted(shift));
          }
        });
    jobs.sort(Comparator.comparingLong(Job::submit));
    return new PastJobs(jobs);
  }

  /** A history that has no date is taken to end as the snapshot is taken. */
  public static PastJobs before(Scenario snapshot, Workload history) {
    long shift =
        history
            .start()
            .map(start -> Duration.between(snapshot.start(), start).toSeconds())
            .orElseGet(() -> -of(history, 0).latest() - 1);
    return of(history, shift).asOf(0, LONGEST_PAST);
  }

  private static JobRequest released(JobRequest request) {
    JobRequest free = request.components().get(0);
    for (String option : LEFT_OUT) {
      free = free.withoutOption(option);
    }
    return free;
  }

  private static Job.History past(Job job) {
    return requireNonNull(job.history());
  }

  /** The first second from which no job is missing, as one that ended sooner would be. */
  private long earliest() {
    return jobs.stream().mapToLong(job -> past(job).end()).min().orElse(NEVER);
  }

  private long latest() {
    return jobs.stream()
        .flatMapToLong(job -> LongStream.of(job.submit(), past(job).start(), past(job).end()))
        .filter(time -> time != NEVER)
        .max()
        .orElse(0);
  }

  long lastSubmit() {
    return jobs.isEmpty() ? 0 : jobs.get(jobs.size() - 1).submit();
  }

  /** How many days the history covers. Its first job may have ended some hours into the first. */
  public long days() {
    return Math.max(0, (-earliest() + DAY / 4) / DAY);
  }

  public boolean tellsRunTimes() {
    return runTimes.isKnown();
  }

  Job withDrawnRunTime(Job job, SplittableRandom random) {
    return runTimes.draw(job, random);
  }

  /** Returns what was known at that second, as far back as {@code span}, with it as time 0. */
  PastJobs asOf(long second, long span) {
    return new PastJobs(
        jobs.stream()
            .takeWhile(job -> job.submit() < second)
            .filter(job -> past(job).end() >= second - span)
            .map(job -> withoutFuture(job.shifted(-second)))
            .toList());
  }

  private static Job withoutFuture(Job job) {
    Job.History past = past(job);
    if (past.end() < 0) {
      return job;
    }
    boolean runs = past.runningAtTimeZero();
    return new Job(
        job.name(),
        job.submit(),
        RunTimes.longest(job.request(), runs ? -past.start() : 0),
        job.user(),
        job.request(),
        0,
        runs
            ? new Job.History(job.submit(), past.start(), NEVER, "RUNNING", past.nodeList())
            : new Job.History(job.submit(), NEVER, NEVER, "PENDING", ""));
  }

  /** The jobs that are running or waiting. */
  List<Job> queue() {
    return jobs.stream().filter(job -> past(job).end() == NEVER).toList();
  }

  /**
   * Returns how much longer each job waited that was waiting at that second: {@link
   * Job.History#NEVER} if it still does. One that was cancelled as it waited is left out.
   */
  Map<String, Long> waitsAfter(long second) {
    Map<String, Long> waits = new HashMap<>();
    for (Job job : jobs) {
      Job.History past = past(job);
      if (job.submit() < second
          && past.start() >= second
          && past.cancelledWhileWaiting() == NEVER) {
        waits.put(job.name(), past.started() ? past.start() - second : NEVER);
      }
    }
    return waits;
  }

  /** Submits the past days' jobs again at their times of day, from a day that chance picks. */
  List<Job> laterJobs(SplittableRandom random) {
    long period = days() * DAY;
    List<Job> recent =
        jobs.stream()
            .filter(job -> job.submit() >= -period && past(job).cancelledWhileWaiting() == NEVER)
            .toList();
    List<Job> later = new ArrayList<>();
    if (recent.isEmpty()) {
      return later;
    }
    for (long shift = DAY * (1 + random.nextLong(days())); ; shift += period) {
      for (Job job : recent) {
        long submit = job.submit() + shift;
        if (submit > LONGEST_FUTURE || later.size() == MOST_LATER_JOBS) {
          return later;
        } else if (submit > Moment.SETTLED) {
          long runtime = (past(job).end() == NEVER ? runTimes.draw(job, random) : job).runtime();
          later.add(
              new Job(
                  "later." + later.size(),
                  submit,
                  runtime,
                  job.user(),
                  job.request(),
                  0,
                  new Job.History(submit, NEVER, NEVER, "", "")));
        }
      }
    }
  }
}
