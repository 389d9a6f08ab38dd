package org.slurmtwin.topology.placement.select;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.slurmtwin.model.BlockTopology;
import org.slurmtwin.model.internal.Behavior;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.Counts;
import org.slurmtwin.topology.placement.cluster.LongHeap;
import org.slurmtwin.topology.placement.cluster.NodeGroups;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/**
 * topology/block. A job lies in one aligned <em>group</em> of base blocks, of the smallest size
 * that holds it, and touches few of that group's <em>parts</em>, which have the next smaller size.
 */
final class BlockChooser implements Chooser {
  private static final int DEFAULT_SIZES = 5;

  private final AvailableResources offers;
  private final Selection selection;
  private final Tiers tiers;
  private final NodePool pool;
  private final NodeGroups blocks;
  private final int baseSize;

  /** Each block size, in base blocks, ascending. */
  private final int[] spans;

  private final BlockFiller filler;
  private final SelectionTarget segment = new SelectionTarget();
  private final long[] free;
  private final long[] inGroup;
  private final long[] required;
  private final int[] freeInBlock;
  private final int[] largestNodeCpus;
  private final LongHeap fullestParts;

  private final boolean shortcuts;
  private boolean oneTier;
  private int groupSpan;
  private int partSpan;
  private int partLimit;

  BlockChooser(
      NodeTable table,
      BlockTopology topology,
      AvailableResources offers,
      Selection selection,
      Tiers tiers,
      boolean shortcuts) {
    this.shortcuts = shortcuts;
    this.offers = offers;
    this.selection = selection;
    this.tiers = tiers;
    pool = new NodePool(table, offers, selection, tiers);
    blocks =
        NodeGroups.of(topology.blocks().stream().map(b -> table.indexesOf(b.nodes())).toList());
    List<Integer> sizes = topology.sizes();
    if (sizes.isEmpty()) {
      baseSize = blocks.size() == 0 ? 1 : Math.max(1, blocks.count(0, table.existing()));
      spans = IntStream.range(0, DEFAULT_SIZES).map(level -> 1 << level).toArray();
    } else {
      baseSize = Math.max(1, sizes.get(0));
      spans = sizes.stream().mapToInt(size -> Math.max(1, size / baseSize)).sorted().toArray();
    }
    filler = new BlockFiller(blocks, selection);
    free = new long[table.words()];
    inGroup = new long[table.words()];
    required = new long[table.words()];
    freeInBlock = new int[blocks.size()];
    largestNodeCpus = new int[blocks.size()];
    Arrays.setAll(largestNodeCpus, block -> table.kinds().mostCpusIn(blocks, block));
    fullestParts = new LongHeap(blocks.size());
  }

  /** Withdraws the blocks in which any job runs. */
  void keepIdleBlocks(long[] nodes, NodeLoad load) {
    for (int block = 0; block < blocks.size(); block++) {
      if (!blocks.liesIn(block, load.idle())) {
        blocks.removeFrom(block, nodes);
      }
    }
  }

  NodeGroups blocks() {
    return blocks;
  }

  @Override
  public Outcome pick(SelectionTarget target) {
    int size = offers.job().segment();
    boolean divides = size > 0 && target.minNodes % size == 0;
    if (size > 0 && !divides && !offers.job().rules().has(Behavior.SEGMENT_CHECKED_ON_SUBMIT)) {
      return Outcome.BAD_TOPOLOGY;
    }
    int segments = divides ? target.minNodes / size : 1;
    segment.setToPart(target, segments);
    if (segments == 1) {
      segment.maxNodes = target.maxNodes;
      segment.required = target.required;
    }
    if (segments > 1) {
      offers.lookAtAll(selection);
    }
    oneTier = false;
    if (shortcuts && target.required == null && !hasNodesFor(segments, segment.minNodes)) {
      return Outcome.FAILED;
    }
    Outcome outcome = Outcome.CHOSEN;
    for (int done = 0; done < segments && outcome == Outcome.CHOSEN; done++) {
      if (segments > 1 && target.required != null) {
        requireNext(target.required);
      }
      selection.aimAt(segment);
      if (segments > 1) {
        selection.liftBudget();
      }
      outcome = pickSegment(segment, segments == 1);
    }
    boolean complete =
        target.required == null || Bits.containsAll(selection.taken, target.required);
    return outcome == Outcome.CHOSEN && !complete ? Outcome.BAD_TOPOLOGY : outcome;
  }

  /**
   * Each segment lies in one group, so a count by group shows most failures before any is placed.
   */
  private boolean hasNodesFor(int segments, int size) {
    setSpans(size);
    blocks.countEach(offers.candidates, freeInBlock);
    int found = 0;
    for (int first = 0; first < blocks.size() && found < segments; first += groupSpan) {
      int nodes = 0;
      for (int block = first; block < Math.min(blocks.size(), first + groupSpan); block++) {
        nodes += freeInBlock[block];
      }
      found += nodes < size ? 0 : nodes / size;
    }
    return found >= segments;
  }

  /** Gives the next segment as many of the required nodes as it can hold in one group. */
  private void requireNext(long[] all) {
    setSpans(segment.minNodes);
    Bits.copy(all, free);
    Bits.removeAll(free, selection.taken);
    int first = groupOf(free);
    segment.required = first < 0 ? null : required;
    if (first >= 0) {
      selectGroup(first, free);
      Arrays.fill(required, 0);
      int node = Bits.next(inGroup, 0);
      for (int count = 0; node >= 0 && count < segment.minNodes; count++) {
        Bits.add(required, node);
        node = Bits.next(inGroup, node + 1);
      }
    }
  }

