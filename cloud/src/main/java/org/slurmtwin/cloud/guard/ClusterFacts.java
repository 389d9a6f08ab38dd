package org.slurmtwin.cloud.guard;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cloud.autoscaler.NodeGroup;
import org.slurmtwin.cloud.autoscaler.SlurmNode;
import org.slurmtwin.cloud.autoscaler.SlurmPartition;
import org.slurmtwin.cloud.autoscaler.Vm;
import org.slurmtwin.model.cloud.Limit;

/** What a real or a simulated cluster says of its managed nodes during one pass. */
public interface ClusterFacts {
  SlurmNode slurm(String node);

  /** The VM as the policy is to see it. */
  Optional<Vm> vm(String node);

  /** Up to date for this pass; null if the node has no VM, or nothing is remembered of it. */
  @Nullable VmRecord record(String node);

  NodeGroup group(String node);

  /** Whether SuspendExcNodes lists the node. */
  boolean isExcluded(String node);

  /** Whether SuspendExcNodes, SuspendExcParts or SuspendExcStates may keep the node on. */
  boolean isKeptOn(String node);

  boolean hasSuspendedJob(String node);

  default List<SlurmPartition> partitions() {
    return List.of();
  }

  default List<List<String>> configuringJobs() {
    return List.of();
  }

  /** What is left of a limit, in its own unit. */
  long free(Limit limit);
}
