package org.slurmtwin.topology.placement.cluster;

/**
 * Up to three ranks of nodes, which are compared before Weight. Power saving uses them to put nodes
 * that are off behind those that are up.
 *
 * <p>A ranking never changes which sets it reads, but it does not copy them: each choice sees their
 * members at that moment.
 */
public final class NodeRanking {
  /** All nodes rank first. */
  public static final NodeRanking NONE = new NodeRanking(new long[0], new long[0], 1);

  private final long[] second;
  private final long[] last;
  private final int count;

  private NodeRanking(long[] second, long[] last, int count) {
    this.second = second;
    this.last = last;
    this.count = count;
  }

  /** Ranks these nodes behind all others. */
  public static NodeRanking of(long[] last) {
    return new NodeRanking(last, last, 2);
  }

  /** Ranks two sets behind all other nodes. A node in both ranks last. */
  public static NodeRanking of(long[] second, long[] last) {
    return new NodeRanking(second, last, 3);
  }

  public int count() {
    return count;
  }

  /** Returns the nodes of a word that have the rank, which counts from 0. */
  public long inWord(int rank, int word) {
    if (rank == 0) {
      return count == 1 ? -1L : ~(second[word] | last[word]);
    }
    return rank == count - 1 ? last[word] : second[word] & ~last[word];
  }

  public int rankOf(int node) {
    if (count == 1) {
      return 0;
    }
    return Bits.has(last, node) ? count - 1 : Bits.has(second, node) ? 1 : 0;
  }
}
