package org.slurmtwin.topology.placement.select;

import java.util.Arrays;
import org.slurmtwin.topology.placement.cluster.Counts;
import org.slurmtwin.topology.placement.cluster.Gpus;
import org.slurmtwin.topology.placement.cluster.Hardware;
import org.slurmtwin.topology.placement.cluster.NodeKinds;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.request.GresNeed;
import org.slurmtwin.topology.placement.request.JobDetails;

/**
 * What a node offers a GPU job when its GPUs are near some sockets only. On the first try, and on
 * every try with {@code --gres-flags=enforce-binding}, the job is kept to the sockets that have its
 * GPUs. So a later node that has GPUs and cores side by side beats an earlier one that has not.
 */
final class SocketOffer {
  /** By socket: the cores that the job may still take, and whether it needs the socket's GPUs. */
  private final int[] cores;

  private final boolean[] needed;
  private final boolean[] seen;
  private final long[] gpus;
  private long unboundGpus;
  private int sockets;
  private int threads;
  private boolean strict;

  SocketOffer(NodeKinds kinds) {
    cores = new int[kinds.mostSockets()];
    needed = new boolean[cores.length];
    seen = new boolean[cores.length];
    gpus = new long[cores.length];
  }

  /** Starts on a node, or on an idle one of a kind if {@code node} is -1. */
  void open(JobDetails job, GresNeed need, NodeLoad load, int kind, int node) {
    NodeKinds kinds = load.kinds();
    Hardware hardware = kinds.hardware(kind);
    Gpus all = kinds.gpus(kind);
    long devices = node < 0 ? need.devicesIn(all) : need.devicesOn(node, load);
    sockets = hardware.sockets();
    threads = Math.min(job.threadsPerCore(), hardware.threads());
    for (int socket = 0; socket < sockets; socket++) {
      cores[socket] = node < 0 ? hardware.coresOn(socket) : job.freeCores(node, socket, load);
      gpus[socket] = amount(need, devices & all.near(socket), load, kind, node);
    }
    unboundGpus = amount(need, devices & ~all.bound(), load, kind, node);
  }

  private static long amount(GresNeed need, long devices, NodeLoad load, int kind, int node) {
    return need.share
        ? need.shares(load.kinds(), kind, devices, node < 0 ? null : load, node)
        : Long.bitCount(devices);
  }

  /** The free GPUs that lie only on sockets with no free core. */
  long strandedGpus() {
    long stranded = 0;
    for (int socket = 0; socket < sockets; socket++) {
      stranded += cores[socket] == 0 ? gpus[socket] : 0;
    }
    return stranded;
  }

  /**
   * Goes through the sockets, those with the most free cores first, until they have the GPUs
   * wanted.
   *
   * @param cpusPerGpu 0 if the GPUs call for no CPUs
   * @return the GPUs within the job's reach
   */
  long pickSockets(JobDetails job, long wanted, long cpusPerGpu, boolean firstTry) {
    strict = firstTry || job.bindsGres();
    int leastCores =
        (int) Counts.ceilDiv((long) job.leastTasksOffered() * job.cpusPerTask(), threads);
    Arrays.fill(seen, false);
    Arrays.fill(needed, false);
    long reach = unboundGpus;
    for (int socket; (socket = nextFullest()) >= 0; ) {
      long near = gpus[socket];
      if (strict && cpusPerGpu > 0) {
        near = Math.min(near, (long) cores[socket] * threads / cpusPerGpu);
      }
      if (firstTry && near + unboundGpus == 0) {
        cores[socket] -= Math.max(0, Math.min(cores[socket], totalCores() - leastCores));
      }
      if (!strict || cores[socket] > 0) {
        needed[socket] = unboundGpus > 0 || (near > 0 && reach < wanted);
        reach += near;
      }
    }
    return reach;
  }

  private int nextFullest() {
    int fullest = -1;
    for (int socket = 0; socket < sockets; socket++) {
      if (!seen[socket] && (fullest < 0 || cores[socket] > cores[fullest])) {
        fullest = socket;
      }
    }
    if (fullest >= 0) {
      seen[fullest] = true;
    }
    return fullest;
  }

  /**
   * Gives up the sockets that are not needed, if the job must or still hopes to do without them.
   */
  void dropFarSockets() {
    for (int socket = 0; socket < sockets && strict; socket++) {
      cores[socket] = needed[socket] ? cores[socket] : 0;
    }
  }

  /** The fewest cores that the job needs to have one near each of its GPUs. */
  int neededSockets() {
    int count = 0;
    for (int socket = 0; socket < sockets; socket++) {
      count += needed[socket] ? 1 : 0;
    }
    return count;
  }

  /** Gives up cores until so many are left: those of far sockets first, then evenly. */
  void keep(int count) {
    int excess = totalCores() - count;
    for (int socket = 0; socket < sockets && excess > 0; socket++) {
      int dropped = needed[socket] ? 0 : Math.min(excess, cores[socket]);
      cores[socket] -= dropped;
      excess -= dropped;
    }
    for (; excess > 0; excess--) {
      int fullest = 0;
      for (int socket = 1; socket < sockets; socket++) {
        fullest = cores[socket] > cores[fullest] ? socket : fullest;
      }
      cores[fullest]--;
    }
  }

  int totalCores() {
    int total = 0;
    for (int socket = 0; socket < sockets; socket++) {
      total += cores[socket];
    }
    return total;
  }

  /** The CPUs of a core that Slurm counts here, where it ignores the limit on tasks per core. */
  int threads() {
    return threads;
  }

  void copyCoresTo(int[] into, int from) {
    System.arraycopy(cores, 0, into, from, sockets);
  }
}
