package org.slurmtwin.topology.placement.cluster;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.slurmtwin.model.TreeTopology;

/**
 * A tree topology by index. Immutable. Switches are numbered in file order; a switch may have two
 * parents.
 */
public final class SwitchTree {
  public static final int UNREACHABLE = Integer.MAX_VALUE;

  public final int size;
  public final int[] level;
  public final int height;

  /** The last switch written that has this one as a child; a root is its own parent. */
  public final int[] parent;

  public final int[] leaves;

  /** The nodes below each switch. */
  public final NodeGroups below;

  /** The nodes of each leaf, in the order of {@link #leaves}. */
  public final NodeGroups ofLeaves;

  private final int[][] neighbours;
  private final long[] covered;
  private final int[][] parents;
  private final boolean plain;

  SwitchTree(NodeTable table, TreeTopology topology) {
    List<TreeTopology.Switch> switches = topology.switches();
    size = switches.size();
    Map<String, Integer> numbers = new HashMap<>();
    switches.forEach(each -> numbers.put(each.name(), numbers.size()));
    int[][] children = new int[size][];
    List<List<Integer>> above = new ArrayList<>();
    switches.forEach(each -> above.add(new ArrayList<>()));
    parent = IntStream.range(0, size).toArray();
    for (int at = 0; at < size; at++) {
      children[at] =
          switches.get(at).children().stream()
              .mapToInt(name -> numbers.getOrDefault(name, -1))
              .filter(child -> child >= 0)
              .distinct()
              .toArray();
      for (int child : children[at]) {
        above.get(child).add(at);
        parent[child] = at;
      }
    }
    level = new int[size];
    int[][] nodes = new int[size][0];
    for (int at : childrenFirst(children, above)) {
      level[at] = Arrays.stream(children[at]).map(child -> level[child] + 1).max().orElse(0);
      nodes[at] =
          children[at].length == 0
              ? table.indexesOf(switches.get(at).nodes())
              : union(table, children[at], nodes);
    }
    height = Arrays.stream(level).max().orElse(0);
    below = NodeGroups.of(Arrays.asList(nodes));
    leaves = IntStream.range(0, size).filter(at -> children[at].length == 0).toArray();
    ofLeaves = NodeGroups.of(Arrays.stream(leaves).mapToObj(leaf -> nodes[leaf]).toList());
    parents =
        above.stream().map(each -> each.stream().mapToInt(p -> p).toArray()).toArray(int[][]::new);
    neighbours = new int[size][];
    Arrays.setAll(
        neighbours,
        at -> IntStream.concat(Arrays.stream(children[at]), Arrays.stream(parents[at])).toArray());
    int[] tops = IntStream.range(0, size).filter(at -> level[at] == height).toArray();
    covered = new long[table.words()];
    long inLeaves =
        Arrays.stream(leaves).mapToLong(leaf -> below.count(leaf, table.existing())).sum();
    if (tops.length > 0) {
      Bits.copy(table.existing(), covered);
    }
    for (int top : tops) {
      Bits.retainAll(covered, below.setOf(top, table.words()));
    }
    plain = inLeaves == Bits.count(covered);
  }

  /**
   * Whether each of the nodes hangs on just one leaf, and below every switch of the highest level.
   */
  boolean joins(long[] nodes) {
    return plain && Bits.containsAll(covered, nodes);
  }

  /** Whether two switches have the same parents, and have any. */
  public boolean areSiblings(int one, int other) {
    return parents[one].length > 0 && Arrays.equals(parents[one], parents[other]);
  }

  private static int[] union(NodeTable table, int[] switches, int[][] nodes) {
    long[] set = new long[table.words()];
    for (int at : switches) {
      for (int node : nodes[at]) {
        Bits.add(set, node);
      }
    }
    return Bits.toArray(set);
  }

  private static List<Integer> childrenFirst(int[][] children, List<List<Integer>> parents) {
    int[] waiting = Arrays.stream(children).mapToInt(each -> each.length).toArray();
    Deque<Integer> ready = new ArrayDeque<>();
    IntStream.range(0, waiting.length).filter(at -> waiting[at] == 0).forEach(ready::add);
    List<Integer> order = new ArrayList<>();
    while (!ready.isEmpty()) {
      int at = ready.remove();
      order.add(at);
      for (int above : parents.get(at)) {
        if (--waiting[above] == 0) {
          ready.add(above);
        }
      }
    }
    if (order.size() < children.length) {
      throw new IllegalArgumentException("the switches form a cycle");
    }
    return order;
  }

  /**
   * Fills in the hops from one switch to each other. The queue is working memory of {@link #size}.
   */
  public void hopsFrom(int start, int[] hops, int[] queue) {
    Arrays.fill(hops, UNREACHABLE);
    hops[start] = 0;
    queue[0] = start;
    for (int head = 0, tail = 1; head < tail; head++) {
      int at = queue[head];
      for (int next : neighbours[at]) {
        if (hops[next] == UNREACHABLE) {
          hops[next] = hops[at] + 1;
          queue[tail++] = next;
        }
      }
    }
  }
}
