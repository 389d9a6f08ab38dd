package org.slurmtwin.simulator.tally;

import com.google.common.base.Splitter;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Node;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;

/**
 * What maintenance windows cost: the node-hours that they take, and how long the queue needs to
 * recover. Nodes are lost before a window too, since no job starts that might run into it.
 */
public final class MaintenanceTally implements Tally {
  /** A reservation of these nodes, or of all if there are none, from one second to another. */
  public record Window(Hostlist nodes, long start, long end) {}

  /** A sum that changes at whole seconds. */
  private static final class Level {
    final NavigableMap<Long, Long> changes = new TreeMap<>();

    void add(long from, long to, long amount) {
      if (from < to && amount > 0) {
        changes.merge(from, amount, Long::sum);
        changes.merge(to, -amount, Long::sum);
      }
    }
  }

  /** All levels are in CPUs, and concern the window's nodes and the partitions that have them. */
  private static final class Cost {
    final Window window;
    final Set<String> nodes = new HashSet<>();
    final Set<String> partitions = new HashSet<>();
    final Level busy = new Level();
    final Level waiting = new Level();

    /** Of the waiting jobs, those whose time limit reaches into the window. */
    final Level heldBack = new Level();

    long cpus;
    double usualCpuSeconds;

    Cost(Window window, Cluster cluster) {
      this.window = window;
      Set<String> named = Set.copyOf(window.nodes().names());
      for (Node node : cluster.nodes()) {
        if (named.isEmpty() || named.contains(node.name())) {
          nodes.add(node.name());
          cpus += node.spec().geometry().cpus();
        }
      }
      cluster.partitions().stream()
          .filter(partition -> partition.nodes().names().stream().anyMatch(nodes::contains))
          .forEach(partition -> partitions.add(partition.name()));
    }

    void add(JobRun run, long now) {
      if (run.started() && run.start() < window.start()) {
        List<String> held = run.share().nodes().names();
        long used =
            IntStream.range(0, held.size())
                .filter(k -> nodes.contains(held.get(k)))
                .mapToLong(k -> run.share().cpus(k))
                .sum();
        busy.add(run.start(), now, used);
      }
      if (run.eligible() != JobRun.NEVER
          && Splitter.on(',').splitToStream(run.partition()).anyMatch(partitions::contains)) {
        long from = Math.max(0, run.eligible());
        long to = run.started() ? run.start() : now;
        long asked = Math.max(run.share().cpus(), run.job().request().resources().cpusAsked());
        long reaches = Math.max(from, window.start() - run.limit());
        waiting.add(from, to, asked);
        heldBack.add(reaches, Math.min(to, window.start()), asked);
        usualCpuSeconds += (double) asked * Math.max(0, Math.min(to, reaches) - from);
      }
    }

    /** The CPUs that stood idle before the window, as far as the jobs held back could use them. */
    double drainNodeHours() {
      var times = new TreeSet<>(busy.changes.keySet());
      times.addAll(heldBack.changes.keySet());
      double cpuSeconds = 0;
      long used = 0;
      long wanted = 0;
      long last = 0;
      for (long time : times) {
        cpuSeconds += (double) Math.min(Math.max(0, cpus - used), wanted) * (time - last);
        used += busy.changes.getOrDefault(time, 0L);
        wanted += heldBack.changes.getOrDefault(time, 0L);
        last = time;
      }
      return cpuSeconds / Math.max(1, cpus) * nodes.size() / 3600;
    }

    /** From the window's end until no more CPUs are waited for than on average before it. */
    long recovery() {
      double usual = usualCpuSeconds / Math.max(1, window.start());
      long level =
          waiting.changes.headMap(window.end(), true).values().stream()
              .mapToLong(Long::longValue)
              .sum();
      long recovered = window.end();
      for (Map.Entry<Long, Long> change : waiting.changes.tailMap(window.end(), false).entrySet()) {
        if (level <= usual) {
          break;
        }
        level += change.getValue();
        recovered = change.getKey();
      }
      return recovered - window.end();
    }
  }

  private final List<Cost> costs;
  private long finished;

  public MaintenanceTally(List<Window> windows, Cluster cluster) {
    costs = windows.stream().map(window -> new Cost(window, cluster)).toList();
  }

  @Override
  public void on(Event event) {
    if (event instanceof Event.JobEnded ended) {
      costs.forEach(cost -> cost.add(ended.run(), ended.time()));
    } else if (event instanceof Event.Finished) {
      finished = event.time();
    }
  }

  @Override
  public void report(Figures figures) {
    double drain = 0;
    double closed = 0;
    long recovery = 0;
    for (Cost cost : costs) {
      drain += cost.drainNodeHours();
      closed +=
          cost.nodes.size()
              * Math.max(0, Math.min(finished, cost.window.end()) - cost.window.start())
              / 3600.0;
      recovery = Math.max(recovery, cost.recovery());
    }
    figures.put("maintenance_node_hours", Figures.rounded(drain + closed, 3));
    figures.put("maintenance_recovery_s", recovery);
    figures.line(
        "Maintenance",
        Figures.plain(drain + closed, 1)
            + " node-hours lost, "
            + Figures.plain(drain, 1)
            + " of them in draining; the queue recovers in "
            + Figures.span((double) recovery));
  }
}
