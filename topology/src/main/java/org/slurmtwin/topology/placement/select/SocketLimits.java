package org.slurmtwin.topology.placement.select;

import org.jspecify.annotations.Nullable;
import org.slurmtwin.topology.placement.cluster.Counts;
import org.slurmtwin.topology.placement.cluster.Hardware;
import org.slurmtwin.topology.placement.cluster.NodeKinds;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.cluster.PartitionRules;
import org.slurmtwin.topology.placement.request.GresNeed;
import org.slurmtwin.topology.placement.request.JobDetails;

/**
 * The cores of each socket that the job being placed may take, on nodes whose kind names its
 * sockets.
 */
final class SocketLimits {
  private final NodeKinds kinds;
  private final SocketOffer offer;

  /** By slot and socket, as of the last look: the cores that a GPU job may take. */
  private final int[] cores;

  SocketLimits(NodeKinds kinds, int slots) {
    this.kinds = kinds;
    offer = new SocketOffer(kinds);
    cores = new int[slots * kinds.mostSockets()];
  }

  /** Returns a slot's sockets, ready to be narrowed, or null if they make no difference. */
  @Nullable SocketOffer open(JobDetails job, GresNeed need, NodeLoad load, int slot) {
    if (kinds.mostSockets() == 0 || job.wholeNodes()) {
      return null;
    }
    int node = Math.max(-1, slot - kinds.count());
    int kind = node < 0 ? slot : kinds.of(node);
    if (!kinds.namesSockets(kind)) {
      return null;
    }
    offer.open(job, need, load, kind, node);
    return offer;
  }

  /** Lets the job have so many of the cores that are left on the slot opened last. */
  void keep(JobDetails job, int slot, int count) {
    if (job.rules().unit != PartitionRules.Unit.SOCKET) {
      offer.keep(count);
    }
    offer.copyCoresTo(cores, slot * kinds.mostSockets());
  }

  void copy(int slot, int to) {
    int width = kinds.mostSockets();
    System.arraycopy(cores, slot * width, cores, to * width, width);
  }

  int coresOn(JobDetails job, NodeLoad load, int node, int slot, int socket) {
    if (job.devices() != null) {
      return cores[slot * kinds.mostSockets() + socket];
    }
    // Slurm offers the lowest free cores, and only as many as the job's tasks could use.
    int free = job.freeCores(node, socket, load);
    if (!job.gres().isEmpty()) {
      return free;
    }
    int before = 0;
    int all = 0;
    Hardware hardware = kinds.hardwareOf(node);
    for (int other = 0; other < hardware.sockets(); other++) {
      before = other == socket ? all : before;
      all += job.freeCores(node, other, load);
    }
    int tasks = all * job.threadsOn(hardware) / job.taskWidthOn(hardware);
    tasks = job.tasksPerNode() > 0 ? Math.min(tasks, job.tasksPerNode()) : tasks;
    int offered =
        (int) Counts.ceilDiv((long) tasks * job.taskWidthOn(hardware), job.threadsOn(hardware));
    return Math.max(0, Math.min(free, offered - before));
  }
}
