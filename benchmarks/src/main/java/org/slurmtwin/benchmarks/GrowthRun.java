package org.slurmtwin.benchmarks;

import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;

/**
 * Prints what a job costs as each {@link Growth} grows tenfold, twice. The arguments, if any, name
 * the ones to run.
 */
public final class GrowthRun {
  private static final long LEAST_NANOS = 2_000_000_000;

  private GrowthRun() {}

  public static void main(String[] args) {
    List<Growth> chosen =
        args.length == 0
            ? List.of(Growth.values())
            : Arrays.stream(args).map(Growth::valueOf).toList();
    for (Growth growth : chosen) {
      microsPerJob(growth.at(growth.least)); // warms the JVM up
      System.out.printf("%-12s", growth);
      for (int size = growth.least; size <= 100 * growth.least; size *= 10) {
        System.out.printf(Locale.ROOT, "%8d: %7.1f us", size, microsPerJob(growth.at(size)));
      }
      System.out.println();
    }
  }

  private static double microsPerJob(Scenario scenario) {
    long began = cpuNanos();
    long jobs = 0;
    do {
      jobs += Simulation.of(scenario).run().jobs();
    } while (cpuNanos() - began < LEAST_NANOS);
    return (cpuNanos() - began) / 1e3 / jobs;
  }

  private static long cpuNanos() {
    return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
  }
}
