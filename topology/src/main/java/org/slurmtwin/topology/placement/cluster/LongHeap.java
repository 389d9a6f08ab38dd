package org.slurmtwin.topology.placement.cluster;

/** A binary heap of fixed capacity that yields its least value first. */
public final class LongHeap {
  private final long[] values;
  private int size;

  public LongHeap(int capacity) {
    values = new long[capacity];
  }

  public void clear() {
    size = 0;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  public void add(long value) {
    int at = size++;
    for (; at > 0 && values[(at - 1) >> 1] > value; at = (at - 1) >> 1) {
      values[at] = values[(at - 1) >> 1];
    }
    values[at] = value;
  }

  public long peek() {
    return values[0];
  }

  public long poll() {
    long least = values[0];
    long moved = values[--size];
    int at = 0;
    for (int child = 1; child < size; child = 2 * at + 1) {
      if (child + 1 < size && values[child + 1] < values[child]) {
        child++;
      }
      if (values[child] >= moved) {
        break;
      }
      values[at] = values[child];
      at = child;
    }
    values[at] = moved;
    return least;
  }

  /** Returns a value that sorts by descending amount, then by ascending index. */
  public static long largestFirst(long amount, int index) {
    return (-Math.min(amount, Integer.MAX_VALUE) << 32) | index;
  }

  public static int index(long value) {
    return (int) value;
  }
}
