package org.slurmtwin.simulator.controller;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.engine.Agenda;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.engine.Timer;
import org.slurmtwin.topology.placement.cluster.Bits;

/** Keeps jobs off reserved nodes, and reserved jobs on them. */
final class Reservations {
  private static final int CHECK_PERIOD = 5;

  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Held(Reservation reservation, long[] nodes, boolean maintenance) {}

  private final Context context;
  private final Daemon daemon;
  private final Map<String, Reservation> saved;
  private final List<Held> held = new ArrayList<>();
  private final List<Task> evicted = new ArrayList<>();
  private final Timer timer;
  private long[] reserved;

  Reservations(Context context, Daemon daemon) {
    this.context = context;
    this.daemon = daemon;
    saved = context.store().reservations;
    timer = context.timers().routine(Phase.PING, this::check);
    reserved = context.noNodes();
  }

  boolean isEmpty() {
    return held.isEmpty();
  }

  /** The end of the last one that is known. */
  long lastEnd() {
    return saved.values().stream()
        .filter(one -> one.period() == 0)
        .mapToLong(Reservation::end)
        .max()
        .orElse(0);
  }

  /** Takes in a change of the saved reservations. */
  void reload() {
    held.clear();
    for (Reservation reservation : saved.values()) {
      held.add(
          new Held(
              reservation, daemon.nodes.maskOf(reservation.nodes()), reservation.hasFlag("maint")));
    }
    context.changes().jobChanged();
    markNodes();
    schedule();
  }

  @Nullable String refusal(Task task) {
    if (task.terms.reservation().isEmpty()) {
      return null;
    }
    Reservation own = saved.get(task.terms.reservation());
    if (own == null) {
      return "Requested reservation is invalid";
    }
    return own.admits(task) || task.job.history() != null || task.job.user().equals("root")
        ? null
        : "Access denied to requested reservation";
  }

  /**
   * The first second from {@code from} on at which no maintenance shuts the job's whole partition.
   */
  long afterMaintenance(Entry entry, long from) {
    long start = from;
    for (int i = 0; i < held.size(); i++) {
      Held other = held.get(i);
      if (other.maintenance
          && !isOwn(entry, other)
          && other.reservation.overlaps(start, start + entry.shortestLimit())
          && Bits.containsAll(other.nodes, entry.partition.members)) {
        start = other.reservation.end();
        i = -1;
      }
    }
    return start;
  }

  /**
   * Leaves the nodes that the job may use from then on. Returns the first end among those in its
   * way.
   */
  long narrow(Entry entry, long from, long[] nodes) {
    long firstEnd = Agenda.NEVER;
    boolean inside = !entry.task.terms.reservation().isEmpty();
    for (int i = 0; i < held.size(); i++) {
      Held other = held.get(i);
      if (isOwn(entry, other)) {
        if (from >= other.reservation.end()) {
          Arrays.fill(nodes, 0);
        } else if (!other.reservation.hasFlag("flex")) {
          Bits.retainAll(nodes, other.nodes);
        }
      } else if ((!inside || other.maintenance)
          && other.reservation.overlaps(from, from + entry.shortestLimit())
          && Bits.overlap(nodes, other.nodes)) {
        Bits.removeAll(nodes, other.nodes);
        firstEnd = Math.min(firstEnd, other.reservation.end());
      }
    }
    return firstEnd;
  }

  /** Whether reservations leave the job too few nodes, and no job is on any that they leave. */
  boolean aloneKeepOut(Entry entry) {
    long[] left = entry.demand.eligible().clone();
    boolean narrowed = narrow(entry, context.now(), left) != Agenda.NEVER;
    return narrowed
        && Bits.containsAll(daemon.nodes.load.idle(), left)
        && Bits.containsAll(daemon.nodes.startable, left)
        && !context
            .selector()
            .fits(entry.demand, left, daemon.nodes.load, daemon.starter.ranking());
  }

  /** For {@code --time-min}: the longest limit that the job can have on given nodes. */
  ToLongFunction<long[]> limitBeforeNext(Entry entry) {
    return nodes -> {
      long limit = entry.limit;
      for (Held other : held) {
        if (!isOwn(entry, other)
            && other.reservation.start() > context.now()
            && Bits.overlap(nodes, other.nodes)) {
          limit = Math.min(limit, (other.reservation.start() - context.now()) / 60 * 60);
        }
      }
      return Math.max(limit, entry.shortestLimit());
    };
  }

  /** The jobs that are still running in a reservation that has ended. */
  List<Task> takeEvicted() {
    if (evicted.isEmpty()) {
      return List.of();
    }
    List<Task> running = evicted.stream().filter(task -> task.holding != null).toList();
    evicted.clear();
    return running;
  }

  private static boolean isOwn(Entry entry, Held other) {
    return other.reservation.name().equals(entry.task.terms.reservation());
  }

  private void check() {
    long now = context.now();
    for (Reservation reservation : List.copyOf(saved.values())) {
      if (reservation.end() <= now) {
        expire(reservation);
      }
    }
    markNodes();
    context.changes().nodeStamped();
    schedule();
  }

  private void expire(Reservation reservation) {
    if (!reservation.hasFlag("flex")) {
      daemon.running.list().stream()
          .map(job -> job.task)
          .filter(task -> task.terms.reservation().equals(reservation.name()))
          .forEach(evicted::add);
      daemon.timeLimits.checkFrom(context.now());
    }
    if (reservation.period() > 0) {
      saved.put(reservation.name(), reservation.movedBy(reservation.period()));
    } else {
      saved.remove(reservation.name());
    }
    context.store().jobs.all().stream()
        .filter(task -> task.terms.reservation().equals(reservation.name()))
        .forEach(daemon.queue::review);
    reload();
  }

  private void markNodes() {
    long[] maintained = context.noNodes();
    long[] active = context.noNodes();
    for (Held one : held) {
      if (one.reservation.start() <= context.now()) {
        Bits.addAll(active, one.nodes);
        Bits.addAll(one.maintenance ? maintained : active, one.nodes);
      }
    }
    if (!Bits.containsAll(reserved, active)) {
      context.changes().requestPass();
    }
    Bits.addAll(reserved, active);
    for (int node = Bits.next(reserved, 0); node >= 0; node = Bits.next(reserved, node + 1)) {
      int flags =
          (Bits.has(active, node) ? NodeFlag.RESERVED : 0)
              | (Bits.has(maintained, node) ? NodeFlag.MAINTENANCE : 0);
      daemon.nodes.change(node, flags, NodeFlag.RESERVED | NodeFlag.MAINTENANCE);
    }
    reserved = active;
  }

  private void schedule() {
    long first = saved.values().stream().mapToLong(Reservation::start).min().orElse(Agenda.NEVER);
    timer.at(
        context.cadence().onGrid(Math.max(first, context.timers().next(Phase.PING)), CHECK_PERIOD));
  }
}
