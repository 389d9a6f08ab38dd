package org.slurmtwin.simulator.tally;

import java.util.Arrays;

/**
 * An exact histogram of whole seconds. Its size follows the number of distinct values, so a site
 * can have one for each account: short waits index an array, and longer ones go to a hash table.
 * The array takes over more of the range whenever the table fills, as it is smaller and faster
 * there.
 */
public final class WaitHistogram {
  private int[] dense = new int[64];

  /** Pairs of a value and its count, with linear probing. A count of 0 marks a free pair. */
  private long[] table = new long[32];

  private int distinct;
  private long count;
  private long sum;
  private long largest;

  public void add(long seconds) {
    count++;
    sum += seconds;
    largest = Math.max(largest, seconds);
    put(seconds, 1);
    if (distinct > table.length / 8 * 3) {
      grow();
    }
  }

  private void put(long seconds, long times) {
    if (seconds < dense.length) {
      dense[(int) seconds] += (int) times;
      return;
    }
    int at = find(seconds);
    distinct += table[at + 1] == 0 ? 1 : 0;
    table[at] = seconds;
    table[at + 1] += times;
  }

  private int find(long seconds) {
    int mask = table.length - 2;
    int at = (int) ((seconds * 0x9E3779B97F4A7C15L) >>> 32) & mask;
    while (table[at + 1] != 0 && table[at] != seconds) {
      at = (at + 2) & mask;
    }
    return at;
  }

  private void grow() {
    long[] old = table;
    table = new long[2 * old.length];
    dense =
        Arrays.copyOf(dense, (int) Math.max(dense.length, Math.min(largest + 1, 16L * old.length)));
    distinct = 0;
    for (int from = 0; from < old.length; from += 2) {
      if (old[from + 1] != 0) {
        put(old[from], old[from + 1]);
      }
    }
  }

  public long count() {
    return count;
  }

  public double mean() {
    return count == 0 ? 0 : (double) sum / count;
  }

  public long largest() {
    return largest;
  }

  /** The least value that is no smaller than that percentage of all. */
  public long percentile(int percent) {
    long rank = (count * percent + 99) / 100;
    for (int seconds = 0; seconds < dense.length; seconds++) {
      rank -= dense[seconds];
      if (rank <= 0) {
        return seconds;
      }
    }
    long low = 0;
    // A radix select, a byte at a time: a few passes over the table, and no sorted copy of it.
    for (int shift = (63 - Long.numberOfLeadingZeros(largest | 1)) / 8 * 8;
        shift >= 0;
        shift -= 8) {
      long[] buckets = new long[256];
      for (int at = 0; at < table.length; at += 2) {
        long bucket = (table[at] - low) >> shift;
        if (bucket >= 0 && bucket < buckets.length) {
          buckets[(int) bucket] += table[at + 1];
        }
      }
      for (int bucket = 0; rank > buckets[bucket]; bucket++) {
        rank -= buckets[bucket];
        low += 1L << shift;
      }
    }
    return low;
  }
}
