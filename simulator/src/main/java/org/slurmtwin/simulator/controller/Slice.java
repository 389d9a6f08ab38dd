package org.slurmtwin.simulator.controller;

import org.slurmtwin.topology.placement.cluster.NodeLoad;

/** A stretch of a {@link Plan} in which the same nodes are booked. */
final class Slice {
  /** Stays with the object, wherever it stands in a plan. */
  final int id;

  final long[] booked;

  /**
   * The words in which a booking begins here. Outside them, it adds nothing to the slice before.
   */
  final WordList begun;

  /** The words in which a booking ends here. */
  final WordList ended;

  // The plan's count of changes when the slice was made, and when a booking last began or ended
  // here.
  long made;
  long changed;

  Slice(int id, int words) {
    this.id = id;
    booked = new long[words];
    begun = new WordList(words);
    ended = new WordList(words);
  }

  void reset(long change) {
    begun.clear();
    ended.clear();
    made = change;
    changed = change;
  }

  /** Whether a booking that begins here has one of the nodes, none of which was booked before. */
  boolean newlyBooks(long[] nodes) {
    long both = 0;
    for (int i = 0; i < begun.size; i++) {
      both |= nodes[begun.word[i]] & booked[begun.word[i]];
    }
    return both != 0;
  }

  /** The free CPUs of those that it has, among open nodes. */
  long newlyBookedCpus(long[] nodes, NodeLoad load) {
    long cpus = 0;
    for (int i = 0; i < begun.size; i++) {
      int word = begun.word[i];
      cpus += load.freeCpusInWord(word, nodes[word] & booked[word]);
    }
    return cpus;
  }

  /** Takes the booked nodes from a set that has none of those booked in the slice before. */
  void removeNewFrom(long[] nodes) {
    int[] words = begun.word;
    for (int i = 0; i < begun.size; i++) {
      nodes[words[i]] &= ~booked[words[i]];
    }
  }

  /** Whether one of the nodes is booked in the slice before and not in this one. */
  boolean frees(long[] nodes, Slice before) {
    long freed = 0;
    for (int i = 0; i < ended.size && freed == 0; i++) {
      int word = ended.word[i];
      freed = nodes[word] & before.booked[word] & ~booked[word];
    }
    return freed != 0;
  }
}
