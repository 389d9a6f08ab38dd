package org.slurmtwin.topology.placement;

import java.util.Arrays;
import org.slurmtwin.model.TreeTopology;
import org.slurmtwin.model.internal.Behavior;

/** topology/tree: finds a top switch, then fills as few and as near leaves below it as will do. */
final class TreeChooser implements Chooser {
  private final SwitchTree tree;
  private final Offers offers;
  private final Tally tally;
  private final Tiers tiers;
  private final Pool pool;
  private final LeafRanking ranking;
  private final long[] underTop;

  TreeChooser(NodeTable table, TreeTopology topology, Offers offers, Tally tally, Tiers tiers) {
    this.offers = offers;
    this.tally = tally;
    this.tiers = tiers;
    tree = new SwitchTree(table, topology);
    pool = new Pool(table, offers, tally, tiers);
    ranking = new LeafRanking(tree, offers, tally);
    underTop = new long[table.words()];
  }

  NodeGroups leaves() {
    return tree.ofLeaves;
  }

  @Override
  public Outcome pick(Goal goal) {
    int wanted = goal.wantedNodes;
    Outcome outcome = pickOnce(goal);
    while (outcome == Outcome.CHOSEN && goal.switches > 0 && leavesUsed() > goal.switches) {
      if (goal.wantedNodes == goal.minNodes) {
        outcome = Outcome.FAILED;
      } else {
        goal.wantedNodes--;
        tally.restart(goal);
        outcome = pickOnce(goal);
      }
    }
    goal.wantedNodes = wanted;
    return outcome;
  }

  private int leavesUsed() {
    int count = 0;
    for (int leaf = 0; leaf < tree.leaves.length; leaf++) {
      count += tree.ofLeaves.overlaps(leaf, tally.taken) ? 1 : 0;
    }
    return count;
  }

  private Outcome pickOnce(Goal goal) {
    if (!tally.takeRequired(goal)) {
      return Outcome.FAILED;
    }
    int top = goal.required != null ? highestAbove(goal.required) : highestThatFits();
    if (top < 0) {
      boolean asNodes = offers.job().rules.has(Behavior.SPLIT_TREES_REFUSE_AS_NODES);
      return asNodes ? Outcome.FAILED : Outcome.BAD_TOPOLOGY;
    }
    Arrays.fill(underTop, 0);
    tree.below.addTo(top, underTop);
    if (!Bits.containsAll(underTop, tally.taken)) {
      return Outcome.BAD_TOPOLOGY;
    }
    if (tally.isDone()) {
      return Outcome.CHOSEN;
    }
    offers.lookAtAll(tally);
    Bits.retainAll(underTop, offers.usable);
    Bits.removeAll(underTop, tally.taken);
    if (!pool.form(underTop)) {
      if (!tally.firstTry) {
        tree.below.removeFrom(top, offers.candidates);
      }
      return Outcome.RETRY_NARROWED;
    }
    ranking.start(pool.nodes);
    boolean anyTaken = pool.takeBetterTiers() || goal.required != null;
    takeLeaves(anyTaken);
    return tally.suffices() ? Outcome.CHOSEN : Outcome.RETRY_AMONG_TAKEN;
  }

  private void takeLeaves(boolean anyTaken) {
    for (int at = 0; anyTaken && at < tree.leaves.length && !tally.isClosed(); at++) {
      if (tree.ofLeaves.overlaps(at, tally.taken)) {
        take(tree.leaves[at]);
      }
    }
    for (int leaf; !tally.isClosed() && (leaf = ranking.best()) >= 0; ) {
      take(leaf);
    }
  }

  private void take(int leaf) {
    tally.takeAll(tree.below, leaf, pool.nodes);
    if (!tally.isClosed()) {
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
    return tally.fits(nodes, Long.MAX_VALUE, Long.MAX_VALUE)
        && offers.sum(offers.room, tree.below, at, offers.usable) >= tally.cpusLeft;
  }
}
