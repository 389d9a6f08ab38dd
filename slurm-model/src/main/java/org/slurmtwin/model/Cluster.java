package org.slurmtwin.model;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.slurmtwin.model.internal.NaturalOrder;

/**
 * A cluster as slurmctld understands its configuration.
 *
 * @param settings the global keys that are set
 * @param controllers host names, the primary first
 * @param nodes in Slurm's order, which is the natural order of their names
 * @param partitions in the order written
 * @param topologies the cluster's default first; empty for none
 */
public record Cluster(
    String name,
    SlurmVersion version,
    Settings settings,
    List<String> controllers,
    List<Node> nodes,
    List<NodeSet> nodeSets,
    List<Partition> partitions,
    List<Topology> topologies) {

  public Cluster {
    controllers = List.copyOf(controllers);
    nodes = List.copyOf(nodes);
    nodeSets = List.copyOf(nodeSets);
    partitions = List.copyOf(partitions);
    topologies = List.copyOf(topologies);
  }

  /** Returns equal nodes in one partition, {@code main}, shared by core. */
  public static Cluster uniform(String hostlist, NodeSpec spec) {
    Hostlist names = Hostlist.parse(hostlist);
    return new Cluster(
        "cluster",
        SlurmVersion.NEWEST,
        Settings.of(Map.of("SelectType", "select/cons_tres", "SelectTypeParameters", "CR_CORE")),
        List.of("ctl"),
        names.names().stream()
            .sorted(NaturalOrder.INSTANCE)
            .map(name -> new Node(name, spec))
            .toList(),
        List.of(),
        List.of(
            new Partition("main", names, Settings.of(Map.of("Nodes", "ALL", "Default", "YES")))),
        List.of());
  }

  /** Returns a copy with a global key set; the value is spelt as {@link Settings} says. */
  public Cluster with(String key, String value) {
    return new Cluster(
        name,
        version,
        settings.with(key, value),
        controllers,
        nodes,
        nodeSets,
        partitions,
        topologies);
  }

  /** Returns a copy in which the chosen nodes' specs are changed. */
  @Internal
  public Cluster withSpecs(Predicate<Node> chosen, UnaryOperator<NodeSpec> change) {
    // Nodes that shared a spec still do, which keeps a large cluster small.
    var changed = new IdentityHashMap<NodeSpec, NodeSpec>();
    List<Node> all =
        nodes.stream()
            .map(
                node ->
                    chosen.test(node)
                        ? new Node(node.name(), changed.computeIfAbsent(node.spec(), change))
                        : node)
            .toList();
    return new Cluster(name, version, settings, controllers, all, nodeSets, partitions, topologies);
  }

  public Optional<Partition> partition(String name) {
    return partitions.stream().filter(partition -> partition.name().equals(name)).findFirst();
  }

  public Optional<Partition> defaultPartition() {
    return partitions.stream().filter(Partition::isDefault).findFirst();
  }

  public long cpus() {
    return nodes.stream().mapToLong(node -> node.spec().geometry().cpus()).sum();
  }

  public long gpus() {
    long sum = 0;
    for (Node node : nodes) {
      sum += node.spec().gres().isEmpty() ? 0 : node.spec().gpus();
    }
    return sum;
  }
}
