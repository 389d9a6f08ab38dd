package org.slurmtwin.topology.placement;

import static org.slurmtwin.topology.placement.PartitionRules.UNLIMITED;
import static org.slurmtwin.topology.placement.PartitionRules.capped;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Resources;
import org.slurmtwin.model.Resources.Exclusive;
import org.slurmtwin.model.Resources.Memory;
import org.slurmtwin.model.Resources.Per;
import org.slurmtwin.model.internal.Behavior;

/**
 * A job's options after Slurm has filled in defaults and applied the partition's rules. Nothing
 * changes once the constructor has returned.
 */
final class Request {
  final PartitionRules rules;

  /** 0 if not given, as is {@link #tasksPerNode}. */
  final int tasks;

  final int tasksPerNode;
  int cpusPerTask;

  /** The node counts before the partition's limits; no maximum is {@code UNLIMITED}. */
  int askedMinNodes;

  int askedMaxNodes;

  int minNodes;
  int wantedNodes;
  int maxNodes;
  long totalCpus;

  /** The fewest CPUs that a node must give. */
  int floorCpus;

  /** Per node, 0 is all of it. Where memory is not tracked, it only rules out small nodes. */
  long memoryMb;

  Per memoryPer = Per.NODE;

  final boolean asksForMemory;

  final int threadsPerCore;
  final boolean wholeNodes;
  final boolean sharesCpus;
  final boolean ownsTopology;
  final boolean contiguous;
  final int segment;

  final List<GresNeed> gres;
  final @Nullable GresNeed gpus;

  /** The GPUs of the whole job, if it counts them so; else 0. */
  final long jobGpus;

  final int cpusPerGpu;

  Request(Resources asked, PartitionRules rules, List<GresNeed> gres, int named, boolean mayShare) {
    this.rules = rules;
    this.gres = gres;
    gpus = !gres.isEmpty() && gres.get(0).gpu ? gres.get(0) : null;
    tasks = tasksOf(asked, gpus);
    tasksPerNode = asked.tasksPerNode();
    cpusPerTask = Math.max(1, asked.cpusPerTask());
    threadsPerCore = asked.threadsPerCore() > 0 ? asked.threadsPerCore() : UNLIMITED;
    boolean exclusive = asked.exclusive() == Exclusive.NODE;
    wholeNodes = exclusive || rules.exclusive || rules.linear;
    sharesCpus = rules.forcesSharing || (rules.rows > 1 && mayShare && !exclusive);
    ownsTopology =
        rules.clusterHasBlocks && (asked.exclusive() == Exclusive.TOPO || rules.exclusiveTopology);
    contiguous = asked.contiguous();
    segment = asked.segment();
    countNodes(asked, named);
    countCpus();
    jobGpus = gpus == null ? 0 : Math.max(gpus.perJob, gpus.perTask * tasksAtLeast());
    int defaultCpus = asked.cpusPerTask() > 0 ? 0 : rules.defaultCpusPerGpu;
    cpusPerGpu = gpus == null ? 0 : asked.cpusPerGpu() > 0 ? asked.cpusPerGpu() : defaultCpus;
    asksForMemory = asked.memory() != null;
    chooseMemory(asked.memory());
    applyNodeLimits();
  }

  private static int tasksOf(Resources asked, @Nullable GresNeed gpus) {
    boolean implied = asked.tasks() == 0 && gpus != null && gpus.perJob > 0 && gpus.perTask > 0;
    return implied && gpus != null ? capped(gpus.perJob / gpus.perTask) : asked.tasks();
  }

  private long tasksAtLeast() {
    return tasks > 0 ? tasks : (long) askedMinNodes * Math.max(1, tasksPerNode);
  }

  private void countNodes(Resources asked, int named) {
    askedMinNodes = asked.minNodes() > 0 ? asked.minNodes() : Math.max(1, named);
    askedMaxNodes = asked.maxNodes() > 0 ? asked.maxNodes() : UNLIMITED;
    if (asked.minNodes() == 0 && tasks > 0 && tasksPerNode > 0) {
      askedMinNodes = (int) ceilDiv(tasks, tasksPerNode);
      askedMaxNodes = rules.has(Behavior.TASKS_IMPLY_MAX_NODES) ? askedMinNodes : UNLIMITED;
    }
    if (gpus != null && gpus.perJob > 0 && gpus.perNode > 0) {
      askedMinNodes = capped(Math.max(1, gpus.perJob / gpus.perNode));
      askedMaxNodes = askedMinNodes;
    }
    if (tasks > 0) {
      askedMinNodes = Math.min(askedMinNodes, tasks);
      askedMaxNodes = askedMaxNodes == UNLIMITED ? UNLIMITED : Math.min(askedMaxNodes, tasks);
    }
  }

