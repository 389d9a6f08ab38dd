package org.slurmtwin.simulator.history.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Resources;

/** The nodes of some partitions, and how many of them recorded jobs held at once. */
final class NodePool {
  /** A shorter peak may be an overlap of rounded times. */
  private static final long SHORTEST_PEAK = 3600;

  final Set<String> nodes;
  final List<Partition> partitions = new ArrayList<>();
  long longWaits;

  /** Every node is counted as the largest, so the peak in nodes is never overstated. */
  private final long nodeCpus;

  private final NavigableMap<Long, Long> comingChanges = new TreeMap<>();
  private final NavigableMap<Long, Long> secondsByNodes = new TreeMap<>();
  private long now;
  private long cpus;
  private boolean hasSharingJobs;

  NodePool(Set<String> nodes, Map<String, Node> all) {
    this.nodes = nodes;
    nodeCpus =
        nodes.stream()
            .mapToLong(name -> requireNonNull(all.get(name)).spec().geometry().cpus())
            .max()
            .orElse(1);
  }

  String name() {
    return partitions.stream().map(Partition::name).collect(joining(","));
  }

  /** Jobs come in order of submission, so none can start before this one's. */
  void add(Job job, long start, boolean waitedLong) {
    advanceTo(Math.min(job.submit(), start));
    Resources asked = job.request().resources();
    long whole = Math.max(1, asked.minNodes()) * nodeCpus;
    long held =
        asked.exclusive() == Resources.Exclusive.NODE
            ? Math.max(whole, asked.cpusAsked())
            : asked.cpusAsked();
    hasSharingJobs |= held < whole || held % nodeCpus != 0;
    longWaits += waitedLong ? 1 : 0;
    comingChanges.merge(start, held, Long::sum);
    comingChanges.merge(start + job.runtime(), -held, Long::sum);
  }

  private void advanceTo(long second) {
    while (!comingChanges.isEmpty() && comingChanges.firstKey() < second) {
      Map.Entry<Long, Long> change = comingChanges.pollFirstEntry();
      if (cpus > 0) {
        secondsByNodes.merge((cpus + nodeCpus - 1) / nodeCpus, change.getKey() - now, Long::sum);
      }
      now = change.getKey();
      cpus += change.getValue();
    }
  }

  /** The most nodes that were held for an hour in all. */
  long peak() {
    advanceTo(Long.MAX_VALUE);
    long seconds = 0;
    for (Map.Entry<Long, Long> level : secondsByNodes.descendingMap().entrySet()) {
      seconds += level.getValue();
      if (seconds >= SHORTEST_PEAK) {
        return level.getKey();
      }
    }
    return 0;
  }

  /** Jobs that share nodes may fill their memory and leave CPUs free, which proves nothing. */
  boolean hasWholeNodeJobs() {
    return !hasSharingJobs;
  }

  /** Whether jobs can hold more CPUs than there are. */
  boolean oversubscribes(Cluster cluster) {
    return Ascii.toUpperCase(cluster.settings().text("PreemptMode", "")).contains("GANG")
        || cluster.partitions().stream()
            .filter(partition -> partition.nodes().names().stream().anyMatch(nodes::contains))
            .anyMatch(
                partition ->
                    partition.settings().text("OverSubscribe", "NO").matches("(?i)(YES|FORCE).*"));
  }
}
