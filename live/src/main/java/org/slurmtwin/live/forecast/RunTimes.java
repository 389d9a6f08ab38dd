package org.slurmtwin.live.forecast;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.TimeLimit;

/** What shares of their time limits jobs have used. */
public final class RunTimes {
  /** How much longer a job with no limit is taken to run. */
  private static final long WITHOUT_LIMIT = Duration.ofDays(7).toSeconds();

  /** With fewer fitting jobs of its kind, a job is judged by those of a wider kind. */
  private static final int ENOUGH = 5;

  private static final double[] NONE = {};

  /** The jobs of a user, or of all if it is empty; with that time limit, or any if it is 0. */
  private record Kind(String user, long limit) {}

  private static final Kind ALL = new Kind("", 0);

  private final Map<Kind, double[]> shares = new HashMap<>();

  RunTimes(List<Job> history) {
    Map<Kind, List<Double>> seen = new HashMap<>();
    for (Job job : history) {
      Job.History past = job.history();
      long limit = limitOf(job.request());
      if (past != null && past.started() && past.end() != Job.History.NEVER && limit > 0) {
        double share = Math.min(1, (double) job.runtime() / limit);
        kindsOf(job)
            .forEach(kind -> seen.computeIfAbsent(kind, key -> new ArrayList<>()).add(share));
      }
    }
    seen.forEach(
        (kind, own) ->
            shares.put(kind, own.stream().mapToDouble(Double::doubleValue).sorted().toArray()));
  }

  /** The run time of a job that has run for {@code elapsed} seconds and uses its whole limit. */
  public static long longest(JobRequest request, long elapsed) {
    long limit = limitOf(request);
    return limit == 0 ? elapsed + WITHOUT_LIMIT : Math.max(elapsed + 1, limit - 1);
  }

  private static long limitOf(JobRequest request) {
    TimeLimit limit = request.timeLimit();
    return limit == null || limit.isUnlimited() ? 0 : limit.seconds();
  }

  /** The narrowest first. */
  private static List<Kind> kindsOf(Job job) {
    long limit = limitOf(job.request());
    return List.of(new Kind(job.user(), limit), new Kind(job.user(), 0), new Kind("", limit), ALL);
  }

  boolean isKnown() {
    return shares.getOrDefault(ALL, NONE).length >= ENOUGH;
  }

  /** Draws a run time up to the job's own, and above what it has run already. */
  Job draw(Job job, SplittableRandom random) {
    long elapsed = elapsed(job);
    double used = Math.min(1, (double) elapsed / Math.max(1, job.runtime()));
    double share = used + (1 - used) * random.nextDouble();
    for (Kind kind : kindsOf(job)) {
      double[] sorted = shares.getOrDefault(kind, NONE);
      int from = firstFrom(sorted, used);
      if (sorted.length - from >= ENOUGH) {
        share = sorted[random.nextInt(from, sorted.length)];
        break;
      }
    }
    return running(
        job, Math.min(job.runtime(), Math.max(elapsed + 1, Math.round(share * job.runtime()))));
  }

  static Job endingAtOnce(Job job) {
    return running(job, elapsed(job) + 1);
  }

  private static long elapsed(Job job) {
    Job.History past = job.history();
    return past != null && past.runningAtTimeZero() ? -past.start() : 0;
  }

  private static Job running(Job job, long runtime) {
    return new Job(
        job.name(),
        job.submit(),
        runtime,
        job.user(),
        job.request(),
        job.exitCode(),
        job.history());
  }

  private static int firstFrom(double[] sorted, double least) {
    int found = Arrays.binarySearch(sorted, Math.nextDown(least));
    return found < 0 ? -found - 1 : found;
  }
}
