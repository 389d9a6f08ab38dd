package org.slurmtwin.model;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A cluster as Jackson writes it, with a hostlist for each run of equal nodes, as in slurm.conf.
 */
record ClusterJson(
    String name,
    SlurmVersion version,
    Settings settings,
    List<String> controllers,
    List<Nodes> nodes,
    List<NodeSet> nodeSets,
    List<Partition> partitions,
    List<Topology> topologies) {
  /** A short hostlist can stand for millions of nodes, each of which takes memory. */
  private static final int MOST_NODES = 1 << 20;

  record Nodes(Hostlist names, NodeSpec spec) {}

  static ClusterJson of(Cluster cluster) {
    List<Node> all = cluster.nodes();
    List<Nodes> runs = new ArrayList<>();
    for (int from = 0, to = 1; from < all.size(); from = to++) {
      NodeSpec spec = all.get(from).spec();
      while (to < all.size() && all.get(to).spec().equals(spec)) {
        to++;
      }
      runs.add(new Nodes(Hostlist.of(Lists.transform(all.subList(from, to), Node::name)), spec));
    }
    return new ClusterJson(
        cluster.name(),
        cluster.version(),
        cluster.settings(),
        cluster.controllers(),
        runs,
        cluster.nodeSets(),
        cluster.partitions(),
        cluster.topologies());
  }

  Cluster cluster() {
    checkArgument(
        nodes.stream().mapToLong(run -> run.names.size()).sum() <= MOST_NODES,
        "a cluster has at most 1,048,576 nodes");
    // Equal nodes share one spec, which placement relies on for its speed.
    Map<NodeSpec, NodeSpec> specs = new HashMap<>();
    List<Node> all = new ArrayList<>();
    for (Nodes run : nodes) {
      NodeSpec spec = specs.computeIfAbsent(run.spec, first -> first);
      run.names.names().forEach(node -> all.add(new Node(node, spec)));
    }
    return new Cluster(name, version, settings, controllers, all, nodeSets, partitions, topologies);
  }
}
