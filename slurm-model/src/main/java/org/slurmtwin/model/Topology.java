package org.slurmtwin.model;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.Map;

/** How nodes are cabled, as far as Slurm's choice of nodes goes. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
  @JsonSubTypes.Type(name = "flat", value = Topology.Flat.class),
  @JsonSubTypes.Type(name = "tree", value = TreeTopology.class),
  @JsonSubTypes.Type(name = "block", value = BlockTopology.class)
})
public sealed interface Topology permits Topology.Flat, TreeTopology, BlockTopology {
  /** The name of a topology from topology.conf, which has no names. */
  String DEFAULT_NAME = "default";

  /** The name by which a partition refers to it. */
  String name();

  /** The value of TopologyPlugin for this kind of topology. */
  default String plugin() {
    return this instanceof TreeTopology
        ? "topology/tree"
        : this instanceof BlockTopology ? "topology/block" : "topology/flat";
  }

  /** Returns the same topology under another name. */
  Topology named(String name);

  /** Returns the nodes of each leaf switch or base block, by its name and in the order written. */
  Map<String, Hostlist> units();

  /** All nodes are equally near. */
  record Flat(String name) implements Topology {
    @Override
    public Flat named(String name) {
      return new Flat(name);
    }

    @Override
    public Map<String, Hostlist> units() {
      return Map.of();
    }
  }
}
