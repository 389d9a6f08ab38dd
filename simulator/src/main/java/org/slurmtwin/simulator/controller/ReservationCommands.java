package org.slurmtwin.simulator.controller;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Settings;
import org.slurmtwin.topology.placement.cluster.Bits;

/** scontrol's create, update and delete of reservations. Each returns Slurm's refusal, if any. */
final class ReservationCommands {
  private static final String INVALID = "Requested reservation is invalid";
  private static final String BUSY = "Requested nodes are busy";
  private static final Set<String> MODELLED_FLAGS =
      Set.of(
          "maint",
          "ignore_jobs",
          "overlap",
          "flex",
          "hourly",
          "daily",
          "weekly",
          "spec_nodes",
          "all_nodes",
          "part_nodes",
          "static_alloc");

  private final Context context;
  private final Daemon daemon;
  private final Map<String, Reservation> saved;

  ReservationCommands(Context context, Daemon daemon) {
    this.context = context;
    this.daemon = daemon;
    saved = context.store().reservations;
  }

  @Nullable String create(Settings settings) {
    String name =
        settings.text(
            "ReservationName",
            settings.text("Users", settings.text("Accounts", "")).split(",", 2)[0]
                + "_"
                + (saved.size() + 1));
    if (saved.containsKey(name)) {
      return "Duplicate reservation name";
    }
    long start = context.moment(settings.text("StartTime", "now"));
    return put(new Reservation(name, start, end(settings, start, 0), Hostlist.EMPTY, settings));
  }

  @Nullable String update(String name, Settings changes) {
    Reservation old = saved.get(name);
    if (old == null) {
      return INVALID;
    }
    var merged = new TreeMap<>(old.settings().values());
    merged.putAll(changes.values());
    long start = changes.get("StartTime").map(context::moment).orElse(old.start());
    Hostlist nodes = changes.has("Nodes") || changes.has("NodeCnt") ? Hostlist.EMPTY : old.nodes();
    return put(
        new Reservation(
            name,
            start,
            end(changes, start, old.end() - old.start()),
            nodes,
            new Settings(merged)));
  }

  @Nullable String delete(String name) {
    if (daemon.running.list().stream().anyMatch(job -> job.task.terms.reservation().equals(name))) {
      return "Requested reservation is in use";
    }
    if (saved.remove(name) == null) {
      return INVALID;
    }
    changed(name);
    return null;
  }

  private long end(Settings settings, long start, long usualLength) {
    long length =
        settings
            .time("Duration")
            .map(time -> Math.min(time.roundedUpToMinutes().seconds(), PartitionState.UNLIMITED))
            .orElse(usualLength);
    return settings.get("EndTime").map(context::moment).orElse(start + length);
  }

  private @Nullable String put(Reservation asked) {
    if (asked.end() <= Math.max(asked.start(), context.now())) {
      return "Invalid time specified";
    }
    Settings settings = asked.settings();
    String listed = settings.text("Nodes", "ALL");
    Optional<Partition> partition =
        settings.get("PartitionName").flatMap(context.cluster()::partition);
    Hostlist wanted =
        !asked.nodes().isEmpty()
            ? asked.nodes()
            : !listed.equalsIgnoreCase("ALL")
                ? Hostlist.parse(listed)
                : partition
                    .map(Partition::nodes)
                    .orElseGet(
                        () ->
                            Hostlist.of(
                                context.cluster().nodes().stream().map(Node::name).toList()));
    long[] nodes = daemon.nodes.maskOf(wanted);
    if (Bits.count(nodes) < wanted.distinct().size()
        || (settings.has("PartitionName") && partition.isEmpty())) {
      return settings.has("PartitionName") && partition.isEmpty()
          ? "Invalid partition name specified"
          : "Invalid node name specified";
    }
    long count = settings.number("NodeCnt", Bits.count(nodes));
    removeReserved(asked, nodes);
    if (Bits.count(nodes) < count) {
      return settings.has("NodeCnt")
          ? BUSY
          : "Requested reservation overlaps with another reservation";
    }
    List<String> names = pick(asked, nodes, count);
    if (names.size() < count) {
      return BUSY;
    }
    settings.options("Flags").values().keySet().stream()
        .filter(flag -> !MODELLED_FLAGS.contains(flag.toLowerCase(Locale.ROOT)))
        .forEach(flag -> context.feed().notModelled("reservation flag " + flag));
    saved.put(
        asked.name(),
        new Reservation(asked.name(), asked.start(), asked.end(), Hostlist.of(names), settings));
    changed(asked.name());
    return null;
  }

  private void removeReserved(Reservation asked, long[] nodes) {
    for (Reservation other : saved.values()) {
      boolean mayOverlap =
          Stream.of(asked, other).anyMatch(one -> one.hasFlag("maint") || one.hasFlag("overlap"));
      if (!mayOverlap
          && !other.name().equals(asked.name())
          && other.overlaps(asked.start(), asked.end())) {
        Bits.removeAll(nodes, daemon.nodes.maskOf(other.nodes()));
      }
    }
  }

  /** Nodes that will be free come first; the others only with IGNORE_JOBS. */
  private List<String> pick(Reservation asked, long[] nodes, long count) {
    long[] busy = context.noNodes();
    for (Holding job : daemon.running.list()) {
      if (job.end > asked.start() && !job.task.terms.reservation().equals(asked.name())) {
        for (int k = 0; k < job.allocation.size(); k++) {
          Bits.add(busy, job.allocation.node(k));
        }
      }
    }
    return IntStream.range(0, context.table().size())
        .filter(
            node ->
                Bits.has(nodes, node)
                    && (asked.hasFlag("ignore_jobs")
                        || asked.hasFlag("maint")
                        || !Bits.has(busy, node)))
        .boxed()
        .sorted(Comparator.comparing(node -> Bits.has(busy, node)))
        .limit(count)
        .sorted()
        .map(context.table()::name)
        .toList();
  }

  private void changed(String name) {
    context.store().jobs.all().stream()
        .filter(task -> task.terms.reservation().equals(name))
        .forEach(daemon.queue::review);
    daemon.reservations.reload();
    context.changes().requestPass();
  }
}
