package org.slurmtwin.topology.placement.cluster;

/**
 * Arithmetic on counts of CPUs, nodes and megabytes, which users may make as large as they like.
 */
public final class Counts {
  private Counts() {}

  public static long ceilDiv(long amount, long by) {
    return -Math.floorDiv(-amount, by);
  }

  /** A product that stays far enough below overflow to be added to. */
  public static long saturated(long a, long b) {
    long limit = Long.MAX_VALUE >> 2;
    return Math.multiplyHigh(a, b) != 0 || a * b < 0 ? limit : Math.min(a * b, limit);
  }
}
