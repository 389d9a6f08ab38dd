package org.slurmtwin.study.vary;

import java.util.OptionalLong;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.Partition;

/**
 * Keeps a partition's DefMemPerCPU in step with a what-if that changes its VMs. azslurm and the
 * Cluster Toolkit derive it from the nodes; left as it was, it would refuse jobs for whole nodes.
 */
final class DefaultMemory {
  private static final String KEY = "DefMemPerCPU";

  private DefaultMemory() {}

  /** Any other value than the derived one is the site's own choice, and stays. */
  static void follow(Draft draft, Cluster before) {
    Cluster after = draft.cluster();
    for (Partition partition : before.partitions()) {
      OptionalLong written = OptionalLong.of(partition.settings().number(KEY, -1));
      OptionalLong derived = leastPerCpu(after, partition);
      if (written.equals(leastPerCpu(before, partition)) && !written.equals(derived)) {
        String value = Long.toString(derived.orElseThrow());
        draft.stage(conf -> conf.setPartition(partition.name(), KEY, value));
      }
    }
    draft.settle();
  }

  private static OptionalLong leastPerCpu(Cluster cluster, Partition partition) {
    return cluster.nodes().stream()
        .filter(node -> partition.nodes().contains(node.name()))
        .map(Node::spec)
        .mapToLong(DefaultMemory::perCpu)
        .min();
  }

  private static long perCpu(NodeSpec spec) {
    long usable = spec.memoryMb() - spec.settings().number("MemSpecLimit", 0);
    return Math.max(1, usable / spec.geometry().cpus());
  }
}
