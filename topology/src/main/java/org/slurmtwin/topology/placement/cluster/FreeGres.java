package org.slurmtwin.topology.placement.cluster;

/**
 * The free GRES of each node, by type. It also keeps the sets of nodes with at least 1, 2, 4 and 8
 * free, so that on a busy GPU cluster most nodes are ruled out 64 at a time.
 */
final class FreeGres {
  private static final int LEVELS = 4;

  private final int nodes;
  private final int words;

  /** By type, then node. Below 0 if a reconfiguration took away what jobs hold. */
  private final long[] free;

  /** By type, then level, then word. */
  private final long[] atLeast;

  FreeGres(NodeTable table) {
    NodeKinds kinds = table.kinds();
    nodes = table.size();
    words = table.words();
    int types = kinds.gresTypes().size();
    free = new long[types * nodes];
    atLeast = new long[types * LEVELS * words];
    for (int type = 0; type < types; type++) {
      for (int node = 0; node < nodes; node++) {
        change(node, type, kinds.gres(kinds.of(node), type));
      }
    }
  }

  void change(int node, int type, long by) {
    int before = levelsOf(free[type * nodes + node]);
    free[type * nodes + node] += by;
    int after = levelsOf(free[type * nodes + node]);
    for (int level = Math.min(before, after); level < Math.max(before, after); level++) {
      atLeast[(type * LEVELS + level) * words + (node >> 6)] ^= 1L << node;
    }
  }

  private static int levelsOf(long count) {
    return Math.min(LEVELS, Long.SIZE - Long.numberOfLeadingZeros(Math.max(0, count)));
  }

  long on(int node, int type) {
    return Math.max(0, free[type * nodes + node]);
  }

  /**
   * Returns a word's nodes that have so many free, at least 1, and perhaps some that have fewer.
   */
  long mayHave(int word, int type, long count) {
    return atLeast[(type * LEVELS + levelsOf(count) - 1) * words + word];
  }

  void copyFrom(FreeGres other) {
    Bits.copy(other.free, free);
    Bits.copy(other.atLeast, atLeast);
  }
}
