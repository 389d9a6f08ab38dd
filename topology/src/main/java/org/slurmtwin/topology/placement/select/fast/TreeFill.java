package org.slurmtwin.topology.placement.select.fast;

import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.NodeGroups;
import org.slurmtwin.topology.placement.cluster.NodeTable;
import org.slurmtwin.topology.placement.cluster.SwitchTree;
import org.slurmtwin.topology.placement.select.tree.LeafRanking;

/**
 * Fills the leaves of a tree for a job that only counts CPUs or whole nodes. Every node gives all
 * that it has free, so a leaf is taken a word at a time. The tree joins all the job's candidates,
 * which spares the search for a top switch.
 */
final class TreeFill {
  private final SwitchTree tree;
  private final Taken taken;
  private final LeafRanking ranking;
  private final long[] pool;

  // The choice in progress.
  private long[] free = {};
  private boolean byNodes;
  private long need;

  TreeFill(NodeTable table, SwitchTree tree, Taken taken) {
    this.tree = tree;
    this.taken = taken;
    ranking = new LeafRanking(table, tree, at -> cpusBelow(at, free), true);
    pool = new long[table.words()];
  }

  /**
   * Completes the job from one tier, which must hold the rest of it.
   *
   * @param allFree the nodes of every tier
   * @param wanted the nodes or CPUs still needed
   * @param anyTaken whether better tiers have been taken
   */
  void fill(long[] tier, long[] allFree, boolean countsNodes, long wanted, boolean anyTaken) {
    free = allFree;
    byNodes = countsNodes;
    need = wanted;
    if (anyTaken) {
      Bits.copy(tier, pool);
      Bits.addAll(pool, taken.nodes());
    }
    ranking.start(anyTaken ? pool : tier, free);
    for (int at = 0; anyTaken && at < tree.leaves.length && need > 0; at++) {
      if (tree.ofLeaves.overlaps(at, taken.nodes())) {
        take(tree.leaves[at], tier);
      }
    }
    while (need > 0) {
      int nodesLeft = byNodes ? (int) need : taken.cpus() == 0 ? 1 : 0;
      take(ranking.best(nodesLeft, taken.job().totalCpus() - taken.cpus()), tier);
    }
  }

  private long cpusBelow(int at, long[] among) {
    NodeGroups below = tree.below;
    long cpus = 0;
    for (int entry = below.from(at); entry < below.to(at); entry++) {
      int word = below.word(entry);
      cpus += taken.load().freeCpusInWord(word, below.bits(entry) & among[word]);
    }
    return cpus;
  }

  private void take(int leaf, long[] tier) {
    NodeGroups below = tree.below;
    int count = 0;
    for (int entry = below.from(leaf); entry < below.to(leaf) && need > 0; entry++) {
      int word = below.word(entry);
      long nodes = below.bits(entry) & tier[word];
      long cpus = taken.load().freeCpusInWord(word, nodes);
      count += Long.bitCount(nodes);
      if ((byNodes ? Long.bitCount(nodes) : cpus) < need) {
        need -= byNodes ? Long.bitCount(nodes) : cpus;
        taken.addWord(word, nodes, cpus);
      } else {
        finishIn(word, nodes);
      }
    }
    if (need > 0) {
      ranking.use(leaf, count);
    }
  }

  private void finishIn(int word, long nodes) {
    for (long rest = nodes; need > 0; rest &= rest - 1) {
      int node = Bits.lowest(word, rest);
      int cpus = taken.load().unusedCpus(node);
      if ((byNodes ? 1 : cpus) < need) {
        taken.addWord(word, rest & -rest, cpus);
      } else {
        taken.addLast(node, need);
      }
      need -= byNodes ? 1 : cpus;
    }
  }
}
