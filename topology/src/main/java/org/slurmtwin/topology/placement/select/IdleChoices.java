package org.slurmtwin.topology.placement.select;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.cluster.NodeRanking;
import org.slurmtwin.topology.placement.distribute.Choice;
import org.slurmtwin.topology.placement.request.NormalizedRequest;

/**
 * Remembers choices among nodes that are all idle, where the load has no say. A job of several full
 * GPU nodes is planned on the same ones in cycle after cycle.
 */
final class IdleChoices {
  private static final int SLOT_BITS = 10;

  /** {@code ranked} holds the candidates of each rank, one set after the other. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Known(NormalizedRequest request, long[] ranked, long[] nodes, long cpus) {}

  private final @Nullable Known[] slots = new Known[1 << SLOT_BITS];
  private long[] ranked = {};
  private int slot;

  /** With blocks, and where jobs share cores, jobs on other nodes count as well. */
  static boolean apply(NormalizedRequest request, long[] candidates, NodeLoad load, Choice choice) {
    return !choice.wantsShares()
        && !request.details.rules().clusterHasBlocks
        && !request.sharesCpus()
        && !request.details.ownsTopology()
        && !load.hasSuspendedJobs()
        && !load.rows().restrictOthers()
        && Bits.containsAll(load.idle(), candidates);
  }

  /** Fills the choice if it is known. If not, the caller may {@link #remember} it. */
  boolean recall(NormalizedRequest request, long[] candidates, NodeRanking ranking, Choice choice) {
    int words = candidates.length;
    if (ranked.length != ranking.count() * words) {
      ranked = new long[ranking.count() * words];
    }
    for (int rank = 0; rank < ranking.count(); rank++) {
      for (int word = 0; word < words; word++) {
        ranked[rank * words + word] = candidates[word] & ranking.inWord(rank, word);
      }
    }
    slot = ((Arrays.hashCode(ranked) + request.hashCode()) * 0x9E3779B9) >>> -SLOT_BITS;
    Known known = slots[slot];
    if (known == null || known.request != request || !Arrays.equals(known.ranked, ranked)) {
      return false;
    }
    Bits.copy(known.nodes, choice.nodesToFill());
    choice.complete(request.details, known.cpus);
    return true;
  }

  /** Keeps the answer to the question that {@link #recall} last had none to. */
  void remember(NormalizedRequest request, Choice choice) {
    slots[slot] = new Known(request, ranked.clone(), choice.nodes().clone(), choice.cpus());
  }
}
