package org.slurmtwin.topology.placement.request;

import static org.slurmtwin.topology.placement.cluster.PartitionRules.UNLIMITED;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Resources.Per;
import org.slurmtwin.model.internal.Behavior;
import org.slurmtwin.topology.placement.cluster.Hardware;
import org.slurmtwin.topology.placement.cluster.PartitionRules;

/**
 * A job's options after Slurm has filled in defaults and applied the partition's rules.
 *
 * @param tasks 0 if not given, as is {@code tasksPerNode}
 * @param askedMinNodes before the partition's limits
 * @param askedMaxNodes before the partition's limits; {@code UNLIMITED} if not given
 * @param wantedNodes what the job gets if there is room: the top of a range, or else the minimum
 * @param floorCpus the fewest CPUs that a node must give
 * @param memoryMb per node, 0 is all of it. Where memory is not tracked, it only rules out small
 *     nodes.
 * @param ownsTopology whether {@code --exclusive=topo} applies
 * @param jobGpus the GPUs of the whole job, if it counts them so; else 0
 */
public record JobDetails(
    PartitionRules rules,
    int tasks,
    int tasksPerNode,
    int cpusPerTask,
    int askedMinNodes,
    int askedMaxNodes,
    int minNodes,
    int wantedNodes,
    int maxNodes,
    long totalCpus,
    int floorCpus,
    long memoryMb,
    Per memoryPer,
    boolean asksForMemory,
    int threadsPerCore,
    boolean wholeNodes,
    boolean sharesCpus,
    boolean ownsTopology,
    boolean contiguous,
    int segment,
    List<GresNeed> gres,
    @Nullable GresNeed gpus,
    long jobGpus,
    int cpusPerGpu) {

  /** The memory that the job holds on a node where it has so many CPUs and GPUs. */
  public long memoryOn(Hardware node, int cpus, int gpuCount) {
    return switch (memoryPer) {
      case CPU -> memoryMb * cpus;
      case GPU -> memoryMb * gpuCount;
      default -> memoryMb == 0 ? node.memoryMb() : memoryMb;
    };
  }

  /** Whether the job itself, not its partition, allows only one node. */
  boolean asksForOneNode() {
    return askedMaxNodes == 1 || tasks == 1;
  }

  /** The fewest tasks that a node must hold. */
  public int leastTasksOnNode() {
    if (tasksPerNode > 0) {
      return tasksPerNode;
    }
    return tasks > 0 && asksForOneNode() ? tasks : 1;
  }

  public int mostTasksOnNode() {
    if (tasksPerNode > 0) {
      return tasksPerNode;
    }
    if (tasks == askedMinNodes && tasks == askedMaxNodes) {
      return 1;
    }
    boolean bounded = asksForOneNode() || rules.has(Behavior.TASKS_IMPLY_MAX_NODES);
    return tasks > 0 && bounded ? tasks : UNLIMITED;
  }

  /** The CPUs of a core that the job counts. */
  public int threadsOn(Hardware node) {
    return Math.min(threadsPerCore, node.threads());
  }

  /** The CPUs, as the job counts them, that no two jobs split. */
  public int grainOn(Hardware node) {
    return threadsOn(node) * (rules.unit == PartitionRules.Unit.SOCKET ? node.coresPerSocket() : 1);
  }
}
