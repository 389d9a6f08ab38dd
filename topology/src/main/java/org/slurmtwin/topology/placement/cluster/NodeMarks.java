package org.slurmtwin.topology.placement.cluster;

/** A set of nodes, each of which stays in it until its count is back at 0. */
final class NodeMarks {
  final long[] set;
  private int[] counts = {};
  private int members;

  NodeMarks(int words) {
    set = new long[words];
  }

  void change(int node, int by) {
    if (counts.length == 0) {
      counts = new int[set.length << 6];
    }
    boolean was = counts[node] > 0;
    counts[node] += by;
    if (was != counts[node] > 0) {
      set[node >> 6] ^= 1L << node;
      members += was ? -1 : 1;
    }
  }

  int count(int node) {
    return Bits.has(set, node) ? counts[node] : 0;
  }

  boolean isEmpty() {
    return members == 0;
  }

  void copyFrom(NodeMarks other) {
    if (members == 0 && other.members == 0) {
      return;
    }
    Bits.copy(other.set, set);
    members = other.members;
    if (counts.length == other.counts.length) {
      System.arraycopy(other.counts, 0, counts, 0, counts.length);
    } else {
      counts = other.counts.clone();
    }
  }
}
