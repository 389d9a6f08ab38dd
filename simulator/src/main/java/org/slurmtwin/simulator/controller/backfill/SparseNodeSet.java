package org.slurmtwin.simulator.controller.backfill;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.JobResources;
import org.slurmtwin.topology.placement.cluster.NodeLoad;

/** One job's nodes, as the few words of a node set that are not 0. */
public final class SparseNodeSet {
  int size;
  int[] word = new int[4];
  long[] bits = new long[4];

  void set(long[] nodes) {
    size = 0;
    for (int at = 0; at < nodes.length; at++) {
      if (nodes[at] != 0) {
        append(at, nodes[at]);
      }
    }
  }

  void set(JobResources allocation) {
    size = 0;
    for (int k = 0; k < allocation.size(); k++) {
      int node = allocation.node(k);
      if (size == 0 || word[size - 1] != node >> 6) {
        append(node >> 6, 0);
      }
      bits[size - 1] |= 1L << node;
    }
  }

  int[] nodes() {
    return IntStream.range(0, size)
        .flatMap(
            i -> Arrays.stream(Bits.toArray(new long[] {bits[i]})).map(bit -> word[i] * 64 + bit))
        .toArray();
  }

  public boolean overlaps(long[] nodes) {
    long both = 0;
    for (int i = 0; i < size; i++) {
      both |= nodes[word[i]] & bits[i];
    }
    return both != 0;
  }

  /** Takes these nodes out of a set of open ones, and returns the CPUs that are free on those. */
  public long removeFrom(long[] open, NodeLoad load) {
    long cpus = 0;
    for (int i = 0; i < size; i++) {
      long both = open[word[i]] & bits[i];
      if (both != 0) {
        open[word[i]] ^= both;
        cpus += load.freeCpusInWord(word[i], both);
      }
    }
    return cpus;
  }

  private void append(int index, long nodes) {
    if (size == word.length) {
      word = Arrays.copyOf(word, 2 * size);
      bits = Arrays.copyOf(bits, 2 * size);
    }
    word[size] = index;
    bits[size++] = nodes;
  }
}
