package org.slurmtwin.topology.placement.select.tree;

import java.util.Arrays;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.topology.placement.cluster.NodeKinds;
import org.slurmtwin.topology.placement.cluster.SwitchTree;

/**
 * Names the leaf that a job should fill next: near those in use, and tight.
 *
 * <p>Slurm goes through all unused leaves for each leaf that it takes. Here, leaves that follow
 * each other in the file and have the same parents form a <em>group</em>. They are equally far from
 * every other leaf, and any two of them compare by size alone. So if one of them would displace the
 * best leaf so far, the tightest of them ends up doing so, and only that one needs comparing.
 */
public final class LeafRanking {
  private static final long FAR = Long.MAX_VALUE;

  /** With more groups, the hops between all pairs would take too much memory to keep. */
  private static final int MOST_GROUPS_KEPT = 1024;

  private final SwitchTree tree;
  private final IntToLongFunction countCpus;

  // By switch.
  private final int[] poolNodes;
  private final long[] cpus;
  private final int[] groupOf;
  private final boolean[] used;
  private final int[] hops;
  private final int[] queue;

  // By group. Its leaves are those of the tree from first[group] to first[group + 1].
  private final int[] first;
  private final long[] mostCpus;
  private final long[] distance;
  private final int @Nullable [][] hopsBetween;

  /**
   * No unused leaf of the group has more nodes than this, and none before the cursor has as many.
   */
  private final int[] mostNodes;

  private final int[] cursor;

  // What the job still needs.
  private int wantedNodes;
  private long wantedCpus;

  /** Set by {@link #compare}: whether the first leaf's side holds the rest of the job. */
  private boolean challengerHolds;

  /**
   * Prepares to rank the leaves of a tree.
   *
   * @param countCpus gives the CPUs that the candidates below a switch offer
   * @param grouped false to make each leaf a group of its own, which is Slurm's rule as it stands
   */
  public LeafRanking(
      NodeKinds kinds, SwitchTree tree, IntToLongFunction countCpus, boolean grouped) {
    this.tree = tree;
    this.countCpus = countCpus;
    poolNodes = new int[tree.size];
    cpus = new long[tree.size];
    groupOf = new int[tree.size];
    used = new boolean[tree.size];
    hops = new int[tree.size];
    queue = new int[tree.size];
    int[] leaves = tree.leaves;
    first =
        IntStream.rangeClosed(0, leaves.length)
            .filter(
                at ->
                    !grouped
                        || at == 0
                        || at == leaves.length
                        || !tree.areSiblings(leaves[at - 1], leaves[at]))
            .toArray();
    int groups = first.length - 1;
    mostCpus = new long[groups];
    distance = new long[groups];
    mostNodes = new int[groups];
    cursor = new int[groups];
    hopsBetween = groups > MOST_GROUPS_KEPT ? null : new int[groups][0];
    for (int group = 0; group < groups; group++) {
      for (int at = first[group]; at < first[group + 1]; at++) {
        groupOf[leaves[at]] = group;
        mostCpus[group] = Math.max(mostCpus[group], kinds.cpusIn(tree.below, leaves[at]));
      }
    }
  }

  public void start(long[] pool) {
    tree.below.countEach(pool, poolNodes);
    Arrays.fill(cpus, -1);
    Arrays.fill(used, false);
    Arrays.fill(distance, 0);
    Arrays.fill(mostNodes, Integer.MAX_VALUE);
    System.arraycopy(first, 1, cursor, 0, cursor.length);
  }

  /** Nodes taken for their weight are never deducted: Slurm goes on counting them as free. */
  public void use(int leaf, int taken) {
    for (int at = leaf, below = -1; at != below; below = at, at = tree.parent[at]) {
      poolNodes[at] -= taken;
    }
    used[leaf] = true;
    int[] away = hopsFrom(groupOf[leaf]);
    for (int group = 0; group < distance.length; group++) {
      boolean far = away[group] == SwitchTree.UNREACHABLE || distance[group] == FAR;
      distance[group] = far ? FAR : distance[group] + away[group];
    }
  }

  /** Returns, by group, the hops from a leaf of this group to another leaf of that one. */
  private int[] hopsFrom(int group) {
    if (hopsBetween != null && hopsBetween[group].length > 0) {
      return hopsBetween[group];
    }
    tree.hopsFrom(tree.leaves[first[group]], hops, queue);
    for (int other = 0; other < distance.length; other++) {
      queue[other] = hops[tree.leaves[first[other + 1] - 1]];
    }
    if (hopsBetween != null) {
      hopsBetween[group] = Arrays.copyOf(queue, distance.length);
    }
    return queue;
  }

  /** Returns the next leaf for a job that still wants so much, or -1 if no leaf is left. */
  public int best(int nodesLeft, long cpusLeft) {
    wantedNodes = nodesLeft;
    wantedCpus = cpusLeft;
    int best = -1;
    long bestDistance = FAR;
    for (int group = 0; group < distance.length; group++) {
      int leaf = distance[group] <= bestDistance ? tightestOf(group) : -1;
      if (leaf >= 0 && (best < 0 || displaces(leaf, best, distance[group] == bestDistance))) {
        best = leaf;
        bestDistance = distance[group];
      }
    }
    return best;
  }

  private boolean displaces(int leaf, int best, boolean equallyNear) {
    boolean tighter = compare(leaf, best) > 0;
    return equallyNear ? tighter : challengerHolds;
  }

  /**
   * The leaf with the fewest nodes that holds the rest, or else that with the most; the first on
   * ties.
   */
  private int tightestOf(int group) {
    int holder = -1;
    if (wantedCpus <= mostCpus[group] && wantedNodes <= mostNodes[group]) {
      int fewest = Integer.MAX_VALUE;
      int least = Math.max(1, wantedNodes);
      for (int at = first[group]; at < first[group + 1] && fewest > least; at++) {
        int leaf = tree.leaves[at];
        int nodes = poolNodes[leaf];
        if (nodes >= least && nodes < fewest && !used[leaf] && holdsRest(leaf)) {
          holder = leaf;
          fewest = nodes;
        }
      }
    }
    return holder >= 0 ? holder : largestOf(group);
  }

  private int largestOf(int group) {
    int end = first[group + 1];
    for (; cursor[group] < end; cursor[group]++) {
      int leaf = tree.leaves[cursor[group]];
      if (poolNodes[leaf] == mostNodes[group] && !used[leaf]) {
        return leaf;
      }
    }
    int most = 0;
    for (int at = first[group]; at < end && mostNodes[group] > 0; at++) {
      int leaf = tree.leaves[at];
      if (poolNodes[leaf] > most && !used[leaf]) {
        most = poolNodes[leaf];
        cursor[group] = at;
      }
    }
    mostNodes[group] = most;
    return most == 0 ? -1 : tree.leaves[cursor[group]];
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
    if (poolNodes[at] < wantedNodes) {
      return false;
    }
    if (cpus[at] < 0) {
      cpus[at] = countCpus.applyAsLong(at);
    }
    return cpus[at] >= wantedCpus;
  }
}
