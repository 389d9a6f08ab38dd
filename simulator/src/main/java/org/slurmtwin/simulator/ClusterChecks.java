package org.slurmtwin.simulator;

import java.util.List;
import java.util.Map;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.NodeSpec;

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
        "add NodeName lines to slurm.conf, or an event such as scontrol create NodeName=");
  }

  private static InputException noNodes(String message, String fix) {
    return new InputException(Diagnostic.fatal("no-nodes", null, message, fix));
  }

  /** The reader of slurm.conf has made this check of a cluster that comes from it. */
  static void requireAgreeingKeys(Cluster cluster) {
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
