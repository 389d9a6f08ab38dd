package org.slurmtwin.simulator.controller.backfill;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.slurmtwin.simulator.controller.config.BackfillParameters;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/**
 * A cycle's plan: which whole nodes are reserved in which slots of time. Slots follow each other
 * without gaps, and are named by their index.
 */
public final class NodeSpace {
  /** Hears of each change, after it is made. */
  public interface Listener {
    void cleared();

    void reserved(SparseNodeSet nodes, long from);
  }

  private final int words;
  private final long maxSlots;
  private final List<Listener> listeners = new ArrayList<>();

  /** Those past {@code size} are spare ones from earlier cycles. */
  private TimeSlot[] slots = new TimeSlot[16];

  private long[] begins = new long[16];
  private int size;
  private long end;

  public NodeSpace(BackfillParameters parameters, NodeTable table) {
    words = table.words();
    maxSlots = parameters.maxSlots();
  }

  public void listen(Listener listener) {
    listeners.add(listener);
  }

  /** Begins an empty plan, whose one slot runs from {@code from} to {@code to}. */
  void reset(long from, long to) {
    size = 0;
    end = to;
    Arrays.fill(insert(0, from).reserved, 0);
    for (int i = 0; i < listeners.size(); i++) {
      listeners.get(i).cleared();
    }
  }

  /** Moves both ends on, as the clock does. Neither may pass an edge. */
  public void moveEnds(long from, long to) {
    begins[0] = from;
    end = to;
  }

  public int size() {
    return size;
  }

  /** Whether a reservation would be within bf_node_space_size after so many more slots are made. */
  public boolean hasRoomFor(int moreSlots) {
    return (long) size + moreSlots < maxSlots;
  }

  public TimeSlot slot(int index) {
    return slots[index];
  }

  /** When the slot begins; {@link EventQueue#NEVER} past the last. */
  public long begin(int index) {
    return index < size ? begins[index] : EventQueue.NEVER;
  }

  /** The slot that holds that second, looking from {@code first} on; {@link #size} if none does. */
  public int slotAt(long time, int first) {
    if (time >= end) {
      return size;
    }
    if (begin(first + 1) > time) {
      return first;
    }
    if (begin(first + 2) > time) {
      return first + 1;
    }
    int at = first;
    for (int length = size - first; length > 1; length -= length >> 1) {
      // Which half holds the time is as good as random, so this avoids a branch.
      at += (int) ((begins[at + (length >> 1)] - time - 1) >> 63) & (length >> 1);
    }
    return at;
  }

  /**
   * When a job that would run from a slot until {@code to} is tried next: at the first edge at
   * which one of its usable nodes comes free. Slurm looks one slot further than the job reaches,
   * and then takes the edge after next.
   */
  long nextFreeing(WillRunQuery query, int first, long to) {
    for (int index = first; index + 1 < size; index++) {
      if (slots[index + 1].frees(query.usable(), query.usableVersion(), slots[index])) {
        return begins[index + 1];
      }
      if (begins[index] > to) {
        return begin(index + 2);
      }
    }
    return EventQueue.NEVER;
  }

  /** Gives those of the nodes that are unreserved from a slot until {@code to}, inclusive. */
  public void unreserved(long[] among, int first, long to, long[] result) {
    if (first < size) {
      long[] reserved = slots[first].reserved;
      for (int w = 0; w < result.length; w++) {
        result[w] = among[w] & ~reserved[w];
      }
    } else {
      Bits.copy(among, result);
    }
    for (int index = first + 1; index < size && begins[index] <= to; index++) {
      slots[index].removeNewFrom(result);
    }
  }

  /** The first edge, from a slot until {@code to}, at which one of the nodes is reserved. */
  long firstReserved(SparseNodeSet nodes, int first, long to) {
    for (int index = first; index < size && begins[index] < to; index++) {
      if (nodes.overlaps(slots[index].reserved)) {
        return begins[index];
      }
    }
    return EventQueue.NEVER;
  }

  void reserve(SparseNodeSet nodes, long from, long to) {
    if (from >= end || from >= to) {
      return;
    }
    int first = split(from, 0);
    int last = to < end ? split(to, first) : size;
    // The nodes were unreserved in between, so only the two outer edges change.
    slots[first].begin(nodes);
    if (last < size) {
      slots[last].end(nodes);
    }
    for (int index = first; index < last; index++) {
      slots[index].reserve(nodes);
    }
    for (int i = 0; i < listeners.size(); i++) {
      listeners.get(i).reserved(nodes, from);
    }
  }

  /** Returns the slot that begins at that time, which it makes if need be. */
  private int split(long time, int searchFrom) {
    int index = slotAt(time, searchFrom);
    if (begins[index] >= time) {
      return index;
    }
    Bits.copy(slots[index].reserved, insert(index + 1, time).reserved);
    return index + 1;
  }

  private TimeSlot insert(int index, long begin) {
    if (size == slots.length) {
      slots = Arrays.copyOf(slots, 2 * size);
      begins = Arrays.copyOf(begins, 2 * size);
    }
    TimeSlot spare = slots[size] == null ? new TimeSlot(words) : slots[size];
    spare.reset(size);
    System.arraycopy(begins, index, begins, index + 1, size - index);
    System.arraycopy(slots, index, slots, index + 1, size++ - index);
    begins[index] = begin;
    slots[index] = spare;
    return spare;
  }
}
