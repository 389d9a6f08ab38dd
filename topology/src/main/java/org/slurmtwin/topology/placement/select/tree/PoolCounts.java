package org.slurmtwin.topology.placement.select.tree;

import java.util.Arrays;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.NodeGroups;
import org.slurmtwin.topology.placement.cluster.SwitchTree;

/**
 * How many nodes of a pool lie below each switch, and the unused leaves of each such size. One
 * choice's pool is much like the last one's, so only the words that differ are counted again.
 */
final class PoolCounts {
  private final SwitchTree tree;
  private final int leafWords;

  /** For each switch, its place among the leaves, or -1. */
  private final int[] place;

  // For each word of nodes, from firstOfWord[word] on: the switches above any, and which they are
  // above.
  private final int[] firstOfWord;
  private final int[] switches;
  private final long[] bits;

  /** How many of those are in the last pool. */
  private final int[] inEntry;

  // The last pool, before anything was taken from it.
  private final long[] pool;
  private final int[] inPool;
  private final long[] leavesOfPool;

  // What is left of it: the nodes by switch, and for each size a set of leaves by their places.
  private final int[] left;
  private final long[] unusedLeaves;

  PoolCounts(SwitchTree tree, int words) {
    this.tree = tree;
    NodeGroups below = tree.below;
    leafWords = (tree.leaves.length + 63) >> 6;
    place = new int[tree.size];
    Arrays.fill(place, -1);
    pool = new long[words];
    inPool = new int[tree.size];
    left = new int[tree.size];
    leavesOfPool =
        new long[(Arrays.stream(tree.leaves).map(below::size).max().orElse(0) + 1) * leafWords];
    unusedLeaves = new long[leavesOfPool.length];
    for (int at = 0; at < tree.leaves.length; at++) {
      place[tree.leaves[at]] = at;
      Bits.add(leavesOfPool, at);
    }
    int entries = below.from(tree.size);
    firstOfWord = new int[words + 1];
    switches = new int[entries];
    bits = new long[entries];
    inEntry = new int[entries];
    for (int entry = 0; entry < entries; entry++) {
      firstOfWord[below.word(entry)]++;
    }
    for (int word = 1; word <= words; word++) {
      firstOfWord[word] += firstOfWord[word - 1];
    }
    for (int at = 0; at < tree.size; at++) {
      for (int entry = below.from(at); entry < below.to(at); entry++) {
        int slot = --firstOfWord[below.word(entry)];
        switches[slot] = at;
        bits[slot] = below.bits(entry);
      }
    }
  }

  /** Counts a pool, with no leaf in use. */
  void start(long[] next) {
    for (int word = 0; word < pool.length; word++) {
      if (pool[word] != next[word]) {
        recount(word, next[word]);
        pool[word] = next[word];
      }
    }
    System.arraycopy(inPool, 0, left, 0, left.length);
    Bits.copy(leavesOfPool, unusedLeaves);
  }

  private void recount(int word, long is) {
    for (int entry = firstOfWord[word], end = firstOfWord[word + 1]; entry < end; entry++) {
      int gain = Long.bitCount(is & bits[entry]) - inEntry[entry];
      if (gain == 0) {
        continue;
      }
      inEntry[entry] += gain;
      int at = switches[entry];
      int before = inPool[at];
      inPool[at] = before + gain;
      int leaf = place[at];
      if (leaf >= 0) {
        leavesOfPool[before * leafWords + (leaf >> 6)] ^= 1L << leaf;
        leavesOfPool[(before + gain) * leafWords + (leaf >> 6)] ^= 1L << leaf;
      }
    }
  }

  private int bitOf(int leaf, int size) {
    return ((size * leafWords) << 6) + place[leaf];
  }

  int nodesBelow(int at) {
    return left[at];
  }

  void use(int leaf, int taken) {
    Bits.remove(unusedLeaves, bitOf(leaf, left[leaf]));
    for (int at = leaf, below = -1; at != below; below = at, at = tree.parent[at]) {
      left[at] -= taken;
    }
  }

  /** Returns the first place in a range that has an unused leaf of that size, or -1. */
  int firstUnused(int size, int from, int to) {
    long wanted = -1L << from;
    for (int word = from >> 6; word << 6 < to; word++, wanted = -1L) {
      long leaves = unusedLeaves[size * leafWords + word] & wanted;
      if (leaves != 0) {
        int first = Bits.lowest(word, leaves);
        return first < to ? first : -1;
      }
    }
    return -1;
  }
}
