package org.slurmtwin.topology.placement.select;

import org.slurmtwin.topology.placement.cluster.Hardware;
import org.slurmtwin.topology.placement.request.GresNeed;
import org.slurmtwin.topology.placement.request.JobDetails;
import org.slurmtwin.topology.placement.request.NodeOffer;

/** Fits a GRES job's tasks, GPUs and CPUs to each other on one node. */
final class GresOffer {
  private GresOffer() {}

  /** Fills in the slot's CPUs, GPUs and tasks; no CPUs means that the node is out. */
  static void workOut(AvailableResources offers, int slot, Hardware node, Selection selection) {
    JobDetails job = offers.job();
    int room = offers.room[slot];
    int leastTasks = job.leastTasksOnNode();
    long tasks = Math.min(job.mostTasksOnNode(), room / job.cpusPerTask());
    long gpus = 0;
    GresNeed need = job.gpus();
    boolean fits = tasks >= leastTasks;
    if (need != null) {
      gpus = need.perNode > 0 ? need.perNode : offers.usableGpus[slot];
      if (job.jobGpus() > 0 && need.perNode == 0) {
        gpus = Math.min(gpus, selection.gpusLeft - Math.max(0, selection.minNodesLeft - 1));
      }
      long cpusPerGpu = job.cpusPerGpu() > 0 ? job.cpusPerGpu() : evenShare(job, selection);
      if (cpusPerGpu > 0) {
        gpus = Math.min(gpus, room / cpusPerGpu);
        tasks = Math.min(tasks, Math.max(leastTasks, gpus * cpusPerGpu / job.cpusPerTask()));
      }
      if (need.perTask > 0) {
        tasks = Math.min(tasks, gpus / need.perTask);
        gpus = Math.min(gpus, tasks * need.perTask);
      }
      fits &= tasks >= leastTasks && gpus >= need.leastOnNode();
    }
    int cpus = fits ? (int) tasks * job.cpusPerTask() : 0;
    if (fits && job.cpusPerGpu() > 0) {
      int forGpus = (int) gpus * job.cpusPerGpu();
      cpus = NodeOffer.roundUp(Math.max(cpus, forGpus), job.threadsOn(node));
    }
    offers.cpus[slot] = cpus;
    offers.gpuCpus[slot] = job.cpusPerGpu() > 0 ? cpus : 0;
    offers.gpus[slot] = fits ? (int) gpus : 0;
    offers.tasks[slot] = fits ? (int) tasks : 0;
  }

  /** On its first try Slurm spreads CPUs evenly over the GPUs, if they divide; else 0. */
  private static long evenShare(JobDetails job, Selection selection) {
    if (!selection.firstTry || job.jobGpus() == 0 || job.tasks() == 0) {
      return 0;
    }
    long cpus = (long) job.tasks() * job.cpusPerTask();
    boolean divides = job.tasks() % job.jobGpus() == 0 || job.jobGpus() % job.tasks() == 0;
    return divides && cpus % job.jobGpus() == 0 ? cpus / job.jobGpus() : 0;
  }
}
