package org.slurmtwin.topology.placement.select.fast;

import java.util.Arrays;
import java.util.Objects;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.Counts;
import org.slurmtwin.topology.placement.cluster.NodeKinds;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.cluster.NodeRanking;
import org.slurmtwin.topology.placement.distribute.Choice;
import org.slurmtwin.topology.placement.distribute.DeviceSelection;
import org.slurmtwin.topology.placement.distribute.NodeShares;
import org.slurmtwin.topology.placement.request.GresNeed;
import org.slurmtwin.topology.placement.request.IdleShare;
import org.slurmtwin.topology.placement.request.JobDetails;
import org.slurmtwin.topology.placement.request.NormalizedRequest;

/**
 * Places a job of one node without working out any offer. The first node that has the job's {@code
 * NodeMinimum} is the first that could hold it. If that node has free all that the job would get of
 * an idle node of its kind, the job gets just that. Any other case is left to the full rules.
 */
public final class FirstFitPath {
  /** How a try ended. */
  public enum Result {
    CHOSEN,
    FAILED,
    UNDECIDED
  }

  /** Applies the full rules to one idle node. */
  public interface IdleRules {
    IdleShare shareOf(NormalizedRequest request, int node);
  }

  private final NodeKinds kinds;
  private final IdleRules idleRules;
  private final DeviceSelection devices;

  public FirstFitPath(NodeKinds kinds, IdleRules idleRules) {
    this.kinds = kinds;
    this.idleRules = idleRules;
    devices = new DeviceSelection(kinds);
  }

  /** The request must have a fixed share, and no job of the load may restrict others. */
  public Result choose(
      NormalizedRequest request,
      long[] candidates,
      NodeLoad load,
      NodeRanking ranking,
      Choice choice) {
    long[][] weights = Objects.requireNonNull(request.details.rules().membersByWeight);
    for (int rank = 0; rank < ranking.count(); rank++) {
      for (long[] ofWeight : weights) {
        for (int word = 0; word < ofWeight.length; word++) {
          long nodes = candidates[word] & ofWeight[word] & ranking.inWord(rank, word);
          for (nodes = NodeScreen.byWord(request, word, nodes, load);
              nodes != 0;
              nodes &= nodes - 1) {
            int node = Bits.lowest(word, nodes);
            if (Bits.has(load.idle(), node) || request.minimum.isFreeOn(node, load)) {
              return take(request, node, load, choice) ? Result.CHOSEN : Result.UNDECIDED;
            }
          }
        }
      }
    }
    return Result.FAILED;
  }

  private boolean take(NormalizedRequest request, int node, NodeLoad load, Choice choice) {
    int kind = kinds.of(node);
    if (kinds.namesSockets(kind) || kinds.gpus(kind).areShared()) {
      return false;
    }
    IdleShare share = request.idleOffers.shares[kind];
    if (share == null) {
      share = idleRules.shareOf(request, node);
      request.idleOffers.shares[kind] = share;
    }
    JobDetails job = request.details;
    GresNeed need = job.gres().isEmpty() ? null : job.gres().get(0);
    if (!isFree(share, job, node, load)
        || (need != null
            && need.freeOn(node, load)
                < Math.max(Math.max(share.gres(), need.leastOnNode()), job.jobGpus()))) {
      return false;
    }
    Arrays.fill(choice.nodesToFill(), 0);
    Bits.add(choice.nodesToFill(), node);
    NodeShares shares = choice.sharesToFill();
    shares.clear();
    shares.add(node, share.cpus(), share.heldCpus(), share.memoryMb());
    if (need != null) {
      devices.add(job, need, share.gres(), node, load, shares);
    }
    choice.complete(job, share.cpus());
    return true;
  }

  private static boolean isFree(IdleShare share, JobDetails job, int node, NodeLoad load) {
    // DefMemPerGPU limits the GPUs even of a job that asks for its memory otherwise.
    long forGpus =
        job.gpus() == null ? 0 : Counts.saturated(job.rules().defaultMemoryPerGpu, share.gres());
    return share.cpus() > 0
        && (share.gres() > 0 || job.gres().isEmpty())
        && load.unusedCpus(node) >= share.heldCpus()
        && (!job.rules().tracksMemory
            || load.freeMemoryMb(node) >= Math.max(share.memoryMb(), forGpus));
  }
}
