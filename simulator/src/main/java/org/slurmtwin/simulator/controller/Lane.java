package org.slurmtwin.simulator.controller;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.request.NormalizedRequest;

/**
 * A set of nodes that entries could have, and what is known of each {@link Slice} for that set.
 * Notes carry a count of the plan's changes, and lapse once the slice or the set is newer.
 */
final class Lane {
  private static final int FAILURES_KEPT = 4;

  /** Trials that began in one slice and failed. */
  private static final class Failures {
    long noted = -1;
    int size;
    int oldest;

    /** For each: its limit, its next trial time and the CPUs that it found. */
    final long[] numbers = new long[3 * FAILURES_KEPT];

    final @Nullable NormalizedRequest[] alone = new NormalizedRequest[FAILURES_KEPT];
  }

  final long[] nodes;
  long hash;
  private long since;

  // By the slices' ids.
  private long[] freesNoted = {};
  private boolean[] frees = {};
  private @Nullable Failures[] failures = {};

  Lane(int words) {
    nodes = new long[words];
  }

  void reset(long[] others, long hash, long change) {
    Bits.copy(others, nodes);
    this.hash = hash;
    since = change;
  }

  void makeRoom(int slices) {
    if (frees.length < slices) {
      freesNoted = Arrays.copyOf(freesNoted, slices);
      frees = Arrays.copyOf(frees, slices);
      failures = Arrays.copyOf(failures, slices);
    }
  }

  /** Whether one of the nodes is booked in the slice before and not in this one. */
  boolean comesFree(Slice before, Slice slice, long change) {
    if (freesNoted[slice.id] < Math.max(since, slice.changed)) {
      freesNoted[slice.id] = change;
      frees[slice.id] = slice.frees(nodes, before);
    }
    return frees[slice.id];
  }

  void noteFailure(Slice slice, Entry entry, long later, long cpusFound, long change) {
    Failures known = failures[slice.id];
    if (known == null) {
      known = new Failures();
      failures[slice.id] = known;
    }
    known.size = isCurrent(known, slice) ? known.size : 0;
    known.noted = change;
    long limit = entry.shortestLimit();
    NormalizedRequest alone =
        entry.needsOneNode() && cpusFound >= entry.demand.minCpus() ? entry.demand : null;
    int at = 0;
    while (at < known.size && (known.numbers[3 * at] != limit || known.alone[at] != alone)) {
      at++;
    }
    at = at < FAILURES_KEPT ? at : (known.oldest++ & Integer.MAX_VALUE) % FAILURES_KEPT;
    known.size = Math.max(known.size, at + 1);
    known.alone[at] = alone;
    known.numbers[3 * at] = limit;
    known.numbers[3 * at + 1] = later;
    known.numbers[3 * at + 2] = cpusFound;
  }

  /**
   * Bookings only grow in a pass, so a trial that is no shorter finds no more than one before it.
   */
  boolean mustFail(Slice slice, long limit, long later, NormalizedRequest demand) {
    Failures known = failures[slice.id];
    if (known == null || !isCurrent(known, slice)) {
      return false;
    }
    long[] numbers = known.numbers;
    for (int at = 0; at < known.size; at++) {
      if (limit >= numbers[3 * at]
          && later <= numbers[3 * at + 1]
          && (demand.minCpus() > numbers[3 * at + 2] || demand == known.alone[at])) {
        return true;
      }
    }
    return false;
  }

  private boolean isCurrent(Failures known, Slice slice) {
    return known.noted >= Math.max(since, slice.made);
  }
}
