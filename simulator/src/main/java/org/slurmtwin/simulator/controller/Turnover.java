package org.slurmtwin.simulator.controller;

import java.util.Arrays;

/**
 * The running jobs that backfill looks ahead from, by their ends, and the last ones to come and go.
 * Few do between two passes, so what one pass worked out can be mended for the next.
 */
final class Turnover {
  private static final int CHANGES_KEPT = 128;

  private final Holding[] changed = new Holding[CHANGES_KEPT];
  private final boolean[] came = new boolean[CHANGES_KEPT];
  private Holding[] jobs = {};
  private long[] ends = {};
  private int size;
  private long version;

  /**
   * Takes the first {@code count} as the jobs. Those that went are noted before those that came.
   */
  void moveTo(Holding[] next, int count) {
    int same = 0;
    while (same < Math.min(size, count) && jobs[same] == next[same]) {
      same++;
    }
    int tail = 0;
    while (same + tail < Math.min(size, count) && jobs[size - 1 - tail] == next[count - 1 - tail]) {
      tail++;
    }
    noteMissing(jobs, size - tail, next, count - tail, same, false);
    noteMissing(next, count - tail, jobs, size - tail, same, true);
    if (count > jobs.length) {
      jobs = Arrays.copyOf(jobs, 2 * count);
      ends = Arrays.copyOf(ends, 2 * count);
    }
    System.arraycopy(ends, size - tail, ends, count - tail, tail);
    for (int i = same; i < count - tail; i++) {
      ends[i] = next[i].end;
    }
    System.arraycopy(next, same, jobs, same, count - same);
    size = count;
  }

  private void noteMissing(
      Holding[] these, int end, Holding[] others, int othersEnd, int from, boolean arrived) {
    for (int i = from, other = from; i < end; i++) {
      Holding job = these[i];
      while (other < othersEnd && others[other] != job && others[other].isBefore(job)) {
        other++;
      }
      if (other < othersEnd && others[other] == job) {
        other++;
      } else {
        changed[slot(version)] = job;
        came[slot(version++)] = arrived;
      }
    }
  }

  int size() {
    return size;
  }

  Holding job(int index) {
    return jobs[index];
  }

  long end(int index) {
    return ends[index];
  }

  /** How many jobs end at or before that time. */
  int endingBy(long time) {
    int low = 0;
    for (int length = size; length > 0; length >>= 1) {
      // Which half holds the time is as good as random, so this avoids a branch.
      low += (int) ((ends[low + (length >> 1)] - time - 1) >> 63) & (length - (length >> 1));
    }
    return low;
  }

  /** How many jobs do not come after that one, which need not be among them. */
  int upTo(Holding job) {
    int count = endingBy(job.end);
    while (count > 0 && job.isBefore(jobs[count - 1])) {
      count--;
    }
    return count;
  }

  /** The number of changes so far. */
  long version() {
    return version;
  }

  boolean remembersSince(long earlier) {
    return version - earlier <= CHANGES_KEPT;
  }

  Holding changed(long number) {
    return changed[slot(number)];
  }

  boolean came(long number) {
    return came[slot(number)];
  }

  private static int slot(long number) {
    return (int) number & (CHANGES_KEPT - 1);
  }
}
