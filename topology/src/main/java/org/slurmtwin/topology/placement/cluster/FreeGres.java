package org.slurmtwin.topology.placement.cluster;

/**
 * The free GRES of each node, by type. It also keeps the sets of nodes with at least 1, 2, 4 and 8
 * free, so that on a busy GPU cluster most nodes are ruled out 64 at a time.
 */
final class FreeGres {
  private static final int LEVELS = 4;
  private static final byte[] LEVELS_OF = {0, 1, 2, 2, 3, 3, 3, 3};

  private final int types;

  /** By node, then type. Below 0 if a reconfiguration took away what jobs hold. */
  private final long[] free;

  /** By word, then type, then level. */
  private final long[] atLeast;

  FreeGres(NodeTable table) {
    NodeKinds kinds = table.kinds();
    types = kinds.gresTypes().size();
    free = new long[types * table.size()];
    atLeast = new long[types * LEVELS * table.words()];
    for (int type = 0; type < types; type++) {
      for (int node = 0; node < table.size(); node++) {
        change(node, type, kinds.gres(kinds.of(node), type));
      }
    }
  }

  void change(int node, int type, long by) {
    int before = levelsOf(free[node * types + type]);
    free[node * types + type] += by;
    int after = levelsOf(free[node * types + type]);
    long flips = ((1L << before) - 1) ^ ((1L << after) - 1);
    int at = ((node >> 6) * types + type) * LEVELS;
    for (int level = 0; level < LEVELS; level++) {
      atLeast[at + level] ^= (flips >>> level & 1) << node;
    }
  }

  private static int levelsOf(long count) {
    return count < 0 ? 0 : count < LEVELS_OF.length ? LEVELS_OF[(int) count] : LEVELS;
  }

  long on(int node, int type) {
    return Math.max(0, free[node * types + type]);
  }

  /**
   * Returns a word's nodes that have so many free, at least 1, and perhaps some that have fewer.
   */
  long mayHave(int word, int type, long count) {
    return atLeast[(word * types + type) * LEVELS + levelsOf(count) - 1];
  }

  void copyFrom(FreeGres other) {
    Bits.copy(other.free, free);
    Bits.copy(other.atLeast, atLeast);
  }
}