  private void countCpus() {
    boolean range = askedMaxNodes != UNLIMITED && askedMaxNodes > askedMinNodes;
    totalCpus = saturated(cpusPerTask, range && tasks == 0 ? 1 : tasksAtLeast());
    floorCpus = capped((long) cpusPerTask * (tasks == 1 ? 1 : Math.max(1, tasksPerNode)));
  }

  private void applyNodeLimits() {
    boolean bounded = askedMaxNodes != UNLIMITED;
    minNodes =
        askedMaxNodes < rules.minNodes ? askedMinNodes : Math.max(askedMinNodes, rules.minNodes);
    maxNodes = Math.min(askedMaxNodes, rules.maxNodes);
    wantedNodes = Math.max(minNodes, bounded ? maxNodes : 0);
    if (tasks > 0 && (tasksPerNode == 0 || rules.has(Behavior.TASKS_IMPLY_MAX_NODES))) {
      maxNodes = Math.min(maxNodes, Math.max(tasks, minNodes));
    }
  }

  private void chooseMemory(@Nullable Memory asked) {
    Memory memory = asked;
    if (memory == null && gpus != null && rules.defaultMemoryPerGpu > 0) {
      memory = new Memory(rules.defaultMemoryPerGpu, Per.GPU);
    }
    if (memory == null || (memory.per() == Per.GPU && gpus == null)) {
      memory = rules.defaultMemory;
    }
    if (memory != null && memory.megabytes() > 0) {
      memoryMb = memory.megabytes();
      memoryPer = memory.per();
    }
    Memory limit = rules.maxMemory;
    if (limit == null || limit.per() != Per.CPU) {
      return;
    }
    if (memoryPer == Per.CPU) {
      spreadCpuMemory(ceilDiv(memoryMb, limit.megabytes()));
    } else if (memoryPer == Per.NODE) {
      spreadNodeMemory(ceilDiv(limitedMemoryMb(), limit.megabytes()));
    }
  }

  /** The amount that is held against the partition's limit. */
  long limitedMemoryMb() {
    return memoryMb == 0 ? rules.smallestNodeMemoryMb : memoryMb;
  }

  /** MaxMemPerCPU is met by giving each task several times its CPUs. */
  private void spreadCpuMemory(long factor) {
    if (factor == 1) {
      return;
    }
    cpusPerTask = capped(saturated(cpusPerTask, factor));
    memoryMb = ceilDiv(memoryMb, factor);
    if (tasks > 0) {
      totalCpus = (long) cpusPerTask * tasks;
    } else {
      floorCpus = capped((long) cpusPerTask * Math.max(1, tasksPerNode));
    }
  }

  /** MaxMemPerCPU is met by asking for more CPUs on each node. */
  private void spreadNodeMemory(long cpus) {
    if (cpus <= floorCpus) {
      return;
    }
    if (tasksPerNode == 0 && tasks > 0) {
      cpusPerTask = capped(ceilDiv(saturated(cpus, askedMinNodes), tasks));
      floorCpus = capped((long) cpusPerTask * tasks / askedMinNodes);
      totalCpus = floorCpus; // odd: Slurm forgets the other nodes
      return;
    }
    cpusPerTask = capped(ceilDiv(cpus, Math.max(1, tasksPerNode)));
    floorCpus = capped((long) cpusPerTask * Math.max(1, tasksPerNode));
    totalCpus = Math.max(totalCpus, cpus);
  }

  /** Whether the job itself, not its partition, allows only one node. */
  boolean asksForOneNode() {
    return askedMaxNodes == 1 || tasks == 1;
  }

  /** The fewest tasks that a node must hold. */
  int leastTasksOnNode() {
    if (tasksPerNode > 0) {
      return tasksPerNode;
    }
    return tasks > 0 && asksForOneNode() ? tasks : 1;
  }

  int mostTasksOnNode() {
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
  int threadsOn(Hardware node) {
    return Math.min(threadsPerCore, node.threads());
  }

  /** The CPUs, as the job counts them, that no two jobs split. */
  int grainOn(Hardware node) {
    return threadsOn(node) * (rules.unit == PartitionRules.Unit.SOCKET ? node.coresPerSocket() : 1);
  }

  static long ceilDiv(long amount, long by) {
    return -Math.floorDiv(-amount, by);
  }

  /** A product that stays far enough below overflow to be added to. */
  static long saturated(long a, long b) {
    long limit = Long.MAX_VALUE >> 2;
    return Math.multiplyHigh(a, b) != 0 || a * b < 0 ? limit : Math.min(a * b, limit);
  }
}
