package org.slurmtwin.simulator.controller;

import org.jspecify.annotations.Nullable;

/**
 * Plans no more of the {@link Backlog} than it takes to know whether an entry can start. A rival is
 * a postponed entry that might book an open node before the hopeful one would be done with it. It
 * needs such a node for its whole length, and CPUs enough by then; most entries lack one or both.
 */
final class Rivals {
  enum Verdict {
    /** The open nodes are as the whole backlog would leave them. */
    SETTLED,
    NO_ROOM,
    PLAN_FULL
  }

  private static final int BOUNDS_KEPT = 8;

  private final Context context;
  private final Backlog backlog;
  private final PlanBounds atMost;
  private final PlanWindow window;
  private final Openings openings;

  // Until the horizon in that partition, no entry before cleared is a rival, and a job of one of
  // those lengths or longer finds at most those CPUs. Bookings and starts only make it truer.
  private @Nullable PartitionState partition;
  private long horizon;
  private int cleared;
  private final long[] lengths = new long[BOUNDS_KEPT];
  private final long[] cpus = new long[BOUNDS_KEPT];
  private int bounds;

  Rivals(
      Context context, Backlog backlog, PlanBounds atMost, PlanWindow window, Openings openings) {
    this.context = context;
    this.backlog = backlog;
    this.atMost = atMost;
    this.window = window;
    this.openings = openings;
  }

  void forget() {
    partition = null;
  }

  Verdict settle(Entry hopeful) {
    long needed = window.roundDown(context.now() + hopeful.limit) + window.resolution - 1;
    if (hopeful.partition != partition || needed > horizon) {
      cleared = 0;
      bounds = 0;
    }
    partition = hopeful.partition;
    horizon = needed;
    int rival = backlog.end() - 1;
    // Looking for rivals costs more than planning one, so it is done at growing distances.
    for (int stride = 1; backlog.size() > 0; stride++) {
      boolean hasRoom = atMost.hasRoomFor(backlog.size());
      rival = hasRoom ? lastRival(rival, hopeful.partition) : rival;
      if (rival < 0) {
        break;
      }
      for (int last = Math.min(rival, backlog.first() + stride); backlog.first() <= last; ) {
        if (!backlog.planFirst()) {
          return Verdict.PLAN_FULL;
        }
        if (!openings.mayHold(hopeful, context.now())) {
          return Verdict.NO_ROOM;
        }
      }
      rival = atMost.hasRoomFor(backlog.size()) ? rival : backlog.end() - 1;
    }
    cleared = backlog.end();
    return Verdict.SETTLED;
  }

  private int lastRival(int from, PartitionState of) {
    long lastOpen = openings.lastsUntil(of);
    for (int number = from; number >= Math.max(cleared, backlog.first()); number--) {
      Entry other = backlog.waiting(number);
      if (other != null) {
        // Rounding can cut a booking short.
        long length = other.shortestLimit() - window.resolution;
        long latest = Math.min(horizon, lastOpen - length);
        if (latest >= context.now() && mayFind(other.demand.minCpus(), length, latest)) {
          return number;
        }
      }
    }
    return -1;
  }

  private boolean mayFind(long wanted, long length, long latest) {
    for (int i = 0; i < Math.min(bounds, BOUNDS_KEPT); i++) {
      if (length >= lengths[i] && wanted > cpus[i]) {
        return false;
      }
    }
    backlog.rewind();
    long most = atMost.mostCpus(wanted, length, latest);
    if (most < wanted) {
      lengths[bounds % BOUNDS_KEPT] = length;
      cpus[bounds++ % BOUNDS_KEPT] = most;
    }
    return most >= wanted;
  }
}
