package org.slurmtwin.topology.placement.distribute;

import org.slurmtwin.topology.placement.cluster.Gpus;
import org.slurmtwin.topology.placement.cluster.NodeKinds;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.request.GresNeed;
import org.slurmtwin.topology.placement.request.JobDetails;

/**
 * Picks which GPUs, or which GPUs' shares, a job gets on the node that its {@link NodeShares} list
 * last. Those near the job's cores come first.
 */
public final class DeviceSelection {
  private final NodeKinds kinds;

  // The pick in progress.
  private long open;
  private long left;

  public DeviceSelection(NodeKinds kinds) {
    this.kinds = kinds;
  }

  /** Enters so much of a GRES in the shares, with its devices if it has any. */
  public void add(
      JobDetails job, GresNeed need, long amount, int node, NodeLoad load, NodeShares shares) {
    open = need.gpu || need.share ? need.devicesOn(node, load) & ~shares.gpus() : 0;
    left = amount;
    if (open != 0 && need.share) {
      pickShares(job, need, node, load, shares);
    } else if (open != 0) {
      pickWhole(kinds.gpus(kinds.of(node)), sockets(node), shares);
    }
    // What has no devices comes from the types that serve the need, in their order.
    for (int at = 0; at < need.types.length && left > 0; at++) {
      int type = need.types[at];
      long given = Math.min(left, load.freeGres(node, type) - shares.gres(type));
      shares.addGres(type, kinds.gresTypes().get(type).consumable() ? given : 0);
      left -= given;
    }
  }

  /** The sockets that matter to the pick. */
  private int sockets(int node) {
    return kinds.namesSockets(kinds.of(node)) ? kinds.hardwareOf(node).sockets() : 0;
  }

  private void pickWhole(Gpus gpus, int sockets, NodeShares shares) {
    long cores = 0;
    for (int socket = 0; socket < sockets; socket++) {
      cores += shares.cores(socket);
    }
    // Each socket first gets GPUs in proportion to the job's cores on it.
    long amount = left;
    for (int socket = 0; socket < sockets && cores > 0; socket++) {
      take(gpus, gpus.near(socket), amount * shares.cores(socket) / cores, shares);
    }
    take(gpus, sockets == 0 ? -1L : ~gpus.bound(), left, shares);
    for (int socket = 0; socket < sockets; socket++) {
      take(gpus, shares.cores(socket) > 0 ? gpus.near(socket) : 0, left, shares);
    }
    for (int socket = 0; socket < sockets; socket++) {
      take(gpus, gpus.near(socket), left, shares);
    }
  }

  private void take(Gpus gpus, long among, long count, NodeShares shares) {
    for (long wanted = Math.min(count, left); wanted > 0 && (open & among) != 0; wanted--) {
      int gpu = Long.numberOfTrailingZeros(open & among);
      shares.addGpu(gpu, gpus.type(gpu));
      open &= ~(1L << gpu);
      left--;
    }
  }

  private void pickShares(
      JobDetails job, GresNeed need, int node, NodeLoad load, NodeShares shares) {
    Gpus gpus = kinds.gpus(kinds.of(node));
    while (left > 0) {
      long amount = need.perTask > 0 && kinds.sharesSpanGpus() ? need.perTask : left;
      int gpu = gpuWith(amount, job, node, load, shares);
      if (gpu < 0 && kinds.sharesSpanGpus()) {
        gpu = gpuWith(1, job, node, load, shares);
      }
      if (gpu < 0) {
        return;
      }
      amount = Math.min(amount, free(gpu, node, load, shares));
      shares.addShares(gpu, gpus.shareType(gpu), amount);
      left -= amount;
    }
  }

  /** Returns the GPU to take so many shares of, or -1. */
  private int gpuWith(long amount, JobDetails job, int node, NodeLoad load, NodeShares shares) {
    Gpus gpus = kinds.gpus(kinds.of(node));
    int best = -1;
    int bestDistance = 0;
    double bestFree = 0;
    for (long rest = open; rest != 0; rest &= rest - 1) {
      int gpu = Long.numberOfTrailingZeros(rest);
      if (free(gpu, node, load, shares) >= amount) {
        int distance = distance(gpus, gpu, sockets(node), shares);
        double free =
            job.rules().spreadsShares
                ? (double) load.devices().freeShares(node, gpu) / gpus.shares(gpu)
                : 0;
        if (best < 0 || distance < bestDistance || (distance == bestDistance && free > bestFree)) {
          best = gpu;
          bestDistance = distance;
          bestFree = free;
        }
      }
    }
    return best;
  }

  private static long free(int gpu, int node, NodeLoad load, NodeShares shares) {
    return load.devices().freeShares(node, gpu) - shares.shares(gpu);
  }

  /** Orders GPUs: those on the job's sockets, then those on all, then the others. */
  private static int distance(Gpus gpus, int gpu, int sockets, NodeShares shares) {
    int distance = (gpus.bound() >>> gpu & 1) == 0 ? sockets : Integer.MAX_VALUE;
    for (int socket = 0; socket < sockets; socket++) {
      if ((gpus.near(socket) >>> gpu & 1) != 0) {
        distance = Math.min(distance, shares.cores(socket) > 0 ? socket : sockets + 1 + socket);
      }
    }
    return distance;
  }
}
