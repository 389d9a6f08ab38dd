package org.slurmtwin.topology.placement.select.fast;

import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.request.NodeMinimum;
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
    long[] eligible = request.eligible();
    long[] idle = load.idle();
    long[] open = request.wholeNodes() ? idle : load.open();
    boolean sharesCpus = request.sharesCpus();
    int count = 0;
    for (int word = 0; word < into.length; word++) {
      long nodes = candidates[word] & eligible[word] & (sharesCpus ? -1L : open[word]);
      if (nodes != 0 && !sharesCpus) {
        nodes &= least.gres() == 0 ? -1L : idle[word] | mayHaveGres(least, word, load);
        for (long busy = count < enough ? nodes & ~idle[word] : 0; busy != 0; busy &= busy - 1) {
          nodes ^= least.isFreeOn(Bits.lowest(word, busy), load) ? 0 : busy & -busy;
        }
      }
      into[word] = nodes;
      count += Long.bitCount(nodes);
    }
    return count;
  }

  private static long mayHaveGres(NodeMinimum least, int word, NodeLoad load) {
    long nodes = 0;
    for (int type : least.gresTypes()) {
      nodes |= load.mayHaveGres(word, type, least.gresOfOneType());
    }
    return nodes;
  }
}
