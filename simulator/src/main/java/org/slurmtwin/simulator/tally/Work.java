package org.slurmtwin.simulator.tally;

import java.util.Arrays;

/**
 * A sum of CPU, GPU and memory time that can tell afterwards how much of it was done by a given
 * second. For that it keeps the stretches of work that ended since the last call of {@link
 * #forgetTimes}.
 */
final class Work {
  /** Each stretch is five longs: from, to, CPUs, GPUs and megabytes. */
  private static final int WIDTH = 5;

  private static final int CPUS = 2;
  private static final int GPUS = 3;
  private static final int MEMORY = 4;

  private long[] stretches = new long[16 * WIDTH];
  private int used;
  private double cpuSeconds;
  private double gpuSeconds;
  private double memorySeconds;

  void add(long from, long to, long cpus, long gpus, long memoryMb) {
    memorySeconds += (double) memoryMb * (to - from);
    cpuSeconds += (double) cpus * (to - from);
    gpuSeconds += (double) gpus * (to - from);
    // The tasks of a large array start and end together, and share one stretch.
    if (used > 0 && stretches[used - WIDTH] == from && stretches[used - WIDTH + 1] == to) {
      stretches[used - WIDTH + CPUS] += cpus;
      stretches[used - WIDTH + GPUS] += gpus;
      stretches[used - WIDTH + MEMORY] += memoryMb;
      return;
    }
    if (used == stretches.length) {
      stretches = Arrays.copyOf(stretches, 2 * used);
    }
    stretches[used++] = from;
    stretches[used++] = to;
    stretches[used++] = cpus;
    stretches[used++] = gpus;
    stretches[used++] = memoryMb;
  }

  /** Promises that no question will be about a second before the end of the work added so far. */
  void forgetTimes() {
    used = 0;
  }

  double cpuSeconds() {
    return cpuSeconds;
  }

  double gpuSeconds() {
    return gpuSeconds;
  }

  double cpuSecondsBy(long second) {
    return cpuSeconds - after(second, CPUS);
  }

  double gpuSecondsBy(long second) {
    return gpuSeconds - after(second, GPUS);
  }

  double memorySecondsBy(long second) {
    return memorySeconds - after(second, MEMORY);
  }

  private double after(long second, int resource) {
    double sum = 0;
    for (int at = 0; at < used; at += WIDTH) {
      long seconds = stretches[at + 1] - Math.max(second, stretches[at]);
      sum += (double) stretches[at + resource] * Math.max(0, seconds);
    }
    return sum;
  }
}
