package org.slurmtwin.topology.placement.select;

import java.util.Arrays;

/** Names the leaf that a job should fill next: near those in use, and tight. */
final class LeafRanking {
  private static final long FAR = Long.MAX_VALUE;

  private final SwitchTree tree;
  private final AvailableResources offers;
  private final Selection selection;

  // By switch.
  private final int[] poolNodes;
  private final long[] cpus;
  private final long[] distance;
  private final int[] hops;

  /** The unused leaves with nodes in the pool, in file order. */
  private final int[] open;

  private int openCount;

  /** Set by {@link #compare}: whether the first leaf's side holds the rest of the job. */
  private boolean challengerHolds;

  LeafRanking(SwitchTree tree, AvailableResources offers, Selection selection) {
    this.tree = tree;
    this.offers = offers;
    this.selection = selection;
    poolNodes = new int[tree.size];
    cpus = new long[tree.size];
    distance = new long[tree.size];
    hops = new int[tree.size];
    open = new int[tree.leaves.length];
  }

  void start(long[] pool) {
    for (int at = 0; at < tree.size; at++) {
      poolNodes[at] = tree.below.count(at, pool);
    }
    Arrays.fill(cpus, -1);
    Arrays.fill(distance, 0);
    openCount = 0;
    for (int leaf : tree.leaves) {
      open[openCount] = leaf;
      openCount += poolNodes[leaf] > 0 ? 1 : 0;
    }
  }

  /** Nodes taken for their weight are never deducted: Slurm goes on counting them as free. */
  void use(int leaf, int taken) {
    for (int at = leaf, below = -1; at != below; below = at, at = tree.parent[at]) {
      poolNodes[at] -= taken;
    }
    tree.hopsFrom(leaf, hops);
    int kept = 0;
    for (int at = 0; at < openCount; at++) {
      int other = open[at];
      if (other != leaf) {
        boolean far = hops[other] == SwitchTree.UNREACHABLE || distance[other] == FAR;
        distance[other] = far ? FAR : distance[other] + hops[other];
        open[kept++] = other;
      }
    }
    openCount = kept;
  }

  /** Returns -1 if no leaf is left. */
  int best() {
    int best = -1;
    for (int at = 0; at < openCount; at++) {
      int leaf = open[at];
      if (best < 0) {
        best = leaf;
      } else if (distance[leaf] <= distance[best]) {
        boolean tighter = compare(leaf, best) > 0;
        if (distance[leaf] == distance[best] ? tighter : challengerHolds) {
          best = leaf;
        }
      }
    }
    return best;
  }

  /** Positive if the first leaf is the tighter. Where neither holds the rest, parents decide. */
  private int compare(int challenger, int holder) {
    int mine = challenger;
    int theirs = holder;
    while (true) {
      challengerHolds = holdsRest(mine);
      boolean holderHolds = holdsRest(theirs);
      if (challengerHolds != holderHolds) {
        return challengerHolds ? 1 : -1;
      }
      if (challengerHolds && poolNodes[mine] != poolNodes[theirs]) {
        return poolNodes[theirs] - poolNodes[mine];
      }
      int above = tree.parent[mine];
      int aboveTheirs = tree.parent[theirs];
      if (challengerHolds || above == aboveTheirs || (above == mine && aboveTheirs == theirs)) {
        return poolNodes[mine] != poolNodes[theirs]
            ? poolNodes[mine] - poolNodes[theirs]
            : tree.level[theirs] - tree.level[mine];
      }
      mine = above;
      theirs = aboveTheirs;
    }
  }

  private boolean holdsRest(int at) {
    if (poolNodes[at] < selection.wantedNodesLeft) {
      return false;
    }
    if (cpus[at] < 0) {
      cpus[at] = offers.sum(offers.room, tree.below, at, offers.usable);
    }
    return cpus[at] >= selection.cpusLeft;
  }
}
