package org.slurmtwin.simulator.tally;

import java.util.Arrays;

/**
 * An exact histogram of whole seconds. Short waits index an array of counts, and longer ones are
 * listed. The array takes over more of the range whenever the list fills, so the memory follows the
 * number of waits or the longest one, whichever is less.
 */
public final class WaitHistogram {
  private static final int FIRST_RANGE = 8;

  /** Below this, a list that is full just grows. */
  private static final int SHORT_LIST = 1 << 14;

  private int[] counts = new int[FIRST_RANGE];
  private long[] listed = new long[4];
  private int used;
  private long count;
  private long sum;
  private long largest;

  public void add(long seconds) {
    count++;
    sum += seconds;
    largest = Math.max(largest, seconds);
    if (seconds < counts.length) {
      counts[(int) seconds]++;
    } else {
      listed[used++] = seconds;
      if (used == listed.length) {
        makeRoom(1);
      }
    }
  }

  /** Adds each wait of another. */
  public void addAll(WaitHistogram other) {
    count += other.count;
    sum += other.sum;
    largest = Math.max(largest, other.largest);
    if (used + other.used >= listed.length) {
      makeRoom(other.used + 1);
    }
    System.arraycopy(other.listed, 0, listed, used, other.used);
    used += other.used;
    if (counts.length < other.counts.length) {
      counts = Arrays.copyOf(counts, other.counts.length);
    }
    for (int seconds = 0; seconds < other.counts.length; seconds++) {
      counts[seconds] += other.counts[seconds];
    }
  }

  private void makeRoom(int more) {
    if (used >= SHORT_LIST) {
      long range = Math.max(counts.length, Math.min(largest + 1, 2L * listed.length));
      counts = Arrays.copyOf(counts, (int) range);
      countShortOnes();
    }
    if (2 * (used + more) > listed.length) {
      listed = Arrays.copyOf(listed, Math.max(2 * listed.length, used + more));
    }
  }

  /** Moves from the list to the array what the array has come to cover. */
  private void countShortOnes() {
    int kept = 0;
    for (int i = 0; i < used; i++) {
      if (listed[i] < counts.length) {
        counts[(int) listed[i]]++;
      } else {
        listed[kept++] = listed[i];
      }
    }
    used = kept;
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
    if (counts.length > FIRST_RANGE) {
      countShortOnes();
    }
    long rank = (count * percent + 99) / 100;
    if (rank > count - used) {
      return select((int) (rank - (count - used) - 1));
    }
    int seconds = 0;
    for (rank -= counts[0]; rank > 0; rank -= counts[seconds]) {
      seconds++;
    }
    return seconds;
  }

  /** Hoare's FIND: the value that would stand at that index if the list were sorted. */
  private long select(int index) {
    long[] values = listed;
    for (int from = 0, to = used - 1; from < to; ) {
      long pivot = values[index];
      int left = from;
      int right = to;
      while (left <= right) {
        while (values[left] < pivot) {
          left++;
        }
        while (values[right] > pivot) {
          right--;
        }
        if (left <= right) {
          long swapped = values[left];
          values[left++] = values[right];
          values[right--] = swapped;
        }
      }
      from = right < index ? left : from;
      to = index < left ? right : to;
    }
    return values[index];
  }
}
