package org.slurmtwin.simulator.controller;

import java.util.Arrays;
import org.slurmtwin.simulator.engine.Agenda;
import org.slurmtwin.topology.placement.Bits;

/** Which whole nodes one backfill pass has booked, in which slices of time. */
final class Plan {
  private final int words;
  private final long[] inUse;
  private long nodeSet;

  /** Those past {@code size} are spare ones from earlier passes. */
  private Slice[] slices = new Slice[16];

  /** When each slice begins. */
  private long[] begins = new long[16];

  private int size;
  private long end;

  Plan(int words) {
    this.words = words;
    inUse = new long[words];
  }

  /** Begins an empty plan whose one slice runs from {@code from} to {@code to}. */
  void reset(long from, long to) {
    size = 0;
    end = to;
    Arrays.fill(insert(0, from).booked, 0);
  }

  /** Moves both ends on, past no edge. */
  void stretch(long from, long to) {
    begins[0] = from;
    end = to;
  }

  int size() {
    return size;
  }

  Slice slice(int index) {
    return slices[index];
  }

  long begin(int index) {
    return index < size ? begins[index] : Agenda.NEVER;
  }

  /**
   * The slice that holds that second, looking from {@code index} on; {@link #size} if none does.
   */
  int indexAt(long time, int index) {
    if (time >= end) {
      return size;
    }
    if (begin(index + 1) > time) {
      return index;
    }
    int at = index;
    for (int length = size - index; length > 1; length -= length >> 1) {
      // Which half holds the time is as good as random, so this avoids a branch.
      at += (int) ((begins[at + (length >> 1)] - time - 1) >> 63) & (length >> 1);
    }
    return at;
  }

  /** Says which nodes the next trials are about. */
  void use(long[] nodes) {
    if (!Arrays.equals(nodes, inUse)) {
      Bits.copy(nodes, inUse);
      nodeSet++;
    }
  }

  /** A number that changes when the nodes in use do. */
  long nodeSet() {
    return nodeSet;
  }

  /**
   * The next trial time for a job that would run from a slice until {@code to}: the first edge at
   * which a node in use comes free, looking one slice further than the job reaches.
   */
  long nextTrial(int first, long to) {
    for (int index = first; index < size; index++) {
      if (index + 1 < size && frees(index + 1)) {
        return begins[index + 1];
      }
      if (begins[index] > to) {
        return begin(index + 2);
      }
    }
    return Agenda.NEVER;
  }

  /** Gives the nodes in use that are unbooked from a slice until {@code to}, inclusive. */
  void unbooked(int first, long to, long[] nodes) {
    unbooked(inUse, first, to, nodes);
  }

  void unbooked(long[] among, int first, long to, long[] nodes) {
    if (first < size) {
      long[] booked = slices[first].booked;
      for (int w = 0; w < nodes.length; w++) {
        nodes[w] = among[w] & ~booked[w];
      }
    } else {
      Bits.copy(among, nodes);
    }
    for (int index = first + 1; index < size && begins[index] <= to; index++) {
      slices[index].removeNewFrom(nodes);
    }
  }

  /**
   * The first edge, from a slice until {@code to}, at which one of the nodes is booked, or NEVER.
   */
  long firstBooking(NodeWords nodes, int first, long to) {
    for (int index = first; index < size && begins[index] < to; index++) {
      if (nodes.overlaps(slices[index].booked)) {
        return begins[index];
      }
    }
    return Agenda.NEVER;
  }

  void book(NodeWords nodes, long from, long to) {
    if (from >= end || from >= to) {
      return;
    }
    int first = split(from, 0);
    int last = to < end ? split(to, first) : size;
    // The nodes were unbooked in between, so only the two outer edges can have changed.
    slices[first].begun.addAll(nodes);
    slices[first].freesFor = -1;
    if (last < size) {
      slices[last].ended.addAll(nodes);
      slices[last].freesFor = -1;
    }
    for (int i = 0; i < nodes.size; i++) {
      int word = nodes.word[i];
      long bits = nodes.bits[i];
      for (int index = first; index < last; index++) {
        slices[index].booked[word] |= bits;
      }
    }
  }

  private boolean frees(int index) {
    Slice slice = slices[index];
    if (slice.freesFor != nodeSet) {
      long[] before = slices[index - 1].booked;
      long freed = 0;
      for (int i = 0; i < slice.ended.size && freed == 0; i++) {
        int word = slice.ended.word[i];
        freed = inUse[word] & before[word] & ~slice.booked[word];
      }
      slice.frees = freed != 0;
      slice.freesFor = nodeSet;
    }
    return slice.frees;
  }

  /** Returns the slice that begins at that time. */
  private int split(long time, int searchFrom) {
    int index = indexAt(time, searchFrom);
    Slice holder = slices[index];
    if (begins[index] >= time) {
      return index;
    }
    Bits.copy(holder.booked, insert(index + 1, time).booked);
    return index + 1;
  }

  private Slice insert(int index, long begin) {
    if (size == slices.length) {
      slices = Arrays.copyOf(slices, 2 * size);
      begins = Arrays.copyOf(begins, 2 * size);
    }
    Slice spare = slices[size] == null ? new Slice(words) : slices[size];
    System.arraycopy(begins, index, begins, index + 1, size - index);
    begins[index] = begin;
    System.arraycopy(slices, index, slices, index + 1, size++ - index);
    slices[index] = spare;
    spare.reset();
    return spare;
  }
}
