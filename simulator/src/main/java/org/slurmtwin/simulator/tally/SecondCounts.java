package org.slurmtwin.simulator.tally;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * An exact histogram of whole seconds, whose size follows the spread of values, not their number.
 */
final class SecondCounts {
  private static final int PAGE_BITS = 10;

  private final Map<Long, long[]> pages = new HashMap<>();
  private long lastKey = -1;
  private long[] lastPage = {};
  private long count;
  private long sum;
  private long largest;

  void add(long seconds) {
    if (seconds >> PAGE_BITS != lastKey) {
      lastKey = seconds >> PAGE_BITS;
      lastPage = pages.computeIfAbsent(lastKey, key -> new long[1 << PAGE_BITS]);
    }
    lastPage[(int) seconds & (lastPage.length - 1)]++;
    count++;
    sum += seconds;
    largest = Math.max(largest, seconds);
  }

  double mean() {
    return count == 0 ? 0 : (double) sum / count;
  }

  long largest() {
    return largest;
  }

  /** The least value that is no smaller than that percentage of all. */
  long percentile(int percent) {
    long left = (count * percent + 99) / 100;
    for (Map.Entry<Long, long[]> page : new TreeMap<>(pages).entrySet()) {
      for (int i = 0; i < page.getValue().length; i++) {
        left -= page.getValue()[i];
        if (left <= 0) {
          return (page.getKey() << PAGE_BITS) + i;
        }
      }
    }
    return 0;
  }
}
