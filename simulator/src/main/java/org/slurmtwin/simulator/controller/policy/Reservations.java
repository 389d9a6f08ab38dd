package org.slurmtwin.simulator.controller.policy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.config.BackfillParameters;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.daemon.StateChanges;
import org.slurmtwin.simulator.controller.node.NodeSelection;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.controller.reason.JobReason;
import org.slurmtwin.simulator.controller.reason.PendingReason;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.Reservation;
import org.slurmtwin.simulator.controller.state.StateStore;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.CoreReservation;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.request.NormalizedRequest;

/** Keeps jobs off reserved nodes and cores, and reserved jobs on them. */
public final class Reservations implements NodeRule {
  private final long resolution;
  private final DaemonClock clock;
  private final Map<String, Reservation> saved;
  private final NodeStates nodes;
  private final NodeSelection selection;
  private final StateChanges changes;
  private final List<ResolvedReservation> all = new ArrayList<>();

  private boolean anyIsMagnetic;
  private boolean anyHasCores;
  private boolean anyHasLicenses;
  private @Nullable NodeLoad noLoad;

  /** When an answer that was given for a start now will first be another. */
  private long nextReach = EventQueue.NEVER;

  public Reservations(
      BackfillParameters backfill,
      DaemonClock clock,
      StateStore store,
      NodeStates nodes,
      NodeSelection selection,
      StateChanges changes) {
    resolution = backfill.resolution();
    this.clock = clock;
    this.nodes = nodes;
    this.selection = selection;
    this.changes = changes;
    saved = store.reservations;
  }

  /** Takes in a change of the saved reservations. Returns whether jobs need new entries. */
  boolean reload() {
    boolean shaped = all.stream().anyMatch(ResolvedReservation::shapesEntries);
    all.clear();
    for (Reservation one : saved.values()) {
      all.add(new ResolvedReservation(one, nodes));
    }
    anyIsMagnetic = all.stream().anyMatch(one -> one.magnetic);
    anyHasCores = all.stream().anyMatch(one -> one.cores != null);
    anyHasLicenses = all.stream().anyMatch(one -> !one.licenses.isEmpty());
    changes.onRuleChange.fire();
    changes.clusterChanged();
    return shaped || all.stream().anyMatch(ResolvedReservation::shapesEntries);
  }

  /** The magnetic reservations that admit a job which names none, and are big enough for it. */
  public List<String> attracting(JobRecord job, NormalizedRequest request) {
    if (!anyIsMagnetic || !job.options.reservation().isEmpty() || !job.components.isEmpty()) {
      return List.of();
    }
    return all.stream()
        .filter(
            one ->
                one.magnetic
                    && one.reservation.admits(job)
                    && (one.anyNodes || fitsWhenEmpty(one, request)))
        .map(one -> one.reservation)
        .sorted(Comparator.comparingLong(Reservation::start))
        .map(Reservation::name)
        .toList();
  }

  /** The request, bound to the cores of that reservation if it is one of cores. */
  public NormalizedRequest within(String name, NormalizedRequest request) {
    ResolvedReservation own = anyHasCores ? named(name) : null;
    return own == null || own.cores == null || own.anyNodes ? request : request.within(own.cores);
  }

  boolean anyHasLicenses() {
    return anyHasLicenses;
  }

  /**
   * How many are set aside for others at some time in which the entry would run, if it started now.
   */
  int licensesKeptFrom(JobQueueEntry entry, String license) {
    int kept = 0;
    for (int i = 0; anyHasLicenses && i < all.size(); i++) {
      ResolvedReservation other = all.get(i);
      if (!other.isOwn(entry) && overlaps(other, clock.now(), entry.shortestLimit)) {
        kept += other.licenses.getOrDefault(license, 0);
      }
    }
    return kept;
  }

