package org.slurmtwin.simulator.world.cloud;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.slurmtwin.model.BlockTopology;
import org.slurmtwin.model.BlockTopology.Block;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Topology;
import org.slurmtwin.model.TreeTopology;
import org.slurmtwin.model.TreeTopology.Switch;
import org.slurmtwin.simulator.cloud.VmArray;

/** Moves an array's nodes into new blocks or leaves, in a topology that has any of them. */
final class TopologyRemap {
  private TopologyRemap() {}

  static Topology apply(Topology topology, VmArray array, Map<String, Hostlist> units) {
    Optional<String> first =
        topology.units().entrySet().stream()
            .filter(unit -> !unit.getValue().intersect(array.nodes()).isEmpty())
            .map(Map.Entry::getKey)
            .findFirst();
    if (first.isEmpty()) {
      return topology;
    }
    return topology instanceof BlockTopology blocks
        ? rewire(blocks, array.nodes(), units, first.get())
        : rewire((TreeTopology) topology, array, units, first.get());
  }

  private static Topology rewire(
      BlockTopology topology, Hostlist moved, Map<String, Hostlist> units, String first) {
    List<Block> blocks = new ArrayList<>();
    for (Block block : topology.blocks()) {
      if (block.name().equals(first)) {
        units.forEach((name, nodes) -> blocks.add(new Block(name, nodes)));
      }
      Hostlist left = block.nodes().minus(moved);
      if (!left.isEmpty()) {
        blocks.add(new Block(block.name(), left));
      }
    }
    return new BlockTopology(topology.name(), blocks, topology.effectiveSizes());
  }

  /** The racks hang where the array's first leaf did, or under a root of their own. */
  private static Topology rewire(
      TreeTopology topology, VmArray array, Map<String, Hostlist> units, String first) {
    Map<String, Switch> switches = new LinkedHashMap<>();
    units.forEach((name, nodes) -> switches.put(name, new Switch(name, nodes, List.of())));
    boolean attached = false;
    for (Switch old : topology.switches()) {
      Set<String> children = new LinkedHashSet<>(old.children());
      if (children.contains(first)) {
        children.addAll(units.keySet());
        attached = true;
      }
      switches.putIfAbsent(
          old.name(),
          new Switch(old.name(), old.nodes().minus(array.nodes()), List.copyOf(children)));
    }
    if (!attached) {
      List<String> children =
          Stream.concat(units.keySet().stream(), Stream.of(first)).distinct().toList();
      switches.put(
          array.name() + "-racks", new Switch(array.name() + "-racks", Hostlist.EMPTY, children));
    }
    while (switches.values().removeIf(one -> one.isLeaf() && one.nodes().isEmpty())) {
      switches.replaceAll(
          (name, one) ->
              new Switch(
                  name,
                  one.nodes(),
                  one.children().stream().filter(switches::containsKey).toList()));
    }
    return new TreeTopology(topology.name(), List.copyOf(switches.values()));
  }
}
