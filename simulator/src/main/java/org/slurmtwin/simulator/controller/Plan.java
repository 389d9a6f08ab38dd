package org.slurmtwin.simulator.controller;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.slurmtwin.simulator.engine.Agenda;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.request.NormalizedRequest;

/** Which whole nodes one backfill pass has booked, in which slices of time. */
final class Plan {
  private static final int LANES_KEPT = 64;

  private final int words;
  private final List<Lane> lanes = new ArrayList<>();
  private int nextLaneToGo;

  /** The nodes in use. */
  private Lane lane;

  private long changes;

  // The last answer of unbooked(), which bookings keep true: a row of like jobs asks the same.
  private final long[] answer;
  private long askedFrom;
  private long askedTo;

  /** Those past {@code size} are spare ones from earlier passes. */
  private Slice[] slices = new Slice[16];

  /** When each slice begins. */
  private long[] begins = new long[16];

  private int size;
  private long end;

  Plan(int words) {
    this.words = words;
    answer = new long[words];
    lane = new Lane(words);
    lanes.add(lane);
    lane.makeRoom(slices.length);
  }

  /** Begins an empty plan whose one slice runs from {@code from} to {@code to}. */
  void reset(long from, long to) {
    size = 0;
    askedTo = Long.MIN_VALUE;
    end = to;
    Arrays.fill(insert(0, from).booked, 0);
  }

  /** Moves both ends on, past no edge. */
  void stretch(long from, long to) {
    begins[0] = from;
    askedTo = Long.MIN_VALUE;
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
    if (!Arrays.equals(nodes, lane.nodes)) {
      lane = laneOf(nodes);
      askedTo = Long.MIN_VALUE;
      lane.makeRoom(slices.length);
    }
  }

  private Lane laneOf(long[] nodes) {
    long hash = Arrays.hashCode(nodes);
    for (Lane known : lanes) {
      if (known.hash == hash && Arrays.equals(nodes, known.nodes)) {
        return known;
      }
    }
    if (lanes.size() < LANES_KEPT) {
      nextLaneToGo = lanes.size();
      lanes.add(new Lane(words));
    }
    Lane spare = lanes.get(nextLaneToGo);
    nextLaneToGo = (nextLaneToGo + 1) % LANES_KEPT;
    spare.reset(nodes, hash, ++changes);
    return spare;
  }

  /**
   * The slice of the next trial for a job that would run from a slice until {@code to}: the first
   * in which a node in use comes free, looking one slice further than the job reaches. It may lie
   * past the last.
   */
  int nextTrial(int first, long to) {
    for (int index = first; index + 1 < size; index++) {
      if (lane.comesFree(slices[index], slices[index + 1], changes)) {
        return index + 1;
      }
      if (begins[index] > to) {
        return index + 2;
      }
    }
    return size;
  }

  /** A trial from the beginning of that slice has failed. */
  void noteFailure(int index, Entry entry, long later, long cpusFound) {
    lane.noteFailure(slices[index], entry, later, cpusFound, changes);
  }

  boolean mustFail(int index, long limit, long later, NormalizedRequest demand) {
    return lane.mustFail(slices[index], limit, later, demand);
  }

  /** Gives the nodes in use that are unbooked from a slice until {@code to}, inclusive. */
  void unbooked(int first, long to, long[] nodes) {
    if (begin(first) != askedFrom || to != askedTo) {
      askedFrom = begin(first);
      askedTo = to;
      unbooked(lane.nodes, first, to, answer);
    }
    Bits.copy(answer, nodes);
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
    if (from <= askedTo && to > askedFrom) {
      nodes.removeFrom(answer);
    }
    int first = split(from, 0);
    int last = to < end ? split(to, first) : size;
    // The nodes were unbooked in between, so only the two outer edges can have changed.
    slices[first].begun.addAll(nodes);
    slices[first].changed = ++changes;
    if (last < size) {
      slices[last].ended.addAll(nodes);
      slices[last].changed = changes;
    }
    for (int i = 0; i < nodes.size; i++) {
      int word = nodes.word[i];
      long bits = nodes.bits[i];
      for (int index = first; index < last; index++) {
        slices[index].booked[word] |= bits;
      }
    }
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
      lane.makeRoom(2 * size);
    }
    Slice spare = slices[size] == null ? new Slice(size, words) : slices[size];
    System.arraycopy(begins, index, begins, index + 1, size - index);
    begins[index] = begin;
    System.arraycopy(slices, index, slices, index + 1, size++ - index);
    slices[index] = spare;
    spare.reset(++changes);
    return spare;
  }
}
