package org.slurmtwin.simulator.controller;

import org.jspecify.annotations.Nullable;
import org.slurmtwin.topology.placement.Demand;

/** A stretch of a {@link Plan} in which the same nodes are booked, and what is known about it. */
final class Slice {
  private static final int FAILURES_KEPT = 4;

  final long[] booked;

  /**
   * The words in which a booking begins here. Outside them, it adds nothing to the slice before.
   */
  final WordList begun;

  /** The words in which a booking ends here. */
  final WordList ended;

  /** The set of nodes for which {@link #frees} was worked out; see {@link Plan#use}. */
  long freesFor;

  /** Whether one of those nodes is booked in the slice before and not in this one. */
  boolean frees;

  // Trials that began here and failed: their limit, their next trial time and the CPUs they found.
  private final long[] failures = new long[3 * FAILURES_KEPT];
  private final @Nullable Demand[] failedAlone = new Demand[FAILURES_KEPT];
  private long failuresFor;
  private int failureCount;

  Slice(int words) {
    booked = new long[words];
    begun = new WordList(words);
    ended = new WordList(words);
  }

  void reset() {
    begun.clear();
    ended.clear();
    freesFor = -1;
    failuresFor = -1;
  }

  /** Whether a booking that begins here has one of the nodes, none of which was booked before. */
  boolean newlyBooks(long[] nodes) {
    long both = 0;
    for (int i = 0; i < begun.size; i++) {
      both |= nodes[begun.word[i]] & booked[begun.word[i]];
    }
    return both != 0;
  }

  /** Takes the booked nodes from a set that has none of those booked in the slice before. */
  void removeNewFrom(long[] nodes) {
    int[] words = begun.word;
    for (int i = 0; i < begun.size; i++) {
      nodes[words[i]] &= ~booked[words[i]];
    }
  }

  void noteFailure(long nodeSet, Entry entry, long limit, long later, long cpusFound) {
    failureCount = failuresFor == nodeSet ? failureCount : 0;
    failuresFor = nodeSet;
    int at = 3 * (failureCount++ % FAILURES_KEPT);
    failedAlone[at / 3] = entry.needsOneNode() ? entry.demand : null;
    failures[at] = limit;
    failures[at + 1] = later;
    failures[at + 2] = cpusFound;
  }

  /**
   * Bookings only grow in a pass, so a trial that is no shorter finds no more than one before it.
   */
  boolean mustFail(long nodeSet, long limit, long later, Demand demand) {
    int known = failuresFor == nodeSet ? 3 * Math.min(failureCount, FAILURES_KEPT) : 0;
    for (int at = 0; at < known; at += 3) {
      if (limit >= failures[at]
          && later <= failures[at + 1]
          && (demand.minCpus() > failures[at + 2] || demand == failedAlone[at / 3])) {
        return true;
      }
    }
    return false;
  }
}
