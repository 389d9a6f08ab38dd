package org.slurmtwin.topology.placement.select.tree;

import java.util.Arrays;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.topology.placement.cluster.Counts;
import org.slurmtwin.topology.placement.cluster.NodeTable;
import org.slurmtwin.topology.placement.cluster.SwitchTree;

/**
 * Names the leaf that a job should fill next: near those in use, and tight.
 *
 * <p>Slurm goes through all unused leaves for each leaf that it takes. Here, leaves that follow
 * each other in the file and have the same parents and size of node form a <em>group</em>. They are
 * equally far from every other leaf, and any two of them compare by size alone. So if one of them
 * would displace the best leaf so far, the tightest of them ends up doing so, and only that one
 * needs comparing.
 */
public final class LeafRanking {
  private static final long FAR = Long.MAX_VALUE;

  /** With more groups, the hops between all pairs would take too much memory to keep. */
  private static final int MOST_GROUPS_KEPT = 1024;

  private final SwitchTree tree;
  private final IntToLongFunction countCpus;
  private final PoolCounts counts;

  // By switch.

  private final long[] cpus;
  private final long[] countedIn;
  private final int[] groupOf;

  private final int[] hops;
  private final int[] queue;

  // By group. Its leaves are those of the tree from first[group] to first[group + 1].
  private final int[] first;
  private final int[] cpusPerNode;
  private final int[] installedNodes;
  private final long[] distance;
  private final int @Nullable [][] hopsBetween;

  /** No unused leaf of the group has more nodes in the pool. */
  private final int[] mostNodes;

  private boolean poolIsAll;

  /** Numbers the choices. CPUs are counted when a choice first needs them. */
  private long choice;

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
      NodeTable table, SwitchTree tree, IntToLongFunction countCpus, boolean grouped) {
    this.tree = tree;
    this.countCpus = countCpus;
    counts = new PoolCounts(tree, table.words());
    cpus = new long[tree.size];
    countedIn = new long[tree.size];
    groupOf = new int[tree.size];

    hops = new int[tree.size];
    queue = new int[tree.size];
    int[] leaves = tree.leaves;
    int[] largest =
        Arrays.stream(leaves).map(leaf -> table.kinds().mostCpusIn(tree.below, leaf)).toArray();
    first =
        IntStream.rangeClosed(0, leaves.length)
            .filter(
                at ->
                    !grouped
                        || at == 0
                        || at == leaves.length
                        || largest[at - 1] != largest[at]
                        || !tree.areSiblings(leaves[at - 1], leaves[at]))
            .toArray();
    int groups = first.length - 1;
    cpusPerNode = new int[groups];
    installedNodes = new int[groups];
    distance = new long[groups];
    mostNodes = new int[groups];

    hopsBetween = groups > MOST_GROUPS_KEPT ? null : new int[groups][0];
    for (int group = 0; group < groups; group++) {
      for (int at = first[group]; at < first[group + 1]; at++) {
        groupOf[leaves[at]] = group;

        cpusPerNode[group] = largest[at];
        installedNodes[group] = Math.max(installedNodes[group], tree.below.size(leaves[at]));
      }
    }
  }

  /**
   * Begins with no leaf in use.
   *
   * @param pool the nodes that may be taken
   * @param candidates the nodes whose CPUs count, which can be more: those of worse tiers too
   */
  public void start(long[] pool, long[] candidates) {
    poolIsAll = Arrays.equals(pool, candidates);
    counts.start(pool);
    choice++;

    Arrays.fill(distance, 0);
    System.arraycopy(installedNodes, 0, mostNodes, 0, mostNodes.length);
  }

  /** Nodes taken for their weight are never deducted: Slurm goes on counting them as free. */
  public void use(int leaf, int taken) {
    counts.use(leaf, taken);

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
    int from = first[group];
    int to = first[group + 1];
    if (to - from == 1) {
      int leaf = tree.leaves[from];
      return counts.nodesBelow(leaf) > 0
              && counts.firstUnused(counts.nodesBelow(leaf), from, to) >= 0
          ? leaf
          : -1;
    }
    if (wantedCpus <= (long) (poolIsAll ? mostNodes : installedNodes)[group] * cpusPerNode[group]) {
      long forCpus = poolIsAll ? Counts.ceilDiv(wantedCpus, cpusPerNode[group]) : 1;
      int fewest = (int) Math.max(Math.max(1, wantedNodes), forCpus);
      for (int size = fewest; size <= mostNodes[group]; size++) {
        for (int at = from - 1; (at = counts.firstUnused(size, at + 1, to)) >= 0; ) {
          if (holdsRest(tree.leaves[at])) {
            return tree.leaves[at];
          }
        }
      }
    }
    for (; mostNodes[group] > 0; mostNodes[group]--) {
      int at = counts.firstUnused(mostNodes[group], from, to);
      if (at >= 0) {
        return tree.leaves[at];
      }
    }
    return -1;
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
      if (challengerHolds && counts.nodesBelow(mine) != counts.nodesBelow(theirs)) {
        return counts.nodesBelow(theirs) - counts.nodesBelow(mine);
      }
      int above = tree.parent[mine];
      int aboveTheirs = tree.parent[theirs];
      if (challengerHolds || above == aboveTheirs || (above == mine && aboveTheirs == theirs)) {
        return counts.nodesBelow(mine) != counts.nodesBelow(theirs)
            ? counts.nodesBelow(mine) - counts.nodesBelow(theirs)
            : tree.level[theirs] - tree.level[mine];
      }
      mine = above;
      theirs = aboveTheirs;
    }
  }

  private boolean holdsRest(int at) {
    if (counts.nodesBelow(at) < wantedNodes) {
      return false;
    }
    if (countedIn[at] != choice) {
      countedIn[at] = choice;
      cpus[at] = countCpus.applyAsLong(at);
    }
    return cpus[at] >= wantedCpus;
  }
}
