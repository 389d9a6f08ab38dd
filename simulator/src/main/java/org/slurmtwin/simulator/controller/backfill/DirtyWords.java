package org.slurmtwin.simulator.controller.backfill;

import java.util.Arrays;
import org.slurmtwin.topology.placement.cluster.Bits;

/** The indexes of some words of a node set, each once, in no order. */
final class DirtyWords {
  int size;
  int[] word = new int[8];
  private final long[] listed;

  DirtyWords(int words) {
    listed = new long[(words + 63) >> 6];
  }

  void clear() {
    for (; size > 0; size--) {
      listed[word[size - 1] >> 6] = 0;
    }
  }

  void addAll(SparseNodeSet nodes) {
    if (size + nodes.size > word.length) {
      word = Arrays.copyOf(word, 2 * (size + nodes.size));
    }
    for (int i = 0; i < nodes.size; i++) {
      int index = nodes.word[i];
      word[size] = index;
      size += (int) (~listed[index >> 6] >>> index) & 1;
      Bits.add(listed, index);
    }
  }
}
