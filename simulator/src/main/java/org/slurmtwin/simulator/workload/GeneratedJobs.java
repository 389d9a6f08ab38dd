package org.slurmtwin.simulator.workload;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.workload.WorkloadModel.Shape;
import org.slurmtwin.simulator.workload.store.RequestInterner;

/** Draws the jobs of a model. {@link Random} and {@code StrictMath} are the same on every JVM. */
final class GeneratedJobs implements JobStream {
  private static final double MEAN_GAP_IN_BURST = 5;

  private record Arrival(double time, Shape shape) {}

  private final WorkloadModel model;
  private final long seconds;
  private final Random random;
  private final RequestInterner interner = new RequestInterner();
  private final double burstsPerWeight;
  private final PriorityQueue<Arrival> arrivals =
      new PriorityQueue<>(Comparator.comparingDouble(Arrival::time));
  private double nextBurst;
  private long count;

  GeneratedJobs(WorkloadModel model, long seconds, long seed) {
    this.model = model;
    this.seconds = seconds;
    this.random = new Random(seed);
    double meanWeight = model.weekCycle().stream().reduce(0.0, Double::sum) / WorkloadModel.HOURS;
    burstsPerWeight = model.jobsPerDay() / model.meanBurst() / 86_400 / meanWeight;
    nextBurst = burstAfter(0);
  }

  @Override
  public @Nullable Job next() {
    while (nextBurst < seconds && (arrivals.isEmpty() || nextBurst <= arrivals.element().time())) {
      List<Shape> shapes = model.shapes();
      arrivals.add(new Arrival(nextBurst, shapes.get(random.nextInt(shapes.size()))));
      nextBurst = burstAfter(nextBurst);
    }
    if (arrivals.isEmpty() || arrivals.element().time() >= seconds) {
      return null;
    }
    Arrival arrival = arrivals.remove();
    Shape shape = arrival.shape();
    if (random.nextDouble() * model.meanBurst() >= 1) {
      arrivals.add(new Arrival(arrival.time() + MEAN_GAP_IN_BURST * exponential(), shape));
    }
    return new Job(
        "j" + ++count,
        (long) arrival.time(),
        shape.runtime(),
        shape.user(),
        interner.share(shape.request()),
        0);
  }

  /** Finds the next arrival: one exponential draw is used up hour by hour, at each hour's rate. */
  private double burstAfter(double from) {
    double left = exponential();
    double time = from;
    while (time < seconds) {
      long hour = (long) (time / 3600);
      double rate = burstsPerWeight * model.weekCycle().get((int) (hour % WorkloadModel.HOURS));
      double expected = rate * ((hour + 1) * 3600.0 - time);
      if (left < expected) {
        return time + left / rate;
      }
      left -= expected;
      time = (hour + 1) * 3600.0;
    }
    return time;
  }

  private double exponential() {
    return -StrictMath.log(1 - random.nextDouble());
  }
}