  List<ResolvedReservation> all() {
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
      ResolvedReservation other = all.get(i);
      if (other.maintenance
          && overlaps(other, from, length)
          && !other.isOwn(entry)
          && Bits.containsAll(other.nodes, entry.partition.members)) {
        return earliestStart(entry, other.reservation.end(), length);
      }
    }
    return from;
  }

  /** A job is drawn in only if its whole limit fits before the reservation's end. */
  @Override
  public @Nullable JobReason holds(JobQueueEntry entry) {
    ResolvedReservation own = entry.isMagnetic() ? named(entry.reservation) : null;
    if (own == null || own.flex) {
      return null;
    }
    long tooLate = own.reservation.end() - entry.shortestLimit + 1;
    expectChangeAt(tooLate);
    expectChangeAt(own.reservation.start());
    return clock.now() >= tooLate ? PendingReason.RESERVATION : null;
  }

  /** Also sets the entry's request to leave alone the cores that are reserved during that span. */
  @Override
  public long narrow(JobQueueEntry entry, long start, long length, long[] candidates) {
    long firstEnd = EventQueue.NEVER;
    ResolvedReservation own = entry.reservation.isEmpty() ? null : named(entry.reservation);
    if (own != null
        && (start >= own.reservation.end() || (!own.flex && start < own.reservation.start()))) {
      Arrays.fill(candidates, 0);
    } else if (own != null && !own.anyNodes) {
      Bits.retainAll(candidates, own.nodes);
    }
    List<CoreReservation> avoided = anyHasCores ? new ArrayList<>() : List.of();
    for (int i = 0; i < all.size(); i++) {
      ResolvedReservation other = all.get(i);
      if (other != own
          && (own == null || own.anyNodes || other.maintenance)
          && overlaps(other, start, length)
          && Bits.overlap(candidates, other.nodes)) {
        if (other.cores == null || entry.request.wholeNodes()) {
          Bits.removeAll(candidates, other.nodes);
        } else {
          avoided.add(other.cores);
        }
        firstEnd = Math.min(firstEnd, other.reservation.end());
      }
    }
    if (anyHasCores) {
      entry.request = entry.request.avoiding(avoided);
      entry.unshared = entry.unshared == null ? null : entry.unshared.avoiding(avoided);
    }
    // Slurm tries again one second after the first edge of the plan that lies past the end.
    return firstEnd == EventQueue.NEVER
        ? firstEnd
        : EventQueue.onGrid(firstEnd + 1, -clock.epoch(), resolution) + 1;
  }

  @Override
  public boolean closesCores() {
    return anyHasCores;
  }

  @Override
  public long longestLimit(JobQueueEntry entry, long[] chosen) {
    long limit = entry.limit;
    for (ResolvedReservation other : all) {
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
    long first = nextReach > now ? nextReach : EventQueue.NEVER;
    for (int i = 0; i < all.size(); i++) {
      first = Math.min(first, all.get(i).reservation.end());
    }
    return first;
  }

  @Override
  public boolean onlyRestricts(JobQueueEntry entry) {
    return !entry.isMagnetic();
  }

  @Override
  public @Nullable Object holdKey(JobQueueEntry entry) {
    return entry.isMagnetic() ? entry : null;
  }

  private boolean overlaps(ResolvedReservation other, long from, long length) {
    if (from == clock.now()) {
      expectChangeAt(other.reservation.start() - length + 1);
    }
    return other.reservation.overlaps(from, from + length);
  }

  private void expectChangeAt(long time) {
    if (time > clock.now()) {
      nextReach = nextReach > clock.now() ? Math.min(nextReach, time) : time;
    }
  }

  private @Nullable ResolvedReservation named(String name) {
    for (int i = 0; i < all.size(); i++) {
      if (all.get(i).reservation.name().equals(name)) {
        return all.get(i);
      }
    }
    return null;
  }

  private boolean fitsWhenEmpty(ResolvedReservation one, NormalizedRequest request) {
    noLoad = noLoad != null ? noLoad : new NodeLoad(nodes.table);
    return selection.fits(within(one.reservation.name(), request), one.nodes, noLoad);
  }
}
