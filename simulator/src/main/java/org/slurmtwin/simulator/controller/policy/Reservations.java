package org.slurmtwin.simulator.controller.policy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.config.BackfillParameters;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.daemon.StateChanges;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.Reservation;
import org.slurmtwin.simulator.controller.state.StateStore;
import org.slurmtwin.simulator.engine.Agenda;
import org.slurmtwin.topology.placement.cluster.Bits;

/** Keeps jobs off reserved nodes, and reserved jobs on them. */
public final class Reservations implements NodeRule {
  /** A reservation with its nodes and flags ready to hand. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  record Resolved(Reservation reservation, long[] nodes, boolean maintenance, boolean flex) {
    boolean isOwn(JobQueueEntry entry) {
      return reservation.name().equals(entry.reservation);
    }
  }

  private final long resolution;
  private final DaemonClock clock;
  private final Map<String, Reservation> saved;
  private final NodeStates nodes;
  private final StateChanges changes;
  private final List<Resolved> all = new ArrayList<>();

  /** When a job that was asked about will first reach into a reservation if it starts then. */
  private long nextReach = Agenda.NEVER;

  public Reservations(
      BackfillParameters backfill,
      DaemonClock clock,
      StateStore store,
      NodeStates nodes,
      StateChanges changes) {
    resolution = backfill.resolution();
    this.clock = clock;
    this.nodes = nodes;
    this.changes = changes;
    saved = store.reservations;
  }

  /** Takes in a change of the saved reservations. */
  void reload() {
    all.clear();
    for (Reservation one : saved.values()) {
      all.add(
          new Resolved(one, nodes.setOf(one.nodes()), one.hasFlag("maint"), one.hasFlag("flex")));
    }
    changes.clusterChanged();
  }

  List<Resolved> all() {
    return all;
  }

  @Override
  public @Nullable String refuses(JobRecord job, int newTasks) {
    if (job.options.reservation().isEmpty()) {
      return null;
    }
    Reservation own = saved.get(job.options.reservation());
    if (own == null) {
      return "Requested reservation is invalid";
    }
    return own.admits(job) || job.job.history() != null || job.job.user().equals("root")
        ? null
        : "Access denied to requested reservation";
  }

  @Override
  public long earliestStart(JobQueueEntry entry, long from, long length) {
    for (int i = 0; i < all.size(); i++) {
      Resolved other = all.get(i);
      if (other.maintenance
          && overlaps(other, from, length)
          && !other.isOwn(entry)
          && Bits.containsAll(other.nodes, entry.partition.members)) {
        return earliestStart(entry, other.reservation.end(), length);
      }
    }
    return from;
  }

  @Override
  public long narrow(JobQueueEntry entry, long start, long length, long[] candidates) {
    long firstEnd = Agenda.NEVER;
    boolean inside = !entry.reservation.isEmpty();
    for (int i = 0; i < all.size(); i++) {
      Resolved other = all.get(i);
      if (inside && other.isOwn(entry)) {
        if (start >= other.reservation.end()) {
          Arrays.fill(candidates, 0);
        } else if (!other.flex) {
          Bits.retainAll(candidates, other.nodes);
        }
      } else if ((!inside || other.maintenance)
          && overlaps(other, start, length)
          && Bits.overlap(candidates, other.nodes)) {
        Bits.removeAll(candidates, other.nodes);
        firstEnd = Math.min(firstEnd, other.reservation.end());
      }
    }
    // Slurm tries again one second after the first edge of the plan that lies past the end.
    return firstEnd == Agenda.NEVER
        ? firstEnd
        : Agenda.onGrid(firstEnd + 1, -clock.epoch(), resolution) + 1;
  }

  @Override
  public long longestLimit(JobQueueEntry entry, long[] chosen) {
    long limit = entry.limit;
    for (Resolved other : all) {
      long ahead = other.reservation.start() - clock.now();
      if (ahead > 0 && !other.isOwn(entry) && Bits.overlap(chosen, other.nodes)) {
        limit = Math.min(limit, ahead / 60 * 60);
      }
    }
    return limit;
  }

  @Override
  public boolean isIdle() {
    return all.isEmpty();
  }

  @Override
  public long nextChange(long now) {
    long first = nextReach > now ? nextReach : Agenda.NEVER;
    for (int i = 0; i < all.size(); i++) {
      first = Math.min(first, all.get(i).reservation.end());
    }
    return first;
  }

  @Override
  public boolean onlyRestricts(JobQueueEntry entry) {
    return true;
  }

  @Override
  public @Nullable Object holdKey(JobQueueEntry entry) {
    return null;
  }

  private boolean overlaps(Resolved other, long from, long length) {
    long reach = other.reservation.start() - length + 1;
    long now = clock.now();
    if (from == now && reach > now) {
      nextReach = nextReach > now ? Math.min(nextReach, reach) : reach;
    }
    return other.reservation.overlaps(from, from + length);
  }
}
