package org.slurmtwin.simulator.controller.admin;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Settings;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.daemon.SchedulerWakeups;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.controller.policy.LicensePool;
import org.slurmtwin.simulator.controller.policy.ReservationCheck;
import org.slurmtwin.simulator.controller.state.PartitionRecord;
import org.slurmtwin.simulator.controller.state.Reservation;
import org.slurmtwin.simulator.controller.state.RunningJob;
import org.slurmtwin.simulator.controller.state.RunningJobs;
import org.slurmtwin.simulator.controller.state.StateStore;
import org.slurmtwin.simulator.engine.EventBus;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.CoreReservation;

/** scontrol's create, update and delete of reservations. */
public final class ReservationCommands {
  private static final String INVALID = "Requested reservation is invalid";
  private static final String BUSY = "Requested nodes are busy";
  private static final Settings MODELLED_FLAGS =
      Settings.ofOptions(
          "maint,ignore_jobs,overlap,flex,hourly,daily,weekly,spec_nodes,all_nodes,part_nodes,static_alloc,magnetic,any_nodes,license_only");

  private final DaemonClock clock;
  private final EventBus bus;
  private final Map<String, Reservation> saved;
  private final NodeStates nodes;
  private final RunningJobs running;
  private final ReservationCheck reservations;
  private final ReservationPlacement placement;
  private final LicensePool licenses;
  private final SchedulerWakeups wakeups;

  public ReservationCommands(
      DaemonClock clock,
      EventBus bus,
      StateStore store,
      NodeStates nodes,
      RunningJobs running,
      ReservationCheck reservations,
      ReservationPlacement placement,
      LicensePool licenses,
      SchedulerWakeups wakeups) {
    this.clock = clock;
    this.bus = bus;
    this.nodes = nodes;
    this.running = running;
    this.reservations = reservations;
    this.placement = placement;
    this.licenses = licenses;
    this.wakeups = wakeups;
    saved = store.reservations;
  }

  @Nullable String create(Settings settings) {
    String firstOwner = settings.text("Users", settings.text("Accounts", "")).split(",", 2)[0];
    String name = settings.text("ReservationName", firstOwner + "_" + (saved.size() + 1));
    if (saved.containsKey(name)) {
      return "Duplicate reservation name";
    }
    long start = time(settings.text("StartTime", "now"));
    return put(
        new Reservation(name, start, end(settings, start, 0), Hostlist.EMPTY, Map.of(), settings));
  }

  @Nullable String update(String name, Settings changes) {
    Reservation old = saved.get(name);
    if (old == null) {
      return INVALID;
    }
    var merged = new TreeMap<>(old.settings().values());
    merged.putAll(changes.values());
    long start = changes.get("StartTime").map(this::time).orElse(old.start());
    long end = end(changes, start, old.end() - old.start());
    boolean resized = changes.has("Nodes") || changes.has("NodeCnt") || isPlaced(changes);
    return put(
        new Reservation(
            name,
            start,
            end,
            resized ? Hostlist.EMPTY : old.nodes(),
            resized ? Map.of() : old.cores(),
            new Settings(merged)));
  }

  @Nullable String delete(String name) {
    if (!reservations.runningIn(name).isEmpty()) {
      return "Requested reservation is in use";
    }
    if (saved.remove(name) == null) {
      return INVALID;
    }
    changed(name);
    return null;
  }

  private long time(String text) {
    return clock.parse(text, clock.now());
  }

  private long end(Settings settings, long start, long usualLength) {
    long length =
        settings
            .time("Duration")
            .map(time -> Math.min(time.roundedUpToMinutes().seconds(), PartitionRecord.UNLIMITED))
            .orElse(usualLength);
    return settings.get("EndTime").map(this::time).orElse(start + length);
  }

  private @Nullable String put(Reservation asked) {
    if (asked.end() <= Math.max(asked.start(), clock.now())) {
      return "Invalid time specified";
    }
    Settings settings = asked.settings();
    Optional<Partition> partition =
        settings.get("PartitionName").flatMap(nodes.table.cluster()::partition);
    if (settings.has("PartitionName") && partition.isEmpty()) {
      return "Invalid partition name specified";
    }
    if (!hasLicensesFor(asked)) {
      return "Invalid license specification";
    }
    boolean placed = isPlaced(settings);
    boolean licensesOnly =
        !placed && Stream.of("Nodes", "NodeCnt", "PartitionName").noneMatch(settings::has);
    if (licensesOnly || (placed && !asked.nodes().isEmpty())) {
      return save(asked);
    }
    if (placed && partition.isEmpty() && !settings.has("Nodes")) {
      partition = nodes.table.cluster().defaultPartition();
    }
    Hostlist wanted = asked.nodes().isEmpty() ? listed(settings, partition) : asked.nodes();
    long[] set = nodes.setOf(wanted);
    if (Bits.count(set) < wanted.distinct().size()) {
      return "Invalid node name specified";
    }
    if (placed) {
      return place(asked, set);
    }
    long count = settings.number("NodeCnt", Bits.count(set));
    rivalsOf(asked).forEach(other -> Bits.removeAll(set, nodes.setOf(other.nodes())));
    if (Bits.count(set) < count) {
      return settings.has("NodeCnt")
          ? BUSY
          : "Requested reservation overlaps with another reservation";
    }
    long[] picked = pick(asked, set, count);
    if (Bits.count(picked) < count) {
      return BUSY;
    }
    return save(
        new Reservation(
            asked.name(), asked.start(), asked.end(), nodes.namesOf(picked), Map.of(), settings));
  }

