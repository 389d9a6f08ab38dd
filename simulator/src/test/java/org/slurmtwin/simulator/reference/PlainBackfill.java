package org.slurmtwin.simulator.reference;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.slurmtwin.model.internal.Behavior;
import org.slurmtwin.simulator.reference.PlainSlurm.Entry;
import org.slurmtwin.simulator.reference.PlainSlurm.Run;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.request.NormalizedRequest;

/**
 * One backfill pass of {@link PlainSlurm}: every entry is planned, from lists, with nothing kept.
 */
final class PlainBackfill {
  private static final long NEVER = Long.MAX_VALUE;

  private record Booking(BitSet nodes, long from, long to) {}

  private record Found(long start, BitSet nodes) {}

  private final PlainSlurm slurm;
  private final long now;
  private final long resolution;
  private final long window;
  private final long end;
  private final long mostTested;
  private final List<Booking> bookings = new ArrayList<>();
  private final TreeSet<Long> edges = new TreeSet<>();
  private boolean booked;
  private boolean full;

  PlainBackfill(PlainSlurm slurm) {
    this.slurm = slurm;
    now = slurm.now;
    resolution = slurm.options.number("bf_resolution", 60);
    window = 60 * slurm.options.number("bf_window", 1440);
    mostTested = slurm.options.number("bf_max_job_test", 500);
    end = down(now + window);
    edges.add(down(now));
  }

  /** Returns whether it booked a job. */
  boolean run() {
    int tested = 0;
    for (Entry entry : slurm.queue()) {
      if (entry.run().start < 0 && !full && tested++ < mostTested) {
        plan(entry);
      }
    }
    return booked;
  }

  private void plan(Entry entry) {
    long limit = entry.run().limit;
    long trial = now;
    while (trial <= now + window) {
      BitSet eligible = BitSet.valueOf(entry.demand().eligible());
      BitSet candidates = (BitSet) eligible.clone();
      long later = narrow(eligible, candidates, trial, trial + limit);
      Found found = search(entry.demand(), candidates, trial, later);
      if (found == null) {
        trial = later;
      } else if (found.start == now && slurm.tryStart(entry, candidates, false)) {
        if (entry.demand().wholeNodes() && edges.size() < Math.max(2, mostTested)) {
          book(entry.run().nodes(), now, limit);
        }
        return;
      } else if (found.start > now && meetsBooking(found, limit)) {
        trial = found.start == trial ? trial + resolution : found.start;
      } else {
        if (found.start <= now + window) {
          full = edges.size() >= Math.max(2, mostTested);
          booked |= !full;
          book(found.nodes, found.start, limit);
        }
        return;
      }
    }
  }

  /** Removes what is booked in any slice that touches the span, and returns the next trial time. */
  private long narrow(BitSet eligible, BitSet candidates, long from, long to) {
    List<Long> begins = from >= end ? List.of() : List.copyOf(edges.tailSet(edges.floor(from)));
    var collected = new BitSet();
    long later = NEVER;
    for (int i = 0; i < begins.size(); i++) {
      collected.or(bookedAt(begins.get(i)));
      collected.and(eligible);
      if (later == NEVER
          && i + 1 < begins.size()
          && !collected.stream().allMatch(bookedAt(begins.get(i + 1))::get)) {
        later = begins.get(i + 1);
      }
      if (begins.get(i) > to) {
        return later == NEVER && i + 2 < begins.size() ? begins.get(i + 2) : later;
      }
      candidates.andNot(collected);
    }
    return later;
  }

  private Found search(NormalizedRequest demand, BitSet candidates, long trial, long later) {
    var future = new NodeLoad(slurm.table);
    future.copyFrom(slurm.load);
    if (trial == now && slurm.choose(demand, candidates, future)) {
      return new Found(now, chosen());
    }
    slurm.running.stream()
        .filter(run -> run.limitEnd() <= trial)
        .forEach(run -> future.remove(run.allocation));
    if (slurm.choose(demand, candidates, future)) {
      return new Found(trial, chosen());
    }
    List<Run> byEnd =
        slurm.running.stream()
            .filter(run -> run.limitEnd() > trial)
            .sorted(Comparator.comparingLong(Run::limitEnd).thenComparingInt(run -> run.id))
            .toList();
    List<Run> releasable =
        byEnd.stream()
            .filter(run -> run.limitEnd() <= later && run.nodes().intersects(candidates))
            .toList();
    long reach = 30;
    for (int i = 0; i < releasable.size(); i++) {
      long first = releasable.get(0).limitEnd();
      long base = first + 30 - (first + slurm.epoch) % 30;
      future.remove(releasable.get(i).allocation);
      int next = byEnd.indexOf(releasable.get(i)) + 1;
      boolean closes = i + 1 == releasable.size() || byEnd.get(next).limitEnd() > base + reach;
      if (closes && slurm.choose(demand, candidates, future)) {
        BitSet nodes = chosen();
        boolean anyNodes = !slurm.cluster.version().has(Behavior.PLANNED_START_FROM_CHOSEN_NODES);
        return new Found(
            releasable.subList(0, i + 1).stream()
                .filter(run -> anyNodes || run.nodes().intersects(nodes))
                .mapToLong(Run::limitEnd)
                .max()
                .orElse(trial),
            nodes);
      }
      while (closes && next < byEnd.size() && byEnd.get(next).limitEnd() > base + reach) {
        reach *= 2;
      }
    }
    return null;
  }

  private boolean meetsBooking(Found found, long limit) {
    long from = down(found.start);
    long to = up(found.start + limit);
    return from < end
        && bookings.stream()
            .anyMatch(
                other -> other.from < to && from < other.to && other.nodes.intersects(found.nodes));
  }

  private void book(BitSet nodes, long start, long limit) {
    if (down(start) < end) {
      bookings.add(new Booking(nodes, down(start), up(start + limit)));
      Stream.of(down(start), up(start + limit)).filter(edge -> edge < end).forEach(edges::add);
    }
  }

  private BitSet bookedAt(long time) {
    var nodes = new BitSet();
    bookings.stream()
        .filter(one -> one.from <= time && time < one.to)
        .forEach(one -> nodes.or(one.nodes));
    return nodes;
  }

  private BitSet chosen() {
    return BitSet.valueOf(slurm.choice.nodes());
  }

  private long down(long time) {
    return time - (time + slurm.epoch) % resolution;
  }

  private long up(long time) {
    return down(time + resolution - 1);
  }
}
