package org.slurmtwin.topology.placement.request;

import static org.slurmtwin.topology.placement.cluster.PartitionRules.UNLIMITED;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Resources.Per;
import org.slurmtwin.model.internal.Behavior;
import org.slurmtwin.topology.placement.cluster.Hardware;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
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
 * @param tasksPerCore 0 for no limit, as is {@code tasksPerGpu}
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
    int cpusPerGpu,
    int tasksPerCore,
    int tasksPerGpu,
    boolean bindsGres,
    boolean exclusiveUser) {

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

  /**
   * The tasks that a node must have room for when a chooser looks at it, even if the job has fewer.
   */
  public int leastTasksOffered() {
    if (tasksPerNode == 0 && tasksPerCore > 0) {
      return tasksPerCore;
    }
    if (tasksPerNode == 0 && tasksPerGpu > 0) {
      return askedMinNodes == askedMaxNodes ? Math.max(1, tasks / askedMinNodes) : tasksPerGpu;
    }
    return leastTasksOnNode();
  }

  public int mostTasksOnNode() {
    if (tasksPerNode > 0) {
      return tasks > 0 && rules.has(Behavior.TASKS_IMPLY_MAX_NODES)
          ? Math.min(tasks, tasksPerNode)
          : tasksPerNode;
    }
    if (tasksPerCore > 0) {
      return tasks > 0 && rules.has(Behavior.TASKS_IMPLY_MAX_NODES)
          ? Math.max(tasks, tasksPerCore)
          : UNLIMITED;
    }
    if (tasksPerGpu > 0) {
      return askedMinNodes == askedMaxNodes ? leastTasksOffered() : tasks;
    }
    if (tasks == askedMinNodes && tasks == askedMaxNodes) {
      return 1;
    }
    boolean bounded = asksForOneNode() || rules.has(Behavior.TASKS_IMPLY_MAX_NODES);
    return tasks > 0 && bounded ? tasks : UNLIMITED;
  }

  /** The CPUs of a core that the job counts. */
  public int threadsOn(Hardware node) {
    int threads = Math.min(threadsPerCore, node.threads());
    return tasksPerCore == 0 ? threads : (int) Math.min(threads, (long) tasksPerCore * cpusPerTask);
  }

  /** The CPUs, as the job counts them, that a task keeps from the job's other tasks. */
  public int taskWidthOn(Hardware node) {
    return tasksPerCore == 1 ? NodeOffer.roundUp(cpusPerTask, threadsOn(node)) : cpusPerTask;
  }

  /** Of so many CPUs in whole cores, those that the job's memory is counted for. */
  public int billedCpus(Hardware node, int cpus) {
    return cpus / node.threads() * Math.min(threadsPerCore, node.threads());
  }

  /** The cores of a socket that are free for the job, on a node whose kind names its sockets. */
  public int freeCores(int node, int socket, NodeLoad load) {
    int free = load.devices().freeCores(node, socket);
    boolean split = free < load.kinds().hardwareOf(node).coresOn(socket);
    return split && rules.unit == PartitionRules.Unit.SOCKET ? 0 : free;
  }

  /** What the job asks of GPUs, whole or in shares; null for nothing. */
  public @Nullable GresNeed devices() {
    return !gres.isEmpty() && (gres.get(0).gpu || gres.get(0).share) ? gres.get(0) : null;
  }

  /** The CPUs, as the job counts them, that no two jobs split. */
  public int grainOn(Hardware node) {
    return threadsOn(node) * (rules.unit == PartitionRules.Unit.SOCKET ? node.coresPerSocket() : 1);
  }
}