  private Outcome pickSegment(SelectionTarget target, boolean isWholeJob) {
    setSpans(target.minNodes);
    if (!selection.takeRequired(target)) {
      return Outcome.FAILED;
    }
    if (isWholeJob) {
      offers.lookAtAll(selection);
    }
    Bits.copy(offers.usable, free);
    Bits.removeAll(free, selection.taken);
    int first = target.required != null ? groupOf(target.required) : bestGroup();
    if (first < 0) {
      return Outcome.FAILED;
    }
    int end = Math.min(blocks.size(), first + groupSpan);
    boolean limited = partLimit < Counts.ceilDiv(groupSpan, partSpan);
    filler.start(first, end, partSpan, limited ? partLimit : Integer.MAX_VALUE);
    if (target.required != null) {
      selectGroup(first, target.required);
      if (!Bits.containsAll(inGroup, target.required)) {
        return Outcome.FAILED;
      }
      if (!filler.touch(target.required)) {
        return Outcome.BAD_TOPOLOGY;
      }
    }
    if (selection.isDone()) {
      return Outcome.CHOSEN;
    }
    selectGroup(first, free);
    if (!pool.form(inGroup)) {
      boolean retry = offers.job().rules().retriesAnotherBlock() && anyGroupHasGpus(target.gpus);
      return retry ? Outcome.RETRY : Outcome.FAILED;
    }
    if (pool.takeBetterTiers()) {
      Bits.retainAll(inGroup, selection.taken);
      filler.fillBlocksOf(inGroup, pool.nodes);
    }
    if (target.required != null && limited) {
      filler.fillBlocksOf(target.required, pool.nodes);
    }
    filler.addBlocks(pool.nodes);
    return selection.suffices() ? Outcome.CHOSEN : Outcome.RETRY_AMONG_TAKEN;
  }

  private void setSpans(int nodes) {
    groupSpan = Math.max(1, blocks.size());
    partSpan = 1;
    for (int span : spans) {
      if ((long) span * baseSize >= nodes) {
        groupSpan = span;
        break;
      }
      partSpan = span;
    }
    partLimit = (int) Counts.ceilDiv(nodes, (long) partSpan * baseSize);
  }

  private void selectGroup(int first, long[] among) {
    Arrays.fill(inGroup, 0);
    for (int block = first; block < Math.min(blocks.size(), first + groupSpan); block++) {
      blocks.addTo(block, inGroup);
    }
    Bits.retainAll(inGroup, among);
  }

  /** Returns the first block of the first group that has one of the nodes, or -1. */
  private int groupOf(long[] nodes) {
    for (int block = 0; block < blocks.size(); block++) {
      if (blocks.overlaps(block, nodes)) {
        return block - block % groupSpan;
      }
    }
    return -1;
  }

  /** Of the groups that fit: the lowest weight, then the fewest free nodes, then the last. */
  private int bestGroup() {
    // Later segments choose among fewer nodes, which are of one tier if the first's were.
    if (!oneTier) {
      tiers.sort(free);
    }
    boolean weighed = !oneTier && tiers.groups.size() > 1;
    oneTier = shortcuts && !weighed;
    int best = -1;
    int bestTier = weighed ? tiers.groups.size() - 1 : 0;
    int fewest = Integer.MAX_VALUE;
    blocks.countEach(free, freeInBlock);

    // From the last group on, so that one that only ties with the best need not be tested.
    for (int first = Math.floorDiv(blocks.size() - 1, groupSpan) * groupSpan;
        first >= 0;
        first -= groupSpan) {
      int end = Math.min(blocks.size(), first + groupSpan);
      int nodes = 0;
      long mostCpus = 0;
      for (int block = first; block < end; block++) {
        nodes += freeInBlock[block];
        mostCpus += (long) freeInBlock[block] * largestNodeCpus[block];
      }
      if (nodes < selection.wantedNodesLeft
          || mostCpus < selection.cpusLeft
          || (!weighed && nodes >= fewest)) {
        continue;
      }
      int tier = weighed ? bestTier(first, end, bestTier) : 0;
      if (tier >= 0 && (tier < bestTier || nodes < fewest) && fits(first, end)) {
        best = first;
        bestTier = tier;
        fewest = nodes;
      }
    }
    return best;
  }

  private boolean anyGroupHasGpus(long needed) {
    long gpus = 0;
    for (int block = 0; block < blocks.size() && gpus < needed; block++) {
      gpus = block % groupSpan == 0 ? 0 : gpus;
      gpus += offers.sum(offers.usableGpus, blocks, block, offers.candidates);
    }
    return gpus >= needed;
  }

  private int bestTier(int first, int end, int worst) {
    int best = -1;
    for (int block = first; block < end && best != 0; block++) {
      int tier = tiers.bestIn(blocks, block, best < 0 ? worst : best);
      best = tier < 0 ? best : tier;
    }
    return best;
  }

  private boolean fits(int first, int end) {
    long cpus = 0;
    for (int block = first; block < end && cpus < selection.cpusLeft; block++) {
      cpus += offers.sum(offers.room, blocks, block, free);
    }
    if (cpus < selection.cpusLeft) {
      return false;
    }
    fullestParts.clear();

    for (int part = first; part < end; part += partSpan) {
      int nodes = 0;
      for (int block = part; block < Math.min(end, part + partSpan); block++) {
        nodes += freeInBlock[block];
      }
      fullestParts.add(-nodes);
    }
    int nodes = 0;
    for (int parts = 0; parts < partLimit && !fullestParts.isEmpty(); parts++) {
      nodes -= (int) fullestParts.poll();
    }
    return selection.fits(
        nodes, cpus, Long.MAX_VALUE); // odd: GPUs are counted only after the choice
  }
}
