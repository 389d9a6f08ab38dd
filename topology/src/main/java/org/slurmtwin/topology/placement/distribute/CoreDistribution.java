package org.slurmtwin.topology.placement.distribute;

import java.util.Arrays;
import org.slurmtwin.topology.placement.cluster.Counts;
import org.slurmtwin.topology.placement.cluster.Hardware;
import org.slurmtwin.topology.placement.cluster.NodeKinds;
import org.slurmtwin.topology.placement.cluster.PartitionRules;
import org.slurmtwin.topology.placement.request.JobDetails;

/** Spreads a job's cores on one node over its sockets, as Slurm's default distributions do. */
public final class CoreDistribution {
  /** By socket: the cores that the job may take. The caller fills these in. */
  public final int[] allowed;

  private final int[] taken;
  private int sockets;

  public CoreDistribution(NodeKinds kinds) {
    allowed = new int[kinds.mostSockets()];
    taken = new int[kinds.mostSockets()];
  }

  /** Takes so many of the allowed cores, and returns how many the job then holds. */
  public int take(JobDetails job, Hardware node, int cores) {
    sockets = node.sockets();
    Arrays.fill(taken, 0);
    if (job.rules().fillsSockets) {
      fillTightest(cores);
    } else {
      goRound(job.cpusPerTask() > 1 ? keepTasksWhole(job, node, cores) : cores);
    }
    if (job.rules().unit != PartitionRules.Unit.SOCKET) {
      return cores;
    }
    int held = 0;
    for (int socket = 0; socket < sockets; socket++) {
      taken[socket] = taken[socket] > 0 ? node.coresOn(socket) : 0;
      held += taken[socket];
    }
    return held;
  }

  /** The result of the last {@link #take}. */
  int takenOn(int socket) {
    return taken[socket];
  }

  /** Takes the socket with the fewest cores that holds them all, or else the fullest ones. */
  private void fillTightest(int cores) {
    for (int left = cores; left > 0; ) {
      int best = -1;
      for (int socket = 0; socket < sockets; socket++) {
        if (free(socket) > 0 && (best < 0 || isBetter(free(socket), free(best), cores))) {
          best = socket;
        }
      }
      if (best < 0) {
        return;
      }
      taken[best] = Math.min(left, allowed[best]);
      left -= taken[best];
    }
  }

  private static boolean isBetter(int cores, int others, int needed) {
    boolean bothHold = cores >= needed && others >= needed;
    return bothHold ? cores < others : cores > others;
  }

  /** Gives each socket in turn as many whole tasks as it holds; returns the cores left over. */
  private int keepTasksWhole(JobDetails job, Hardware node, int cores) {
    int threads = job.threadsOn(node);
    int left = cores;
    for (int socket = 0; socket < sockets; socket++) {
      int cpus = allowed[socket] * threads;
      taken[socket] =
          Math.min(left, (int) Counts.ceilDiv(cpus - cpus % job.cpusPerTask(), threads));
      left -= taken[socket];
    }
    return left;
  }

  private void goRound(int cores) {
    for (int left = cores, before = -1; left > 0 && left != before; ) {
      before = left;
      for (int socket = 0; socket < sockets && left > 0; socket++) {
        if (free(socket) > 0) {
          taken[socket]++;
          left--;
        }
      }
    }
  }

  private int free(int socket) {
    return allowed[socket] - taken[socket];
  }
}
