package org.slurmtwin.topology.placement.request;

import static org.slurmtwin.topology.placement.cluster.Counts.ceilDiv;
import static org.slurmtwin.topology.placement.cluster.Counts.saturated;
import static org.slurmtwin.topology.placement.cluster.PartitionRules.UNLIMITED;
import static org.slurmtwin.topology.placement.cluster.PartitionRules.capped;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Resources;
import org.slurmtwin.model.Resources.Exclusive;
import org.slurmtwin.model.Resources.Memory;
import org.slurmtwin.model.Resources.Per;
import org.slurmtwin.model.internal.Behavior;
import org.slurmtwin.topology.placement.cluster.PartitionRules;

/** Fills in a job's defaults and applies its partition's rules, in Slurm's order. */
final class Normalizer {
  private final PartitionRules rules;
  private final int tasks;
  private final int tasksPerNode;
  private int cpusPerTask;
  private int askedMinNodes;
  private int askedMaxNodes;
  private int minNodes;
  private int wantedNodes;
  private int maxNodes;
  private long totalCpus;
  private int floorCpus;
  private long memoryMb;
  private Per memoryPer = Per.NODE;
  private final boolean asksForMemory;
  private final int threadsPerCore;
  private final boolean wholeNodes;
  private final boolean sharesCpus;
  private final boolean ownsTopology;
  private final boolean contiguous;
  private final int segment;
  private final List<GresNeed> gres;
  private final @Nullable GresNeed gpus;
  private final long jobGpus;
  private final int cpusPerGpu;
  private final Resources asked;

  Normalizer(
      Resources asked, PartitionRules rules, List<GresNeed> gres, int named, boolean mayShare) {
    this.rules = rules;
    this.gres = gres;
    this.asked = asked;
    gpus = !gres.isEmpty() && gres.get(0).gpu ? gres.get(0) : null;
    tasks = tasksOf(asked, rules);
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
    if (gpus != null && asked.cpusPerGpu() > 0) {
      long allGpus = Math.max(jobGpus, saturated(gpus.perNode, askedMinNodes));
      totalCpus = Math.max(totalCpus, saturated(cpusPerGpu, allGpus));
    }
    asksForMemory = asked.memory() != null;
    chooseMemory(asked.memory());
    applyNodeLimits();
  }

  JobDetails details() {
    return new JobDetails(
        rules,
        tasks,
        tasksPerNode,
        cpusPerTask,
        askedMinNodes,
        askedMaxNodes,
        minNodes,
        wantedNodes,
        maxNodes,
        totalCpus,
        floorCpus,
        memoryMb,
        memoryPer,
        asksForMemory,
        threadsPerCore,
        wholeNodes,
        sharesCpus,
        ownsTopology,
        contiguous,
        segment,
        gres,
        gpus,
        jobGpus,
        cpusPerGpu,
        tasksPerCore(),
        asked.tasksPerGpu(),
        asked.bindsGres() || rules.bindsGres,
        asked.exclusive() == Exclusive.USER || rules.exclusiveUser);
  }

  /** The CPUs that go with GPUs are counted in threads, whatever the limit on tasks. */
  private int tasksPerCore() {
    if (cpusPerGpu > 0 || asked.tasksPerCore() == Resources.ANY_TASKS_PER_CORE) {
      return 0;
    }
    return (asked.tasksPerCore() == 0 && rules.oneTaskPerCore) ? 1 : asked.tasksPerCore();
  }

  /** {@code --ntasks-per-node} alone stands for so many tasks on one node. */
  private static int tasksOf(Resources asked, PartitionRules rules) {

    boolean fixedNodes = asked.minNodes() > 0 && asked.minNodes() == asked.maxNodes();
    if (asked.tasks() == 0
        && asked.tasksPerNode() == 0
        && fixedNodes
        && asked.threadsPerCore() > 1) {
      return capped(
          (long) asked.minNodes() * asked.threadsPerCore()); // odd: a task for each thread
    }
    boolean oneNode = asked.tasks() == 0 && asked.minNodes() == 0 && asked.required().isEmpty();
    return oneNode && rules.has(Behavior.TASKS_IMPLY_MAX_NODES)
        ? asked.tasksPerNode()
        : asked.tasks();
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
    Memory memory =
        asked != null && asked.per() == Per.GPU && asked.megabytes() == 0 ? null : asked;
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
      spreadNodeMemory(ceilDiv(rules.limitedMemoryMb(memoryMb), limit.megabytes()));
    }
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
}