  private static boolean isPlaced(Settings settings) {
    return ReservationPlacement.asksForCores(settings)
        || ReservationPlacement.asksForGpus(settings);
  }

  /** Gives a reservation of cores or GPUs its share of these nodes. */
  private @Nullable String place(Reservation asked, long[] set) {
    List<CoreReservation> beside = new ArrayList<>();
    for (Reservation other : rivalsOf(asked)) {
      CoreReservation cores = other.coresIn(nodes.table);
      if (cores == null) {
        Bits.removeAll(set, nodes.setOf(other.nodes()));
      } else {
        beside.add(cores);
      }
    }
    Map<String, Integer> cores = placement.choose(asked, set, beside);
    if (cores.isEmpty()) {
      return BUSY;
    }
    boolean gpus = ReservationPlacement.asksForGpus(asked.settings());
    if (gpus) {
      bus.notModelled("a reservation of GPUs: it takes their whole nodes");
    }
    return save(
        new Reservation(
            asked.name(),
            asked.start(),
            asked.end(),
            Hostlist.of(List.copyOf(cores.keySet())),
            gpus ? Map.of() : cores,
            asked.settings()));
  }

  private boolean hasLicensesFor(Reservation asked) {
    Map<String, Integer> wanted = new HashMap<>(asked.licenses());
    for (Reservation other : saved.values()) {
      if (isBeside(other, asked)) {
        other
            .licenses()
            .forEach((name, count) -> wanted.computeIfPresent(name, (same, sum) -> sum + count));
      }
    }
    return wanted.entrySet().stream()
        .allMatch(one -> one.getValue() <= licenses.configured(one.getKey()));
  }

  private @Nullable String save(Reservation reservation) {
    reservation.settings().options("Flags").values().keySet().stream()
        .filter(flag -> !MODELLED_FLAGS.has(flag))
        .forEach(flag -> bus.notModelled("reservation flag " + flag));
    if (licenses.isPlannedByBackfill() && !reservation.licenses().isEmpty()) {
      bus.notModelled("reserved licences in the plan of bf_licenses: they count only at a start");
    }
    saved.put(reservation.name(), reservation);
    changed(reservation.name());
    return null;
  }

  private Hostlist listed(Settings settings, Optional<Partition> partition) {
    String listed = settings.text("Nodes", "ALL");
    return listed.equalsIgnoreCase("ALL")
        ? partition.map(Partition::nodes).orElseGet(() -> nodes.namesOf(nodes.table.existing()))
        : Hostlist.parse(listed);
  }

  /** The reservations with which it may share no node or core. */
  private List<Reservation> rivalsOf(Reservation asked) {
    return saved.values().stream()
        .filter(other -> isBeside(other, asked))
        .filter(
            other ->
                Stream.of(asked, other)
                    .noneMatch(one -> one.hasFlag("maint") || one.hasFlag("overlap")))
        .toList();
  }

  private static boolean isBeside(Reservation other, Reservation asked) {
    return !other.name().equals(asked.name()) && other.overlaps(asked.start(), asked.end());
  }

  /** Nodes that will be free come first; the others only with IGNORE_JOBS or MAINT. */
  private long[] pick(Reservation asked, long[] set, long count) {
    long[] busy = nodes.emptySet();
    for (RunningJob one : running.byEnd.toList()) {
      if (one.end > asked.start() && !one.job.status.reservation.equals(asked.name())) {
        Arrays.stream(one.allocation.nodes()).forEach(node -> Bits.add(busy, node));
      }
    }
    boolean ignoresJobs = asked.hasFlag("ignore_jobs") || asked.hasFlag("maint");
    long[] picked = nodes.emptySet();
    Arrays.stream(Bits.toArray(set))
        .filter(node -> ignoresJobs || !Bits.has(busy, node))
        .boxed()
        .sorted(Comparator.comparing(node -> Bits.has(busy, node)))
        .limit(count)
        .forEach(node -> Bits.add(picked, node));
    return picked;
  }

  private void changed(String name) {
    reservations.changed(name);
    wakeups.requestPass();
  }
}
