package org.slurmtwin.topology.placement.select;

import java.util.Arrays;
import org.slurmtwin.topology.placement.cluster.NodeGroups;

/** Takes a job's nodes from the base blocks of one group, touching no more parts than it may. */
final class BlockFiller {
  private final NodeGroups blocks;
  private final Selection selection;
  private final int[] inBlock;
  private final int[] inPart;
  private final boolean[] touched;
  private int first;
  private int end;
  private int partSpan;
  private int partsLeft;
  private boolean limited;

  BlockFiller(NodeGroups blocks, Selection selection) {
    this.blocks = blocks;
    this.selection = selection;
    inBlock = new int[blocks.size()];
    inPart = new int[blocks.size()];
    touched = new boolean[blocks.size()];
  }

  /** The group is the blocks {@code first} to {@code end}; no limit is {@code MAX_VALUE}. */
  void start(int first, int end, int partSpan, int partLimit) {
    this.first = first;
    this.end = end;
    this.partSpan = partSpan;
    partsLeft = partLimit;
    limited = partLimit != Integer.MAX_VALUE;
    Arrays.fill(touched, 0, end - first, false);
  }

  private int partOf(int block) {
    return partSpan == 1 ? block - first : (block - first) / partSpan;
  }

  private void touch(int block) {
    if (!touched[partOf(block)]) {
      touched[partOf(block)] = true;
      partsLeft--;
    }
  }

  /** Notes the parts that hold the nodes; returns false if they are too many. */
  boolean touch(long[] nodes) {
    for (int block = first; block < end; block++) {
      if (blocks.overlaps(block, nodes)) {
        touch(block);
      }
    }
    return partsLeft >= 0;
  }

  /** Fills up the blocks that hold any of the nodes. */
  void fillBlocksOf(long[] nodes, long[] pool) {
    for (int block = first; block < end; block++) {
      if (blocks.overlaps(block, nodes)) {
        take(block, pool);
      }
    }
  }

  private void take(int block, long[] pool) {
    touch(block);
    selection.takeAll(blocks, block, pool);
    blocks.removeFrom(block, pool);
  }

  /** Adds the smallest block that has all nodes still wanted, or else the largest, until done. */
  void addBlocks(long[] pool) {
    Arrays.fill(inPart, 0, end - first, 0);
    for (int block = first; block < end; block++) {
      inBlock[block] = blocks.count(block, pool);
      inPart[partOf(block)] += inBlock[block];
    }
    for (int block; !selection.isClosed() && (block = bestBlock()) >= 0; ) {
      take(block, pool);
      inPart[partOf(block)] -= inBlock[block];
      inBlock[block] = 0;
    }
  }

  private int bestBlock() {
    int best = -1;
    for (int block = first; block < end; block++) {
      boolean allowed = inBlock[block] > 0 && (partsLeft > 0 || touched[partOf(block)]);
      if (allowed && (best < 0 || compare(block, best) >= 0)) {
        best = block;
      }
    }
    return best;
  }

  /** Positive if the first block is the better. */
  private int compare(int block, int other) {
    if (limited) {
      int part = partOf(block);
      int otherPart = partOf(other);
      if (touched[part] != touched[otherPart]) {
        return touched[part] ? 1 : -1;
      }
      if (inPart[part] != inPart[otherPart]) {
        return compareSizes(inPart[part], inPart[otherPart]);
      }
    }
    return compareSizes(inBlock[block], inBlock[other]);
  }

  private int compareSizes(int size, int other) {
    int wanted = selection.wantedNodesLeft;
    return size >= wanted && other >= wanted ? other - size : size - other;
  }
}
