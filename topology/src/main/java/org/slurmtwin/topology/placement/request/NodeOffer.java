package org.slurmtwin.topology.placement.request;

import static org.slurmtwin.topology.placement.cluster.Counts.ceilDiv;
import static org.slurmtwin.topology.placement.cluster.Counts.saturated;

import org.slurmtwin.model.Resources.Per;
import org.slurmtwin.topology.placement.cluster.Hardware;
import org.slurmtwin.topology.placement.cluster.PartitionRules;

/** What one node can give a job, whatever the other nodes give. */
public final class NodeOffer {
  private NodeOffer() {}

  /**
   * Returns the CPUs on offer, as the job counts them; 0 if the node is out.
   *
   * @param partitionCpus what the job's partition already holds on the node
   */
  public static int cpus(
      JobDetails job, Hardware node, int freeCpus, long freeMemoryMb, int partitionCpus) {
    PartitionRules rules = job.rules();
    int threads = job.threadsOn(node);
    int cores = node.threads() == 1 ? freeCpus : freeCpus / node.threads();
    if (rules.unit == PartitionRules.Unit.SOCKET && cores < node.cores()) {
      cores = Math.max(0, node.cores() - roundUp(node.cores() - cores, node.coresPerSocket()));
    }
    int cpus = cores * threads;
    if (cpus < job.floorCpus()
        || (job.wholeNodes() && Math.min(freeCpus, rules.maxCpusPerNode) < node.cpus())) {
      return 0;
    }
    if (rules.linear) {
      return linearCpus(job, node, cpus, freeMemoryMb);
    }
    if (job.gres().isEmpty()) {
      cpus =
          job.tasksPerCore() == 1
              ? cpus / job.taskWidthOn(node) * job.cpusPerTask()
              : inWholeTasks(job, cpus);
      if (job.tasksPerNode() > 0 && !job.wholeNodes()) {
        cpus = (int) Math.min(cpus, (long) job.tasksPerNode() * job.cpusPerTask());
      }
    }
    cpus = Math.min(cpus, Math.max(0, rules.maxCpusPerNode - partitionCpus));
    if (rules.tracksMemory) {
      cpus = withinMemory(job, node, cpus, freeMemoryMb);
    }
    return cpus >= (long) job.leastTasksOnNode() * job.cpusPerTask() ? cpus : 0;
  }

  private static int linearCpus(JobDetails job, Hardware node, int cpus, long freeMemoryMb) {
    if (job.rules().tracksMemory && withinMemory(job, node, cpus, freeMemoryMb) == 0) {
      return 0;
    }
    return job.tasksPerNode() > 0
        ? (int) Math.min(cpus, (long) job.tasksPerNode() * job.cpusPerTask())
        : cpus;
  }

  private static int withinMemory(JobDetails job, Hardware node, int cpus, long freeMb) {
    if (job.memoryPer() == Per.NODE) {
      return (job.memoryMb() == 0 ? node.memoryMb() : job.memoryMb()) <= freeMb ? cpus : 0;
    }
    if (job.memoryPer() == Per.GPU) {
      return cpus;
    }
    if (job.tasksPerCore() == 1
        && job.cpusPerTask() == 1
        && job.rules().unit != PartitionRules.Unit.CPU
        && !job.wholeNodes()) {
      // Each task has a core to itself, and the memory of all its threads.
      return (int) Math.min(cpus, Math.max(0, freeMb) / saturated(job.memoryMb(), node.threads()));
    }
    if (saturated(job.memoryMb(), cpus) <= freeMb) {
      return inWholeTasks(job, cpus);
    }
    if (job.wholeNodes()) {
      return 0;
    }
    int step = job.rules().unit == PartitionRules.Unit.CPU ? 1 : job.grainOn(node);
    int excess = (int) (cpus - Math.max(0, freeMb) / job.memoryMb());
    return inWholeTasks(job, Math.max(0, cpus - roundUp(excess, step)));
  }

  private static int inWholeTasks(JobDetails job, int cpus) {
    return job.cpusPerTask() == 1 ? cpus : cpus - cpus % job.cpusPerTask();
  }

  /** Returns how many of the free GPUs the job could use; 0 if they are too few. */
  public static int gpus(JobDetails job, GresNeed need, long free, int cpus, long freeMemoryMb) {
    if (need.share) {
      return free < need.leastOnNode() ? 0 : PartitionRules.capped(free);
    }
    long usable = free;
    // odd: DefMemPerGPU limits the GPUs even of a job that asks for its memory otherwise
    long memoryEach = job.memoryPer() == Per.GPU ? job.memoryMb() : job.rules().defaultMemoryPerGpu;
    if (memoryEach > 0 && job.rules().tracksMemory) {
      usable = Math.min(usable, freeMemoryMb / memoryEach);
    }
    if (job.cpusPerGpu() > 0) {
      usable = Math.min(usable, cpus / job.cpusPerGpu());
    }
    if (!job.wholeNodes()) {
      usable = Math.min(usable, need.perNode > 0 ? need.perNode : job.jobGpus());
    } else if (usable < free) {
      return 0; // it would get every GPU, and each needs its CPUs and memory
    }
    return usable < need.leastOnNode() ? 0 : PartitionRules.capped(usable);
  }

  public static int roundUp(int amount, int step) {
    return step == 1 ? amount : (int) (ceilDiv(amount, step) * step);
  }
}
