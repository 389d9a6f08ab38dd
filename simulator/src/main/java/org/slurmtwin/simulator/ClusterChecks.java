package org.slurmtwin.simulator;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.Partition;
import org.slurmtwin.simulator.cloud.CloudSettings;
import org.slurmtwin.simulator.cloud.VmArray;

/** Refuses a cluster that cannot be played, whether it was read from files or built in code. */
final class ClusterChecks {
  /** The keys that decide a run's outcome, and that Slurm refuses in some combinations. */
  private static final List<String> INTERDEPENDENT =
      List.of("SelectType", "SelectTypeParameters", "PreemptType", "PreemptMode");

  private ClusterChecks() {}

  /** Slurm itself starts on a configuration without nodes, but no run of it answers anything. */
  static void requireNodes(Cluster cluster) {
    if (cluster.nodes().isEmpty() && cluster.settings().number("MaxNodeCount", 0) == 0) {
      throw noNodes(
          "the cluster has no nodes, and no MaxNodeCount under which any could join",
          "add NodeName lines to slurm.conf, or copy the files that hold them");
    }
  }

  /** For a run in which no event can add a node. */
  static void requireNodesAtTimeZero(Cluster cluster) {
    for (Node node : cluster.nodes()) {
      if (node.spec().state() != NodeSpec.InitialState.FUTURE) {
        return;
      }
    }
    throw noNodes(
        "the cluster has only FUTURE or dynamic nodes, and no event brings any in",
        "add NodeName lines to slurm.conf, or an event such as scontrol create NodeName=. For pods, name a NodeSet's feature: --set pods.FEATURE.max=8 --set 'pods.FEATURE.conf=CPUs=8 RealMemory=30000'");
  }

  private static InputException noNodes(String message, String fix) {
    return new InputException(Diagnostic.fatal("no-nodes", null, message, fix));
  }

  /** For a cluster that was built in code, and so has not passed the reader of slurm.conf. */
  static void requireSound(Cluster cluster) {
    checkArgument(!cluster.controllers().isEmpty(), "a cluster needs a controller");
    Set<String> names = new HashSet<>();
    for (Node node : cluster.nodes()) {
      checkArgument(names.add(node.name()), "the node %s is defined twice", node.name());
      checkArgument(node.spec().memoryMb() >= 0, "%s has negative memory", node.name());
    }
    for (Partition partition : cluster.partitions()) {
      for (String node : partition.nodes().names()) {
        checkArgument(
            names.contains(node), "partition %s has %s, which is no node", partition.name(), node);
      }
    }
  }

  /** An array of which no node exists would be priced at nothing. */
  static void requireNodesOfArrays(Cluster cluster, CloudSettings cloud) {
    if (!cloud.arrays().isEmpty() && !cluster.settings().has("MaxNodeCount")) {
      Set<String> names = cluster.nodes().stream().map(Node::name).collect(Collectors.toSet());
      for (VmArray array : cloud.arrays()) {
        checkArgument(
            array.nodes().isEmpty() || array.nodes().names().stream().anyMatch(names::contains),
            "the cluster has none of the nodes %s of the array %s",
            array.nodes(),
            array.name());
      }
    }
  }

  /** The reader of slurm.conf has made this check of a cluster that comes from it. */
  static void requireAgreeingKeys(Cluster cluster) {
    long most = cluster.settings().number("MaxNodeCount", 0);
    checkArgument(
        most == 0 || most >= cluster.nodes().size(),
        "MaxNodeCount is below the cluster's %s nodes",
        cluster.nodes().size());
    var text = new StringBuilder("ClusterName=c\nSlurmctldHost=c\n");
    for (String key : INTERDEPENDENT) {
      cluster.settings().get(key).ifPresent(value -> text.append(key + "=" + value + "\n"));
    }
    text.append("NodeName=n\nPartitionName=p Nodes=n\n");
    try {
      SlurmConf.reader()
          .version(cluster.version())
          .lenient()
          .parse(Map.of("slurm.conf", text.toString()));
    } catch (InputException e) {
      Diagnostic fault = e.diagnostics().get(0);
      throw new IllegalArgumentException(fault.message() + "; " + fault.fix(), e);
    }
  }
}
