package org.slurmtwin.topology.placement.select;

import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.LongHeap;
import org.slurmtwin.topology.placement.cluster.NodeTable;
import org.slurmtwin.topology.placement.select.Chooser.Outcome;

/** Runs a chooser again and again, each time without the smallest node, until it succeeds. */
final class Retries {
  private final AvailableResources offers;
  private final Selection selection;
  private final LongHeap largest;

  Retries(NodeTable table, AvailableResources offers, Selection selection) {
    this.offers = offers;
    this.selection = selection;
    largest = new LongHeap(table.size());
  }

  /** Returns {@code CHOSEN}, {@code FAILED} or {@code BAD_TOPOLOGY}. */
  Outcome run(Chooser chooser, SelectionTarget target) {
    for (int tries = 0; ; tries++) {
      selection.firstTry = tries == 0;
      selection.restart(target);
      Outcome outcome = chooser.pick(target);
      if (outcome == Outcome.FAILED && tries == 0 && offers.narrowsFirstTry()) {
        continue;
      }
      if (outcome == Outcome.CHOSEN
          || outcome == Outcome.FAILED
          || outcome == Outcome.BAD_TOPOLOGY) {
        return outcome;
      }
      boolean narrowed =
          tries == 0
              || outcome == Outcome.RETRY_NARROWED
              || dropSmallest(
                  outcome == Outcome.RETRY ? offers.candidates : selection.taken, target);
      // Checking at every power of two keeps both the checks and the futile tries few.
      boolean check = tries > 0 && (tries & (tries - 1)) == 0;
      if (!narrowed || !enoughOnOffer(target) || (check && !enoughOnLargestNodes(target))) {
        return Outcome.FAILED;
      }
    }
  }

  /** Whether all candidates together have what the target needs. */
  boolean enoughOnOffer(SelectionTarget target) {
    long[] nodes = offers.candidates;
    return (target.required == null || Bits.containsAll(nodes, target.required))
        && Bits.count(nodes) >= target.minNodes
        && offers.sum(offers.room, nodes) >= target.cpus
        && (target.gpus == 0 || offers.sum(offers.usableGpus, nodes) >= target.gpus);
  }

  private boolean enoughOnLargestNodes(SelectionTarget target) {
    return sumOfLargest(offers.room, target.maxNodes) >= target.cpus
        && (target.gpus == 0 || sumOfLargest(offers.usableGpus, target.maxNodes) >= target.gpus);
  }

  private long sumOfLargest(int[] bySlot, int count) {
    long[] nodes = offers.candidates;
    largest.clear();
    long sum = 0;
    int seen = 0;
    for (int node = Bits.next(nodes, 0); node >= 0; node = Bits.next(nodes, node + 1)) {
      int amount = bySlot[offers.slot(node)];
      if (seen++ < count || amount > largest.peek()) {
        sum += seen > count ? amount - largest.poll() : amount;
        largest.add(amount);
      }
    }
    return sum;
  }

  private boolean dropSmallest(long[] among, SelectionTarget target) {
    boolean byGpus = offers.job().gpus() != null;
    int smallest = -1;
    long least = Long.MAX_VALUE;
    for (int word = 0; word < among.length; word++) {
      long rest = among[word] & ~(target.required == null ? 0 : target.required[word]);
      for (; rest != 0; rest &= ~offers.likeFirst(word, rest)) {
        int slot = offers.slot(Bits.lowest(word, rest));
        long size = (long) offers.room[slot] * (byGpus ? offers.usableGpus[slot] : 1);
        if (size < least) {
          least = size;
          smallest = Bits.lowest(word, rest);
        }
      }
    }
    if (smallest >= 0) {
      Bits.remove(offers.candidates, smallest);
    }
    return smallest >= 0;
  }
}
