package org.slurmtwin.topology.placement.cluster;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A list of node sets, such as the leaves of a tree. Each keeps only its non-empty words, as the
 * entries {@code from(group)} to {@code to(group)}, so all together take no more room than the
 * nodes do.
 */
public final class NodeGroups {
  private int[] starts = new int[8];
  private int[] words = new int[8];
  private int[] owners = new int[8];
  private long[] bits = new long[8];
  private int groups;
  private int entries;

  /** Each array holds the node indexes of one group. */
  public static NodeGroups of(List<int[]> members) {
    var groups = new NodeGroups();
    for (int[] nodes : members) {
      int[] sorted = nodes.clone();
      Arrays.sort(sorted);
      for (int node : sorted) {
        groups.append(node >> 6, 1L << node);
      }
      groups.endGroup();
    }
    return groups;
  }

  public void clear() {
    groups = 0;
    entries = 0;
  }

  /** Adds nodes to the group being built, in ascending order of words. */
  public void append(int word, long nodes) {
    if (nodes == 0) {
      return;
    }
    if (entries > starts[groups] && words[entries - 1] == word) {
      bits[entries - 1] |= nodes;
      return;
    }
    if (entries == words.length) {
      words = Arrays.copyOf(words, 2 * entries);
      owners = Arrays.copyOf(owners, 2 * entries);
      bits = Arrays.copyOf(bits, 2 * entries);
    }
    owners[entries] = groups;
    words[entries] = word;
    bits[entries++] = nodes;
  }

  void endGroup() {
    if (groups + 1 == starts.length) {
      starts = Arrays.copyOf(starts, 2 * starts.length);
    }
    starts[++groups] = entries;
  }

  /** Forgets the nodes appended to the group being built. */
  public void discardGroup() {
    entries = starts[groups];
  }

  public void endGroupUnlessEmpty() {
    if (entries > starts[groups]) {
      endGroup();
    }
  }

  public int size() {
    return groups;
  }

  public int from(int group) {
    return starts[group];
  }

  public int to(int group) {
    return starts[group + 1];
  }

  public int word(int entry) {
    return words[entry];
  }

  public long bits(int entry) {
    return bits[entry];
  }

  public int count(int group, long[] among) {
    int count = 0;
    for (int entry = starts[group]; entry < starts[group + 1]; entry++) {
      count += Long.bitCount(bits[entry] & among[words[entry]]);
    }
    return count;
  }

  /** Fills in {@link #count} for each group. */
  public void countEach(long[] among, int[] counts) {
    Arrays.fill(counts, 0, groups, 0);
    // One flat loop, since a loop for each group would mispredict its end every few groups.
    for (int entry = 0; entry < entries; entry++) {
      counts[owners[entry]] += Long.bitCount(bits[entry] & among[words[entry]]);
    }
  }

  public int size(int group) {
    return IntStream.range(from(group), to(group)).map(entry -> Long.bitCount(bits[entry])).sum();
  }

  public boolean overlaps(int group, long[] set) {
    for (int entry = starts[group]; entry < starts[group + 1]; entry++) {
      if ((bits[entry] & set[words[entry]]) != 0) {
        return true;
      }
    }
    return false;
  }

  public boolean overlaps(int group, NodeGroups others, int other) {
    int at = starts[group];
    for (int entry = others.from(other); entry < others.to(other); entry++) {
      int found = Arrays.binarySearch(words, at, starts[group + 1], others.words[entry]);
      if (found >= 0 && (bits[found] & others.bits[entry]) != 0) {
        return true;
      }
      at = found >= 0 ? found : ~found;
    }
    return false;
  }

  public boolean liesIn(int group, long[] set) {
    for (int entry = starts[group]; entry < starts[group + 1]; entry++) {
      if ((bits[entry] & ~set[words[entry]]) != 0) {
        return false;
      }
    }
    return true;
  }

  public void addTo(int group, long[] set) {
    for (int entry = starts[group]; entry < starts[group + 1]; entry++) {
      set[words[entry]] |= bits[entry];
    }
  }

  public long[] setOf(int group, int length) {
    long[] set = new long[length];
    addTo(group, set);
    return set;
  }

  /** Returns the nodes together with every group that has one of them. */
  public long[] around(long[] nodes) {
    long[] around = nodes.clone();
    for (int group = 0; group < groups; group++) {
      if (overlaps(group, nodes)) {
        addTo(group, around);
      }
    }
    return around;
  }

  public void removeFrom(int group, long[] set) {
    for (int entry = starts[group]; entry < starts[group + 1]; entry++) {
      set[words[entry]] &= ~bits[entry];
    }
  }
}
