package org.slurmtwin.topology.placement.request;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Resources.Per;
import org.slurmtwin.topology.placement.cluster.Hardware;
import org.slurmtwin.topology.placement.cluster.NodeKinds;
import org.slurmtwin.topology.placement.cluster.PartitionRules;

/** What an idle node of each kind offers one job. */
public final class IdleOffers {
  /** 0 for a kind that cannot serve the job or is not in its partition. */
  public final int[] cpus;

  public final int[] gpus;

  /** Whether every member of the partition can serve the job. */
  final boolean allServe;

  /** Whether each node that serves offers all its CPUs. */
  final boolean areWholeNodes;

  /** The CPUs of the smallest and the largest node that serves. */
  public final int fewestNodeCpus;

  public final int mostNodeCpus;

  /** By kind, for a job of one node. The first choice that needs an entry works it out. */
  public final @Nullable IdleShare[] shares;

  IdleOffers(JobDetails job, NodeKinds kinds) {
    shares = new IdleShare[kinds.count()];
    cpus = new int[kinds.count()];
    gpus = job.devices() == null ? cpus : new int[kinds.count()];
    boolean all = true;
    boolean whole = true;
    int fewest = Integer.MAX_VALUE;
    int most = 0;
    for (int kind = 0; kind < cpus.length; kind++) {
      if (job.rules().membersOfKind[kind] == 0) {
        continue;
      }
      cpus[kind] = offer(job, kinds, kind);
      all &= cpus[kind] > 0;
      if (cpus[kind] > 0) {
        int size = kinds.hardware(kind).cpus();
        whole &= cpus[kind] == size;
        fewest = Math.min(fewest, size);
        most = Math.max(most, size);
      }
    }
    allServe = all;
    areWholeNodes = whole;
    fewestNodeCpus = Math.min(fewest, most);
    mostNodeCpus = most;
  }

  /**
   * Slurm accepts a job whose shares no GPU can hold if a node has that many in all. It then waits.
   */
  private static boolean fitsAnyGpu(JobDetails job, GresNeed need, NodeKinds kinds) {
    return IntStream.range(0, kinds.count())
        .anyMatch(
            kind ->
                job.rules().membersOfKind[kind] > 0
                    && need.installedIn(kind, kinds) >= need.leastOnNode());
  }

  private int offer(JobDetails job, NodeKinds kinds, int kind) {
    Hardware node = kinds.hardware(kind);
    // Where memory is not counted, the bare figure, for a node or a CPU, must still fit the node.
    if (!job.rules().tracksMemory
        && job.memoryPer() != Per.GPU
        && job.memoryMb() > node.memoryMb()) {
      return 0;
    }
    if (job.threadsPerCore() != PartitionRules.UNLIMITED && job.threadsPerCore() > node.threads()) {
      return 0;
    }
    int offered = NodeOffer.cpus(job, node, node.cpus(), node.memoryMb(), 0);
    for (GresNeed need : job.gres()) {
      long installed =
          need.share && need.perTask == 0 && !fitsAnyGpu(job, need, kinds)
              ? need.countIn(kind, kinds)
              : need.installedIn(kind, kinds);
      if (need == job.devices()) {
        gpus[kind] = NodeOffer.gpus(job, need, installed, offered, node.memoryMb());
        installed = gpus[kind];
      }
      if (installed < need.leastOnNode()) {
        return 0;
      }
    }
    return offered;
  }
}
