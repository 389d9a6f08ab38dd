package org.slurmtwin.topology.edit;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slurmtwin.model.BlockTopology;
import org.slurmtwin.model.BlockTopology.Block;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.Topology;
import org.slurmtwin.model.TreeTopology;
import org.slurmtwin.model.TreeTopology.Switch;
import org.slurmtwin.model.internal.Behavior;
import org.slurmtwin.topology.discover.BlockRules;
import org.slurmtwin.topology.discover.Discovered;

/**
 * Adds nodes to a topology and removes them. Names and order stay; a switch or block that loses all
 * it had goes too.
 */
public final class TopologyEdit {
  private TopologyEdit() {}

  /** Removes those of the nodes that the topology has. */
  public static Topology remove(Topology topology, Hostlist nodes) {
    return withUnits(topology, unitsWithout(topology, nodes));
  }

  /**
   * Puts nodes on a leaf or in a block, moving them if they are elsewhere. A new leaf goes under
   * the only upper switch, if there is one.
   *
   * @param place a block or a leaf, new or not, or {@code PARENT:LEAF} for a new leaf
   * @throws InputException if the nodes cannot go there
   */
  public static Topology add(Topology topology, String place, Hostlist nodes) {
    if (topology instanceof Topology.Flat) {
      throw refusal(topology.name() + " is flat, so it lists no nodes", "choose another topology");
    }
    String unit = place.substring(place.lastIndexOf(':') + 1);
    if (unit.isEmpty() || nodes.isEmpty()) {
      throw refusal("adding needs both a name and nodes", "write it as in rack1=gpu-[1-18]");
    }
    String parent = place.substring(0, Math.max(0, place.lastIndexOf(':')));
    if (topology instanceof BlockTopology && !parent.isEmpty()) {
      throw refusal("a block has no parent", "write " + unit + " alone");
    }
    Topology grown =
        topology instanceof TreeTopology tree ? withLeaf(tree, parent, unit) : topology;
    Map<String, Hostlist> units = unitsWithout(grown, nodes);
    units.put(unit, units.getOrDefault(unit, Hostlist.EMPTY).union(nodes).sorted());
    return withUnits(grown, units);
  }

  /** Leaves out blocks below the minimum, and those that the release would refuse. */
  public static Discovered<BlockTopology> withoutSmallBlocks(
      BlockTopology topology, int minimum, SlurmVersion version) {
    List<Integer> sizes = topology.effectiveSizes();
    int needed =
        version.has(Behavior.TOPOLOGY_TAKES_EMPTY_UNITS) || sizes.isEmpty()
            ? minimum
            : Math.max(minimum, sizes.get(0));
    if (needed == 1 || topology.blocks().stream().allMatch(b -> b.nodes().size() >= needed)) {
      return new Discovered<>(topology, List.of());
    }
    return new BlockRules(minimum, sizes, version).apply(topology.name(), topology.blocks());
  }

  private static Map<String, Hostlist> unitsWithout(Topology topology, Hostlist nodes) {
    Map<String, Hostlist> units = new LinkedHashMap<>(topology.units());
    units.replaceAll((name, own) -> own.intersect(nodes).isEmpty() ? own : own.minus(nodes));
    return units;
  }

  private static Topology withUnits(Topology topology, Map<String, Hostlist> units) {
    Set<String> emptied = new HashSet<>();
    topology
        .units()
        .forEach(
            (name, had) -> {
              if (!had.isEmpty() && units.getOrDefault(name, had).isEmpty()) {
                emptied.add(name);
              }
            });
    if (topology instanceof TreeTopology tree) {
      return withLeaves(tree, units, emptied);
    }
    if (!(topology instanceof BlockTopology before)) {
      return topology;
    }
    List<Block> blocks =
        units.entrySet().stream()
            .filter(unit -> !emptied.contains(unit.getKey()))
            .map(unit -> new Block(unit.getKey(), unit.getValue()))
            .toList();
    // Sizes that the first block implied must not change with it.
    var after = new BlockTopology(before.name(), blocks, before.sizes());
    List<Integer> sizes = before.effectiveSizes();
    return after.effectiveSizes().equals(sizes)
        ? after
        : new BlockTopology(before.name(), blocks, sizes);
  }

  private static TreeTopology withLeaves(
      TreeTopology tree, Map<String, Hostlist> leaves, Set<String> emptied) {
    Map<String, List<String>> parents = Parents.of(tree);
    Map<String, Integer> childrenLeft = new HashMap<>();
    tree.switches().forEach(each -> childrenLeft.put(each.name(), each.children().size()));
    Set<String> gone = new HashSet<>(emptied);
    for (Deque<String> queue = new ArrayDeque<>(emptied); !queue.isEmpty(); ) {
      for (String parent : parents.getOrDefault(queue.remove(), List.of())) {
        if (childrenLeft.merge(parent, -1, Integer::sum) == 0 && gone.add(parent)) {
          queue.add(parent);
        }
      }
    }
    List<Switch> kept = new ArrayList<>();
    for (Switch each : tree.switches()) {
      if (!gone.contains(each.name())) {
        List<String> children = each.children().stream().filter(c -> !gone.contains(c)).toList();
        kept.add(new Switch(each.name(), leaves.getOrDefault(each.name(), each.nodes()), children));
      }
    }
    return new TreeTopology(tree.name(), kept);
  }

  private static TreeTopology withLeaf(TreeTopology tree, String named, String leaf) {
    List<Switch> upper = tree.switches().stream().filter(each -> !each.isLeaf()).toList();
    if (upper.stream().anyMatch(each -> each.name().equals(leaf))) {
      throw refusal(leaf + " has switches below it, so it cannot have nodes", "name a leaf");
    }
    if (tree.units().containsKey(leaf)) {
      if (!named.isEmpty() && !Parents.of(tree).getOrDefault(leaf, List.of()).contains(named)) {
        throw refusal(leaf + " exists, and is not below " + named, "write " + leaf + " alone");
      }
      return tree;
    }
    if (named.isEmpty() && upper.size() > 1) {
      throw refusal(
          "there is no leaf " + leaf + ", and several switches could be above it",
          "name its parent, as in " + upper.get(0).name() + ":" + leaf);
    }
    if (!named.isEmpty() && upper.stream().noneMatch(each -> each.name().equals(named))) {
      throw refusal(named + " is no switch above a leaf", "name one that has Switches=");
    }
    List<Switch> switches = new ArrayList<>(tree.switches());
    switches.replaceAll(
        each -> {
          if (each.isLeaf() || !(named.isEmpty() || named.equals(each.name()))) {
            return each;
          }
          List<String> children = new ArrayList<>(each.children());
          children.add(leaf);
          return new Switch(each.name(), Hostlist.EMPTY, children);
        });
    switches.add(new Switch(leaf, Hostlist.EMPTY, List.of()));
    return new TreeTopology(tree.name(), switches);
  }

  private static InputException refusal(String message, String fix) {
    return new InputException(Diagnostic.fatal("cannot-add", null, message, fix));
  }
}
