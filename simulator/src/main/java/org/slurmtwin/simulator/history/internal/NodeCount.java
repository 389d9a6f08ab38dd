package org.slurmtwin.simulator.history.internal;

import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.Partition;
import org.slurmtwin.simulator.workload.Workload;

/**
 * Says when recorded jobs show more or fewer nodes than the configuration has. Near full load, a
 * few nodes in a hundred move the mean wait by a quarter.
 */
public final class NodeCount {
  /** An idle node says nothing unless so many jobs waited for over an hour. */
  private static final int ENOUGH_WAITS = 20;

  private static final long LONG_WAIT = 3600;
  private static final String FIX =
      "replay with the slurm.conf of that time, or try --set nodes.GROUP=N";

  private final Cluster cluster;
  private final Map<String, Node> nodes = new HashMap<>();

  /** Partitions with the same nodes are one pool. */
  private final Map<Set<String>, NodePool> pools = new HashMap<>();

  private final Map<String, List<NodePool>> poolsAround = new HashMap<>();
  private final Set<String> nodeLists = new HashSet<>();
  private final Set<String> used = new HashSet<>();
  private boolean allHaveNodeLists = true;

  private NodeCount(Cluster cluster) {
    this.cluster = cluster;
    cluster.nodes().forEach(node -> nodes.put(node.name(), node));
    Map<String, Set<String>> members = new HashMap<>();
    for (Partition partition : cluster.partitions()) {
      Set<String> names = Set.copyOf(partition.nodes().names());
      members.put(partition.name(), names);
      pools.computeIfAbsent(names, key -> new NodePool(key, nodes)).partitions.add(partition);
    }
    members.forEach(
        (name, own) ->
            poolsAround.put(
                name,
                pools.values().stream()
                    .filter(pool -> !own.isEmpty() && pool.nodes.containsAll(own))
                    .toList()));
  }

  /** {@code outOfService} are the nodes whose absence the scenario's events may explain. */
  public static List<Diagnostic> check(Workload jobs, Cluster cluster, Set<String> outOfService) {
    var count = new NodeCount(cluster);
    jobs.forEach(count::add);
    return count.allHaveNodeLists ? count.byName(outOfService) : count.byLoad(outOfService);
  }

  private void add(Job job) {
    Job.History past = job.history();
    if (past == null || !past.started()) {
      return;
    }
    allHaveNodeLists &= !past.nodeList().isEmpty();
    if (nodeLists.add(past.nodeList())) {
      used.addAll(Hostlist.parse(past.nodeList()).names());
    }
    List<String> asked = job.request().partitions();
    String partition =
        asked.isEmpty() ? cluster.defaultPartition().map(Partition::name).orElse("") : asked.get(0);
    boolean waited = past.start() - Math.max(job.submit(), past.eligible()) > LONG_WAIT;
    for (NodePool pool :
        asked.size() > 1 ? List.<NodePool>of() : poolsAround.getOrDefault(partition, List.of())) {
      pool.add(job, past.start(), waited);
    }
  }

  private List<NodePool> sortedPools() {
    return pools.values().stream().sorted(Comparator.comparing(NodePool::name)).toList();
  }

  private List<Diagnostic> byName(Set<String> outOfService) {
    List<Diagnostic> found = new ArrayList<>();
    Set<String> unknown = Sets.difference(used, nodes.keySet());
    if (!unknown.isEmpty() && !cluster.settings().has("MaxNodeCount")) {
      found.add(more("jobs ran on " + listed(unknown) + " that the configuration lacks"));
    }
    Set<String> idle = new TreeSet<>();
    for (NodePool pool : pools.values()) {
      if (pool.longWaits >= ENOUGH_WAITS) {
        idle.addAll(Sets.difference(inService(pool, outOfService), used));
      }
    }
    if (!idle.isEmpty()) {
      found.add(fewer("no job ran on " + listed(idle) + ", though jobs waited for hours"));
    }
    return found;
  }

  private List<Diagnostic> byLoad(Set<String> outOfService) {
    List<Diagnostic> found = new ArrayList<>();
    for (NodePool pool : sortedPools()) {
      long peak = pool.peak();
      String counts = " nodes at once, and the configuration has " + pool.nodes.size();
      // Jobs of a partition that has only some of these nodes may have held them.
      boolean isClosed =
          pools.keySet().stream()
              .allMatch(
                  other ->
                      pool.nodes.containsAll(other)
                          || Sets.intersection(other, pool.nodes).isEmpty());
      if (peak > pool.nodes.size() && !pool.oversubscribes(cluster)) {
        found.add(more("the jobs of " + pool.name() + " held at least " + peak + counts));
      } else if (peak < inService(pool, outOfService).size()
          && isClosed
          && pool.hasWholeNodeJobs()
          && pool.longWaits >= ENOUGH_WAITS) {
        found.add(
            fewer(
                "the jobs of "
                    + pool.name()
                    + " waited for hours, but held at most "
                    + peak
                    + counts));
      }
    }
    return found;
  }

  /** A cloud node is unused until it is needed, or while the cloud has no VM for it. */
  private Set<String> inService(NodePool pool, Set<String> outOfService) {
    return Sets.filter(
        Sets.difference(pool.nodes, outOfService),
        name ->
            Optional.ofNullable(nodes.get(name))
                .map(node -> node.spec().state())
                .filter(
                    state ->
                        state == NodeSpec.InitialState.UNKNOWN
                            || state == NodeSpec.InitialState.IDLE)
                .isPresent());
  }

  private static String listed(Set<String> names) {
    return (names.size() == 1 ? "1 node (" : names.size() + " nodes (")
        + Hostlist.sortedOf(names)
        + ")";
  }

  private static Diagnostic more(String message) {
    return Diagnostic.warning(
        "more-nodes-in-history", null, message + ", so replayed waits may be too long", FIX);
  }

  private static Diagnostic fewer(String message) {
    return Diagnostic.warning(
        "fewer-nodes-in-history",
        null,
        message + ", so replayed waits may be too short",
        "give the outages, or " + FIX);
  }
}
