package org.slurmtwin.model;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.base.Splitter;
import java.util.ArrayList;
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

  /**
   * Returns equal nodes in one partition, {@code main}, shared by core, with room for any queue.
   */
  public static Cluster uniform(String hostlist, NodeSpec spec) {
    Hostlist names = Hostlist.parse(hostlist);
    return new Cluster(
        "cluster",
        SlurmVersion.NEWEST,
        Settings.of(
            Map.of(
                "SelectType",
                "select/cons_tres",
                "SelectTypeParameters",
                "CR_CORE",
                "MaxJobCount",
                "4000000")),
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

  /**
   * Returns a copy with a global key set, as {@code simulate --set} does. An empty value gives the
   * default. SuspendTime and the two power time-outs also replace partitions' and nodes' own
   * values, except INFINITE.
   *
   * @throws IllegalArgumentException if Slurm would not take the key or the value, or if every
   *     partition overrides it
   */
  public Cluster with(String key, String value) {
    checkArgument(
        !key.matches(
            "(?i)ClusterName|SlurmctldHost|ControlMachine|BackupController|TopologyPlugin"),
        "%s shapes more of a cluster than its settings; change it with ConfEditor",
        key);
    Settings changed = GlobalKeyRules.find().set(settings, version, key, value);
    // The global PreemptMode also switches preemption on, whatever the partitions say.
    checkArgument(
        partitions.isEmpty()
            || key.equalsIgnoreCase("PreemptMode")
            || partitions.stream().anyMatch(one -> Precedence.overridingKey(one, key).isEmpty()),
        "every partition overrides %s with its own; change theirs with ConfEditor",
        key);
    return Precedence.reachingNodes(withSettings(changed), key);
  }

  /**
   * Returns a copy whose nodes are placed by this topology, in place of its default one. It takes
   * over that one's name, by which partitions may refer to it.
   *
   * @throws IllegalArgumentException if the topology has a node that the cluster lacks
   */
  public Cluster withTopology(Topology topology) {
    Hostlist known = Hostlist.of(nodes.stream().map(Node::name).toList());
    Hostlist unknown = Hostlist.concat(topology.units().values()).minus(known);
    checkArgument(unknown.isEmpty(), "the topology has %s, which the cluster lacks", unknown);
    List<Topology> all =
        new ArrayList<>(
            topologies.isEmpty() ? List.of() : topologies.subList(1, topologies.size()));
    all.add(
        0, topology.named(topologies.isEmpty() ? Topology.DEFAULT_NAME : topologies.get(0).name()));
    boolean isPlain = all.size() == 1 && all.get(0).name().equals(Topology.DEFAULT_NAME);
    Settings changed = settings.without("TopologyPlugin");
    if (isPlain && topology instanceof Topology.Flat) {
      all.clear();
    } else if (isPlain) {
      changed = changed.with("TopologyPlugin", topology.plugin());
    }
    // A node's own Topology key names its leaf or block in the topology that has just gone.
    String gone = topologies.isEmpty() ? "" : topologies.get(0).name() + ":";
    return new Cluster(name, version, changed, controllers, nodes, nodeSets, partitions, all)
        .withSpecs(
            node -> node.spec().settings().has("Topology"), spec -> withoutPlaceIn(gone, spec));
  }

  private static NodeSpec withoutPlaceIn(String topology, NodeSpec spec) {
    String rest =
        Splitter.on(',')
            .splitToStream(spec.settings().text("Topology", ""))
            .filter(place -> !place.startsWith(topology))
            .collect(joining(","));
    return spec.withSettings(
        rest.isEmpty()
            ? spec.settings().without("Topology")
            : spec.settings().with("Topology", rest));
  }

  /** Checks nothing. */
  @Internal
  public Cluster withSettings(Settings changed) {
    return new Cluster(
        name, version, changed, controllers, nodes, nodeSets, partitions, topologies);
  }

  Cluster withPartitions(List<Partition> changed) {
    return new Cluster(name, version, settings, controllers, nodes, nodeSets, changed, topologies);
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
    long sum = 0;
    for (Node node : nodes) {
      sum += node.spec().geometry().cpus();
    }
    return sum;
  }

  public long gpus() {
    long sum = 0;
    for (Node node : nodes) {
      sum += node.spec().gres().isEmpty() ? 0 : node.spec().gpus();
    }
    return sum;
  }

  @JsonValue
  ClusterJson toJson() {
    return ClusterJson.of(this);
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static Cluster fromJson(ClusterJson json) {
    return json.cluster();
  }
}
