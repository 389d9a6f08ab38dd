package org.slurmtwin.topology.placement.select.fast;

import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.NodeKinds;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.request.NodeMinimum;
import org.slurmtwin.topology.placement.request.NodeOffer;
import org.slurmtwin.topology.placement.request.NormalizedRequest;

/**
 * Drops the candidates that lack a job's {@link NodeMinimum}. The full rules would find that they
 * offer nothing, and drop them too, so no choice changes. On a busy cluster few nodes are left, and
 * most calls fail here.
 */
public final class NodeScreen {
  private NodeScreen() {}

  /**
   * Writes the eligible candidates that may have room to a set, which may be the candidates
   * themselves, and returns how many there are.
   *
   * @param enough once so many are found, the rest are only tested a word at a time
   */
  public static int narrow(
      NormalizedRequest request, long[] candidates, NodeLoad load, int enough, long[] into) {
    NodeMinimum least = request.minimum;
    long[] idle = load.idle();
    boolean sharesCpus = request.sharesCpus();
    int count = 0;
    for (int word = 0; word < into.length; word++) {
      long nodes =
          sharesCpus
              ? toShare(request, word, candidates[word], load)
              : byWord(request, word, candidates[word], load);
      for (long busy = count < enough && !sharesCpus ? nodes & ~idle[word] : 0;
          busy != 0;
          busy &= busy - 1) {
        nodes ^= least.isFreeOn(Bits.lowest(word, busy), load) ? 0 : busy & -busy;
      }
      into[word] = nodes;
      count += Long.bitCount(nodes);
    }
    return count;
  }

  /** Whether {@link #narrow} would leave the job's least number of nodes. */
  public static boolean passesEnough(NormalizedRequest request, long[] candidates, NodeLoad load) {
    long[] eligible = request.eligible();
    long[] idle = load.idle();
    boolean sharesCpus = request.sharesCpus();
    int missing = request.minNodes();
    for (int word = 0; missing > 0 && word < idle.length; word++) {
      missing -=
          Long.bitCount(
              sharesCpus
                  ? toShare(request, word, candidates[word], load)
                  : candidates[word] & eligible[word] & idle[word]);
    }
    if (missing <= 0 || sharesCpus || request.wholeNodes()) {
      return missing <= 0;
    }
    for (int word = 0; word < idle.length; word++) {
      long busy = candidates[word] & ~idle[word];
      for (busy = busy == 0 ? 0 : byWord(request, word, busy, load); busy != 0; busy &= busy - 1) {
        if (request.minimum.isFreeOn(Bits.lowest(word, busy), load) && --missing == 0) {
          return true;
        }
      }
    }
    return false;
  }

  /** As {@link #passesEnough}, and whether their offers could add up to the job's CPUs. */
  public static boolean offerEnough(NormalizedRequest request, long[] candidates, NodeLoad load) {
    if (request.firstFit || request.sharesCpus()) {
      return passesEnough(request, candidates, load);
    }
    NodeKinds kinds = load.kinds();
    int nodes = request.minNodes();
    long cpus = request.askedCpus();
    for (int word = 0; word < candidates.length; word++) {
      for (long rest = byWord(request, word, candidates[word], load); rest != 0; rest &= rest - 1) {
        int node = Bits.lowest(word, rest);
        int unused = load.unusedCpus(node);
        int free = request.extras().usableCpus(node, unused, load);
        int offer =
            Bits.has(load.idle(), node) && free == unused
                ? request.idleOffers.cpus[kinds.of(node)]
                : request.minimum.isFreeOn(node, load)
                    ? NodeOffer.cpus(
                        request.details,
                        kinds.hardwareOf(node),
                        free,
                        load.freeMemoryMb(node),
                        request.minimum.heldInPartition(node, load))
                    : 0;
        nodes -= offer > 0 ? 1 : 0;
        cpus -= offer;
        if (nodes <= 0 && cpus <= 0) {
          return true;
        }
      }
    }
    return false;
  }

  /** How many of the candidates may have the job's GRES free, whatever else they lack. */
  public static int withGres(NormalizedRequest request, long[] candidates, NodeLoad load) {
    int count = 0;
    for (int word = 0; word < candidates.length; word++) {
      long open = candidates[word] & (load.open()[word] | load.rows().shared()[word]);
      count +=
          open == 0
              ? 0
              : Long.bitCount(
                  open & (load.idle()[word] | mayHaveGres(request.minimum, word, load)));
    }
    return count;
  }

  /** The part of the test that takes 64 nodes at a time, for a job that shares no cores. */
  static long byWord(NormalizedRequest request, int word, long candidates, NodeLoad load) {
    long idle = load.idle()[word];
    long nodes =
        candidates & request.eligible()[word] & (request.wholeNodes() ? idle : load.open()[word]);
    return nodes == 0 || request.minimum.gres() == 0
        ? nodes
        : nodes & (idle | mayHaveGres(request.minimum, word, load));
  }

  /** The whole test for a job that shares cores. It never shares memory or GRES. */
  private static long toShare(NormalizedRequest request, int word, long candidates, NodeLoad load) {
    long idle = load.idle()[word];
    long nodes =
        candidates & request.eligible()[word] & (load.open()[word] | load.rows().shared()[word]);
    for (long busy = nodes & ~idle; busy != 0; busy &= busy - 1) {
      int node = Bits.lowest(word, busy);
      int shared = load.rows().mostToShare(request.details.rules(), node);
      nodes ^= request.minimum.isFreeOn(node, load, shared) ? 0 : busy & -busy;
    }
    return nodes;
  }

  private static long mayHaveGres(NodeMinimum least, int word, NodeLoad load) {
    long nodes = 0;
    for (int type : least.gresTypes()) {
      nodes |= load.mayHaveGres(word, type, least.gresOfOneType());
    }
    return nodes;
  }
}
