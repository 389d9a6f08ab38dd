package org.slurmtwin.simulator.controller.backfill;

import org.slurmtwin.topology.placement.cluster.NodeLoad;

/** A stretch of a {@link NodeSpace} in which the same nodes are reserved. */
public final class TimeSlot {
  final long[] reserved;

  /**
   * The words in which a reservation begins here. In all others it adds nothing to the last slot.
   */
  private final DirtyWords begun;

  /** The words in which a reservation ends here. */
  private final DirtyWords ended;

  private int id;

  // The last answer of frees(), which holds until a reservation covers this slot or ends here.
  private long askedVersion = -1;
  private boolean freesAsked;

  TimeSlot(int words) {
    reserved = new long[words];
    begun = new DirtyWords(words);
    ended = new DirtyWords(words);
  }

  void reset(int newId) {
    begun.clear();
    ended.clear();
    id = newId;
    askedVersion = -1;
  }

  void begin(SparseNodeSet nodes) {
    begun.addAll(nodes);
  }

  void reserve(SparseNodeSet nodes) {
    for (int i = 0; i < nodes.size; i++) {
      reserved[nodes.word[i]] |= nodes.bits[i];
    }
    askedVersion = -1;
  }

  void end(SparseNodeSet nodes) {
    ended.addAll(nodes);
    askedVersion = -1;
  }

  /** Counts the plan's slots in the order in which they were made, so unlike an index it stays. */
  public int id() {
    return id;
  }

  /** Whether it reserves one of the nodes, none of which the slot before may have reserved. */
  public boolean reservesAnyOf(long[] nodes) {
    long both = 0;
    for (int i = 0; i < begun.size; i++) {
      both |= nodes[begun.word[i]] & reserved[begun.word[i]];
    }
    return both != 0;
  }

  /** The free CPUs of those that it reserves. The nodes must also be open. */
  public long reservedCpusOf(long[] nodes, NodeLoad load) {
    long cpus = 0;
    for (int i = 0; i < begun.size; i++) {
      int word = begun.word[i];
      cpus += load.freeCpusInWord(word, nodes[word] & reserved[word]);
    }
    return cpus;
  }

  /** Takes the reserved nodes from a set that has none of those reserved in the slot before. */
  public void removeNewFrom(long[] nodes) {
    int[] words = begun.word;
    for (int i = 0; i < begun.size; i++) {
      nodes[words[i]] &= ~reserved[words[i]];
    }
  }

  /**
   * Whether one of the nodes is reserved in the slot before and not in this one.
   *
   * @param version changes whenever the nodes do
   */
  boolean frees(long[] nodes, long version, TimeSlot before) {
    if (version != askedVersion) {
      askedVersion = version;
      freesAsked = frees(nodes, before);
    }
    return freesAsked;
  }

  private boolean frees(long[] nodes, TimeSlot before) {
    long freed = 0;
    for (int i = 0; i < ended.size && freed == 0; i++) {
      int word = ended.word[i];
      freed = nodes[word] & before.reserved[word] & ~reserved[word];
    }
    return freed != 0;
  }
}
