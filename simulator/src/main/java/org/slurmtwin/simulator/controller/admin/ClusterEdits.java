package org.slurmtwin.simulator.controller.admin;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.power.NodeDirectory;

/** The changes that scontrol and dynamic nodes make to a running controller's configuration. */
public final class ClusterEdits {
  private ClusterEdits() {}

  /** Reads a NodeName line; throws {@link InputException} if Slurm would not take it. */
  public static List<Node> parseNodes(Cluster cluster, String definition) {
    String types =
        cluster.settings().get("GresTypes").map(list -> "GresTypes=" + list + "\n").orElse("");
    String text =
        "ClusterName=c\nSlurmctldHost=c\n" + types + definition + "\nPartitionName=p Nodes=ALL\n";
    return SlurmConf.reader()
        .version(cluster.version())
        .parse(Map.of("slurm.conf", text))
        .cluster()
        .nodes();
  }

  public static Cluster withNodes(Cluster cluster, List<Node> added) {
    return rejoin(cluster, Stream.concat(cluster.nodes().stream(), added.stream()).toList());
  }

  /** The cluster's partitions over these nodes alone, with no topology. */
  public static Cluster withOnlyNodes(Cluster cluster, List<Node> nodes) {
    Cluster joined = withNodes(cluster, nodes);
    Hostlist names = Hostlist.of(nodes.stream().map(Node::name).toList());
    List<Partition> partitions =
        joined.partitions().stream()
            .map(it -> new Partition(it.name(), it.nodes().intersect(names), it.settings()))
            .toList();
    return new Cluster(
        cluster.name(),
        cluster.version(),
        cluster.settings().without("TopologyPlugin"),
        cluster.controllers(),
        nodes,
        cluster.nodeSets(),
        partitions,
        List.of());
  }

  static Cluster withoutNodes(Cluster cluster, Hostlist removed) {
    return rejoin(
        cluster, cluster.nodes().stream().filter(node -> !removed.contains(node.name())).toList());
  }

  static Cluster withPartitionKeys(Cluster cluster, String name, Settings changes) {
    List<Partition> partitions = new ArrayList<>(cluster.partitions());
    partitions.replaceAll(
        partition -> {
          var merged = new TreeMap<>(partition.settings().values());
          merged.putAll(
              partition.name().equals(name) ? changes.without("PartitionName").values() : Map.of());
          return new Partition(partition.name(), partition.nodes(), new Settings(merged));
        });
    return copy(cluster, cluster.nodes(), partitions);
  }

  /** Partitions gain and lose nodes through ALL and node sets. */
  private static Cluster rejoin(Cluster cluster, List<Node> nodes) {
    Cluster changed = copy(cluster, nodes, cluster.partitions());
    Hostlist all = NodeDirectory.of(changed).all();
    List<Partition> partitions = new ArrayList<>();
    for (Partition partition : cluster.partitions()) {
      Hostlist members =
          partition
              .nodes()
              .union(NodeDirectory.of(changed).resolve(partition.settings().text("Nodes", "")));
      partitions.add(new Partition(partition.name(), members.intersect(all), partition.settings()));
    }
    return copy(cluster, nodes, partitions);
  }

  private static Cluster copy(Cluster cluster, List<Node> nodes, List<Partition> partitions) {
    return new Cluster(
        cluster.name(),
        cluster.version(),
        cluster.settings(),
        cluster.controllers(),
        nodes,
        cluster.nodeSets(),
        partitions,
        cluster.topologies());
  }
}
