package org.slurmtwin.simulator.workload;

import static com.google.common.base.Preconditions.checkArgument;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.simulator.workload.read.WorkloadNotes;

/**
 * A recipe for made-up workloads. Bursts arrive at random, at a rate that follows the hour of the
 * week. A burst is one user's jobs of one shape, a few seconds apart.
 *
 * @param weekCycle 168 relative rates, from midnight on Monday, UTC
 * @param meanBurst jobs in a burst, on average; their number is geometric
 * @param shapes from which each burst's is drawn, all equally likely
 */
public record WorkloadModel(
    double jobsPerDay, List<Double> weekCycle, double meanBurst, List<Shape> shapes) {
  /** Time 0 of a generated workload: a Monday's midnight. */
  public static final Instant START = Instant.parse("2026-01-05T00:00:00Z");

  static final int HOURS = 7 * 24;

  private static final int SHAPES = 10_000;
  private static final double MOST_JOBS = 1e9;
  private static final int[] USUAL_LIMIT_MINUTES = {
    10, 30, 60, 120, 240, 480, 720, 1440, 2880, 4320, 10_080
  };

  /** A job, but for its name and time. */
  public record Shape(String user, JobRequest request, long runtime) {}

  public WorkloadModel {
    weekCycle = List.copyOf(weekCycle);
    shapes = List.copyOf(shapes);
    checkArgument(
        jobsPerDay > 0 && jobsPerDay <= MOST_JOBS,
        "%s jobs a day cannot be made; give a rate above 0",
        jobsPerDay);
    checkArgument(
        meanBurst >= 1 && meanBurst <= 10_000,
        "a burst cannot have %s jobs; give 1 to 10000",
        meanBurst);
    checkArgument(
        weekCycle.size() == HOURS
            && weekCycle.stream().allMatch(rate -> rate >= 0 && Double.isFinite(rate))
            && weekCycle.stream().anyMatch(rate -> rate > 0),
        "a week's cycle needs 168 rates; give none below 0 and some above");
    checkArgument(!shapes.isEmpty(), "there are no jobs to draw from; give at least one");
  }

  /**
   * Returns a model of 1,000 jobs a day in bursts of 3, busiest on weekday afternoons. Sizes are
   * powers of two, the small ones likelier; run times are log-normal, up to a week; limits are
   * round figures of one to four times the run time; and a few users submit most jobs.
   *
   * @param spread the standard deviation of the run time's natural logarithm
   */
  public static WorkloadModel typical(int maxCpus, long medianRuntime, double spread, int users) {
    checkArgument(
        maxCpus >= 1 && medianRuntime >= 1 && users >= 1 && spread >= 0,
        "a size, run time, spread or number of users is too small; give values above 0");
    var random = new Random(0);
    int doublings = 32 - Integer.numberOfLeadingZeros(maxCpus);
    List<Shape> shapes = new ArrayList<>();
    for (int i = 0; i < SHAPES; i++) {
      int cpus = 1 << Math.min(random.nextInt(doublings), random.nextInt(doublings));
      double drawn = medianRuntime * StrictMath.exp(spread * random.nextGaussian());
      TimeLimit limit = usualLimit(drawn * (1 + 3 * random.nextDouble()));
      long user = (long) StrictMath.pow(users + 1.0, random.nextDouble());
      shapes.add(
          new Shape(
              "u" + user,
              JobRequest.ofTasks(cpus, limit),
              Math.max(1, Math.min((long) drawn, limit.seconds() - 1))));
    }
    List<Double> cycle = new ArrayList<>();
    for (int hour = 0; hour < HOURS; hour++) {
      cycle.add((1 + 0.7 * StrictMath.cos((hour - 14) * Math.PI / 12)) * (hour / 24 < 5 ? 1 : 0.4));
    }
    return new WorkloadModel(1000, cycle, 3, shapes);
  }

  private static TimeLimit usualLimit(double seconds) {
    int index = 0;
    while (index < USUAL_LIMIT_MINUTES.length - 1 && USUAL_LIMIT_MINUTES[index] * 60 <= seconds) {
      index++;
    }
    return TimeLimit.ofMinutes(USUAL_LIMIT_MINUTES[index]);
  }

  /** Measures a trace's rate, weekly cycle and bursts, and samples 10,000 of its jobs as shapes. */
  public static WorkloadModel fit(Workload trace) {
    var fit = new ModelFit(trace.start().orElse(START), SHAPES);
    trace.forEach(fit::add);
    return fit.model();
  }

  public WorkloadModel withJobsPerDay(double changed) {
    return new WorkloadModel(changed, weekCycle, meanBurst, shapes);
  }

  public WorkloadModel withMeanBurst(double changed) {
    return new WorkloadModel(jobsPerDay, weekCycle, changed, shapes);
  }

  /** Returns the jobs of so many seconds. The same seed gives the same jobs. */
  public Workload generate(long seconds, long seed) {
    checkArgument(
        seconds > 0 && seconds <= 100 * 366 * 86_400L,
        "jobs cannot be made for %s s; give a duration of up to 100 years",
        seconds);
    checkArgument(
        jobsPerDay * seconds / 86_400 <= MOST_JOBS,
        "that is over a billion jobs; lower the rate or the span");
    var notes = new WorkloadNotes();
    notes.start = START;
    return DerivedWorkload.of(notes, Set.of(), pass -> new GeneratedJobs(this, seconds, seed));
  }
}
