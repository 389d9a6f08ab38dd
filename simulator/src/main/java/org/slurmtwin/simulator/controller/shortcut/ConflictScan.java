package org.slurmtwin.simulator.controller.shortcut;

import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.backfill.BackfillWindow;
import org.slurmtwin.simulator.controller.backfill.NodeSpace;
import org.slurmtwin.simulator.controller.backfill.SparseNodeSet;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.PartitionRecord;
import org.slurmtwin.topology.placement.request.NormalizedRequest;

/**
 * Plans no more of the {@link DeferredJobs} than it takes to know whether an entry can start now.
 *
 * <p>A deferred entry conflicts with it only if it could reserve one of its {@link WantedNodes},
 * from a time before the entry would have ended. For that it needs such a node for its whole
 * length, room on it, and enough CPUs by then. Most lack one of those.
 */
public final class ConflictScan implements NodeSpace.Listener {
  enum Verdict {
    /**
     * For as long as the entry would run, the wanted nodes are as the whole plan would leave them.
     */
    SETTLED,
    NO_ROOM,
    PLAN_FULL
  }

  private static final int BOUNDS_KEPT = 8;

  private final DaemonClock clock;
  private final DeferredJobs deferred;
  private final PlanBounds bounds;
  private final BackfillWindow window;
  private final FreeCapacityProfile capacity;
  private final WantedNodes wanted;

  // What earlier scans of this cycle found. It holds for entries of the same partition that end by
  // the same horizon or sooner, because reservations and starts only take capacity away.
  private @Nullable PartitionRecord partition;
  private long horizon;
  private long scannedAt;

  /** No deferred entry before this number conflicts. */
  private int cleared;

  // A job of at least lengths[i] finds at most cpus[i] CPUs by the horizon.
  private final long[] lengths = new long[BOUNDS_KEPT];
  private final long[] cpus = new long[BOUNDS_KEPT];
  private int boundsFound;

  public ConflictScan(
      DaemonClock clock,
      DeferredJobs deferred,
      PlanBounds bounds,
      BackfillWindow window,
      FreeCapacityProfile capacity,
      WantedNodes wanted) {
    this.wanted = wanted;
    this.clock = clock;
    this.deferred = deferred;
    this.bounds = bounds;
    this.window = window;
    this.capacity = capacity;
  }

  /** Whether the deferred entries are sure not to reach bf_node_space_size. */
  boolean planCannotFill() {
    return bounds.hasRoomFor(deferred.mostReservations());
  }

  Verdict settle(JobQueueEntry entry) {
    long needed = window.roundDown(clock.now() + entry.limit) + window.resolution - 1;
    if (entry.partition != partition || needed > horizon || scannedAt != clock.now()) {
      cleared = 0;
      boundsFound = 0;
    }
    partition = entry.partition;
    horizon = needed;
    scannedAt = clock.now();
    boolean sawAllOpenNodes = true;
    int conflict = deferred.end() - 1;
    // Looking for a conflict costs more than planning an entry, so it is done at growing distances.
    for (int stride = 1; !wanted.isClosedOut(entry); stride++) {
      if (deferred.isEmpty()) {
        return settled(sawAllOpenNodes);
      }
      boolean moved = wanted.lookAt(entry);
      sawAllOpenNodes &= wanted.isAll();
      conflict = moved ? deferred.end() - 1 : conflict;
      conflict = planCannotFill() ? lastConflict(conflict, entry.partition) : conflict;
      if (conflict < 0) {
        return settled(sawAllOpenNodes);
      }
      for (int last = Math.min(conflict, deferred.first() + stride); deferred.first() <= last; ) {
        if (!deferred.planFirst()) {
          return Verdict.PLAN_FULL;
        }
        if (!capacity.mayHold(entry)) {
          return Verdict.NO_ROOM;
        }
      }
      conflict = planCannotFill() ? conflict : deferred.end() - 1;
    }
    return Verdict.NO_ROOM;
  }

  private Verdict settled(boolean sawAllOpenNodes) {
    cleared = sawAllOpenNodes ? deferred.end() : cleared;
    return Verdict.SETTLED;
  }

  @Override
  public void cleared() {
    partition = null;
  }

  @Override
  public void reserved(SparseNodeSet nodes, long from) {}

  /** Returns the number of the last entry up to that one which may conflict, or -1. */
  private int lastConflict(int from, PartitionRecord of) {
    long lastOpen = capacity.lastsUntil(of);
    for (int number = from; number >= Math.max(cleared, deferred.first()); number--) {
      JobQueueEntry other = deferred.waiting(number);
      if (other != null) {
        // Rounding can cut a reservation short.
        long length = other.shortestLimit - window.resolution;
        long latest = Math.min(horizon, lastOpen - length);
        if (latest >= clock.now()
            && wanted.mayGoTo(other.request, length, clock.now(), horizon)
            && mayFind(other.request, length, latest)) {
          return number;
        }
      }
    }
    return -1;
  }

  private boolean mayFind(NormalizedRequest request, long length, long latest) {
    long wanted = request.minCpus();
    for (int i = 0; i < Math.min(boundsFound, BOUNDS_KEPT); i++) {
      if (length >= lengths[i] && wanted > cpus[i]) {
        return false;
      }
    }
    long most = bounds.mostCpus(deferred.runningAtFirst(), request, length, latest);
    if (most < wanted) {
      lengths[boundsFound % BOUNDS_KEPT] = length;
      cpus[boundsFound++ % BOUNDS_KEPT] = most;
    }
    return most >= wanted;
  }
}
