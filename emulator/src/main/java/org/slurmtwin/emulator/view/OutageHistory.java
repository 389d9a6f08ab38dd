package org.slurmtwin.emulator.view;

import static java.util.Comparator.comparingLong;

import com.google.common.collect.EvictingQueue;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.slurmtwin.model.internal.NaturalOrder;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.SimulationListener;
import org.slurmtwin.simulator.event.WorldEvent;
import org.slurmtwin.simulator.world.WorldView;

/** Listens for what slurmdbd keeps beside jobs: nodes' outages, and reservations. */
public final class OutageHistory implements SimulationListener {
  /**
   * A span for which a node was out of service. Times are Unix times.
   *
   * @param state such as {@code DOWN*} or {@code DRAIN}
   * @param end 0 while it lasts
   */
  public record Outage(String node, String state, String reason, long start, long end) {}

  private final WorldView world;
  private final long epoch;
  private final boolean hasDatabase;
  private final Collection<Outage> past = EvictingQueue.create(JobHistory.MOST_RUNS);
  private final Map<String, Outage> open = new HashMap<>();
  private final Set<String> unexplained = new HashSet<>();
  private final Map<List<Object>, ReservationView> reservations = new LinkedHashMap<>();

  /** When a command last may have changed the reservations; -1 once that has been looked at. */
  private long changedAt = -1;

  /** How many reservations the controller had when they were last read. */
  private int standing;

  OutageHistory(WorldView world, long epoch, boolean hasDatabase) {
    this.hasDatabase = hasDatabase;
    this.world = world;
    this.epoch = epoch;
  }

  @Override
  public boolean wantsNodeStates() {
    return hasDatabase;
  }

  @Override
  public void on(Event event) {
    // The first daemon is still being built during the events of second 0.
    if (event instanceof WorldEvent.Acted || (event.time() > 0 && event.time() > changedAt)) {
      catchUp();
    } else if (changedAt >= 0 && world.records().reservations().size() != standing) {
      readReservations(); // a short one may be gone before the next second that has an event
    }
    if (event instanceof WorldEvent.Acted it && it.what().matches("(?is)scontrol.*res.*")) {
      changedAt = event.time();
    } else if (event instanceof Event.NodeChanged it) {
      change(it.node(), outageState(it.state()), epoch + it.time());
    }
  }

  /** Empty for a node in service. */
  private static String outageState(String flags) {
    String word =
        flags.startsWith("down")
            ? "DOWN"
            : flags.contains("+drain") ? "DRAIN" : flags.contains("+fail") ? "FAIL" : "";
    return word.equals("DOWN") && flags.contains("+not_responding") ? "DOWN*" : word;
  }

  private void change(String node, String state, long time) {
    Outage last = open.get(node);
    if (last != null && !last.state.equals(state)) {
      past.add(new Outage(node, last.state, last.reason, last.start, time));
      open.remove(node);
    }
    if (!state.isEmpty() && open.putIfAbsent(node, new Outage(node, state, "", time, 0)) == null) {
      unexplained.add(node);
    }
  }

  /** Events tell of neither reasons nor reservations, so those are read from the records. */
  private void catchUp() {
    for (String node : unexplained) {
      NodeStates nodes = world.records().nodes();
      int index = nodes.table.indexOf(node);
      open.computeIfPresent(
          node,
          (same, it) ->
              new Outage(node, it.state, index < 0 ? "" : nodes.reason(index), it.start, 0));
    }
    unexplained.clear();
    if (changedAt >= 0) {
      readReservations();
    }
  }

  private void readReservations() {
    long time = epoch + changedAt;
    changedAt = -1;
    standing = world.records().reservations().size();
    reservations.values().removeIf(it -> it.start() > time);
    reservations.replaceAll((key, it) -> it.until(Math.min(it.end(), time)));
    ReservationView.all(world.records(), epoch)
        .forEach(it -> reservations.put(List.of(it.name(), it.start()), it));
  }

  /** In the order of their starts, and then of their nodes. */
  public List<Outage> outages() {
    catchUp();
    return Stream.concat(past.stream(), open.values().stream())
        .sorted(comparingLong(Outage::start).thenComparing(Outage::node, NaturalOrder.INSTANCE))
        .toList();
  }

  /** Also those that have ended, or were deleted after they began. */
  public List<ReservationView> reservations() {
    catchUp();
    return List.copyOf(reservations.values());
  }
}
