package org.slurmtwin.model;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Switches, in the order written. There may be several roots. */
public record TreeTopology(String name, List<Switch> switches) implements Topology {
  public TreeTopology {
    switches = List.copyOf(switches);
  }

  @Override
  public TreeTopology named(String name) {
    return new TreeTopology(name, switches);
  }

  @Override
  public Map<String, Hostlist> units() {
    Map<String, Hostlist> leaves = new LinkedHashMap<>();
    switches.stream().filter(Switch::isLeaf).forEach(leaf -> leaves.put(leaf.name, leaf.nodes));
    return Collections.unmodifiableMap(leaves);
  }

  /** Returns the switches that are no other's child, in the order written. */
  public List<Switch> roots() {
    Set<String> children = new HashSet<>();
    switches.forEach(parent -> children.addAll(parent.children));
    return switches.stream().filter(candidate -> !children.contains(candidate.name)).toList();
  }

  /** A leaf has nodes; any other switch has the names of its children. */
  public record Switch(String name, Hostlist nodes, List<String> children) {
    public Switch {
      children = List.copyOf(children);
      checkArgument(
          nodes.isEmpty() || children.isEmpty(), "switch %s has both nodes and switches", name);
    }

    @JsonIgnore
    public boolean isLeaf() {
      return children.isEmpty();
    }
  }
}
