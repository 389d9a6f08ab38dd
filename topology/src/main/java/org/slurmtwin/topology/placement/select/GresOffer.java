package org.slurmtwin.topology.placement.select;

import org.slurmtwin.topology.placement.cluster.Counts;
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
    int leastTasks = job.leastTasksOffered();
    long tasks = Math.min(job.mostTasksOnNode(), room / job.cpusPerTask());
    long gpus = 0;
    GresNeed need = job.devices();
    SocketOffer sockets = need == null ? null : offers.sockets.open(job, need, offers.load(), slot);
    boolean fits = tasks >= leastTasks;
    long cpusPerGpu = 0;
    if (need != null) {
      gpus = need.perNode > 0 ? need.perNode : offers.usableGpus[slot];
      if (job.jobGpus() > 0 && need.perNode == 0) {
        gpus = Math.min(gpus, selection.gpusLeft - Math.max(0, selection.minNodesLeft - 1));
      }
      if (need.perTask > 0) {
        gpus = Math.min(gpus, tasks * need.perTask);
      }
      cpusPerGpu = cpusPerGpu(job, selection);
      if (sockets != null) {
        gpus = Math.min(gpus, sockets.pickSockets(job, gpus, cpusPerGpu, selection.firstTry));
      }
      if (cpusPerGpu > 0) {
        gpus = Math.min(gpus, room / cpusPerGpu);
        tasks = Math.min(tasks, Math.max(leastTasks, gpus * cpusPerGpu / job.cpusPerTask()));
      }
      if (need.perTask > 0) {
        tasks = Math.min(tasks, gpus / need.perTask);
        gpus = Math.min(gpus, tasks * need.perTask);
      }
      if (job.tasksPerGpu() > 0) {
        tasks = Math.min(tasks, gpus * job.tasksPerGpu());
      }
      tasks -= tasks % leastTasks;
      fits &= tasks >= leastTasks && gpus >= need.leastOnNode();
    }
    int gpuCpus = (int) gpus * job.cpusPerGpu();
    if (fits && need != null && sockets != null) {
      sockets.dropFarSockets();
      int width =
          job.tasksPerCore() == 1
              ? NodeOffer.roundUp(job.cpusPerTask(), sockets.threads())
              : job.cpusPerTask();
      tasks = Math.min(tasks, sockets.totalCores() * sockets.threads() / width);
      gpus = need.perTask > 0 ? Math.min(gpus, tasks * need.perTask) : gpus;
      gpuCpus = (int) gpus * job.cpusPerGpu();
      int cores =
          (int) Counts.ceilDiv(Math.max(tasks * width, gpus * cpusPerGpu), sockets.threads());
      if (job.bindsGres()) {
        cores = Math.max(cores, sockets.neededSockets());
        gpuCpus = cores * job.threadsOn(node);
      }
      fits = tasks >= leastTasks && cores <= sockets.totalCores();
      offers.sockets.keep(job, slot, cores);
    }
    int cpus = fits ? (int) tasks * job.cpusPerTask() : 0;
    if (fits && gpuCpus > 0) {
      cpus = NodeOffer.roundUp(Math.max(cpus, gpuCpus), job.threadsOn(node));
    }
    offers.cpus[slot] = cpus;
    offers.gpuCpus[slot] = gpuCpus > 0 ? cpus : 0;
    offers.gpus[slot] = fits ? (int) gpus : 0;
    offers.tasks[slot] = fits ? (int) tasks : 0;
  }

  /** The CPUs that go with each GPU; 0 if none do. */
  private static long cpusPerGpu(JobDetails job, Selection selection) {
    if (job.cpusPerGpu() > 0) {
      return job.cpusPerGpu();
    }
    return job.tasksPerGpu() > 0
        ? (long) job.tasksPerGpu() * job.cpusPerTask()
        : evenShare(job, selection);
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
