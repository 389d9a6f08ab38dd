package org.slurmtwin.topology.placement.select;

import java.util.Arrays;
import org.slurmtwin.model.TreeTopology;
import org.slurmtwin.model.internal.Behavior;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.NodeGroups;
import org.slurmtwin.topology.placement.cluster.NodeTable;
import org.slurmtwin.topology.placement.cluster.SwitchTree;
import org.slurmtwin.topology.placement.select.tree.LeafRanking;

/** topology/tree: finds a top switch, then fills as few and as near leaves below it as will do. */
final class TreeChooser implements Chooser {
  private final SwitchTree tree;
  private final AvailableResources offers;
  private final Selection selection;
  private final Tiers tiers;
  private final NodePool pool;
  private final LeafRanking ranking;
  private final long[] underTop;

  TreeChooser(
      NodeTable table,
      TreeTopology topology,
      AvailableResources offers,
      Selection selection,
      Tiers tiers,
      boolean shortcuts) {
    this.offers = offers;
    this.selection = selection;
    this.tiers = tiers;
    tree = table.tree(topology);
    pool = new NodePool(table, offers, selection, tiers);
    ranking =
        new LeafRanking(
            table, tree, at -> offers.sum(offers.room, tree.below, at, offers.usable), shortcuts);
    underTop = new long[table.words()];
  }

  NodeGroups leaves() {
    return tree.ofLeaves;
  }

  @Override
  public Outcome pick(SelectionTarget target) {
    int wanted = target.wantedNodes;
    Outcome outcome = pickOnce(target);
    while (outcome == Outcome.CHOSEN && target.switches > 0 && leavesUsed() > target.switches) {
      if (target.wantedNodes == target.minNodes) {
        outcome = Outcome.FAILED;
      } else {
        target.wantedNodes--;
        selection.restart(target);
        outcome = pickOnce(target);
      }
    }
    target.wantedNodes = wanted;
    return outcome;
  }

  private int leavesUsed() {
    int count = 0;
    for (int leaf = 0; leaf < tree.leaves.length; leaf++) {
      count += tree.ofLeaves.overlaps(leaf, selection.taken) ? 1 : 0;
    }
    return count;
  }

  private Outcome pickOnce(SelectionTarget target) {
    if (!selection.takeRequired(target)) {
      return Outcome.FAILED;
    }
    int top = target.required != null ? highestAbove(target.required) : highestThatFits();
    if (top < 0) {
      boolean asNodes = offers.job().rules().has(Behavior.SPLIT_TREES_REFUSE_AS_NODES);
      return asNodes ? Outcome.FAILED : Outcome.BAD_TOPOLOGY;
    }
    Arrays.fill(underTop, 0);
    tree.below.addTo(top, underTop);
    if (!Bits.containsAll(underTop, selection.taken)) {
      return Outcome.BAD_TOPOLOGY;
    }
    if (selection.isDone()) {
      return Outcome.CHOSEN;
    }
    offers.lookAtAll(selection);
    Bits.retainAll(underTop, offers.usable);
    Bits.removeAll(underTop, selection.taken);
    if (!pool.form(underTop)) {
      if (!selection.firstTry) {
        tree.below.removeFrom(top, offers.candidates);
      }
      return Outcome.RETRY_NARROWED;
    }
    ranking.start(pool.nodes, offers.usable);
    boolean anyTaken = pool.takeBetterTiers() || target.required != null;
    takeLeaves(anyTaken);
    return selection.suffices() ? Outcome.CHOSEN : Outcome.RETRY_AMONG_TAKEN;
  }

  private void takeLeaves(boolean anyTaken) {
    for (int at = 0; anyTaken && at < tree.leaves.length && !selection.isClosed(); at++) {
      if (tree.ofLeaves.overlaps(at, selection.taken)) {
        take(tree.leaves[at]);
      }
    }
    for (int leaf;
        !selection.isClosed()
            && (leaf = ranking.best(selection.wantedNodesLeft, selection.cpusLeft)) >= 0; ) {
      take(leaf);
    }
  }

  private void take(int leaf) {
    selection.takeAll(tree.below, leaf, pool.nodes);
    if (!selection.isClosed()) {
      ranking.use(leaf, tree.below.count(leaf, pool.nodes));
      tree.below.removeFrom(leaf, pool.nodes);
    }
  }

  private int highestAbove(long[] required) {
    int top = -1;
    for (int at = 0; at < tree.size; at++) {
      if ((top < 0 || tree.level[at] > tree.level[top]) && tree.below.overlaps(at, required)) {
        top = at;
      }
    }
    return top;
  }

  /** Goes through the switches in file order, moving to any that is no lower and no heavier. */
  private int highestThatFits() {
    tiers.sort(offers.usable);
    int top = -1;
    int topTier = tiers.groups.size() - 1;
    // What is written before a highest switch that has the best weight cannot matter.
    int from = lastUnbeatable();
    for (int at = Math.max(0, from); at < tree.size; at++) {
      if ((top < 0 || tree.level[at] >= tree.level[top]) && (at == from || fits(at))) {
        int tier = tiers.bestIn(tree.below, at, topTier);
        if (tier >= 0) {
          top = at;
          topTier = tier;
        }
      }
    }
    return top;
  }

  private int lastUnbeatable() {
    for (int at = tree.size - 1; at >= 0; at--) {
      if (tree.level[at] == tree.height && fits(at) && tiers.bestIn(tree.below, at, 0) == 0) {
        return at;
      }
    }
    return -1;
  }

  private boolean fits(int at) {
    int nodes = tree.below.count(at, offers.usable);
    return selection.fits(nodes, Long.MAX_VALUE, Long.MAX_VALUE)
        && offers.sum(offers.room, tree.below, at, offers.usable) >= selection.cpusLeft;
  }
}
