package org.slurmtwin.simulator.controller.accounting;

import java.util.Arrays;

/** An amount of each trackable resource, by its {@link TresIndex}. */
public final class TresCounts {
  private long[] counts = new long[TresIndex.BILLING + 1];

  public long get(int resource) {
    return resource < counts.length ? counts[resource] : 0;
  }

  /** Only for whoever builds it: once handed on, it does not change. */
  public void set(int resource, long count) {
    if (resource >= counts.length) {
      counts = Arrays.copyOf(counts, resource + 1);
    }
    counts[resource] = count;
  }

  /** No resource from this index on has an amount. */
  int size() {
    return counts.length;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof TresCounts that && Arrays.equals(counts, that.counts);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(counts);
  }
}
