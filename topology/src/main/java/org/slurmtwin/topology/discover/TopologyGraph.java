package org.slurmtwin.topology.discover;

import java.util.List;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.SimpleGraph;
import org.slurmtwin.model.Topology;
import org.slurmtwin.model.TreeTopology;

/** Turns a topology into a JGraphT graph, for its algorithms and exporters. */
public final class TopologyGraph {
  /** What a vertex stands for. */
  public enum Kind {
    NODE,
    SWITCH,
    BLOCK
  }

  /** A node, a switch or a base block. Slurm lets a node and a switch have one name. */
  public record Vertex(Kind kind, String name) {
    public static Vertex ofNode(String name) {
      return new Vertex(Kind.NODE, name);
    }

    public static Vertex ofSwitch(String name) {
      return new Vertex(Kind.SWITCH, name);
    }

    public static Vertex ofBlock(String name) {
      return new Vertex(Kind.BLOCK, name);
    }

    @Override
    public String toString() {
      return name;
    }
  }

  private TopologyGraph() {}

  /**
   * Returns an undirected graph of your own, with an edge from each switch to its nodes or child
   * switches, or from each base block to its nodes. A flat topology gives an empty one.
   */
  public static Graph<Vertex, DefaultEdge> of(Topology topology) {
    var graph = new SimpleGraph<Vertex, DefaultEdge>(DefaultEdge.class);
    Kind units = topology instanceof TreeTopology ? Kind.SWITCH : Kind.BLOCK;
    topology
        .units()
        .forEach((name, nodes) -> join(graph, new Vertex(units, name), Kind.NODE, nodes.names()));
    if (topology instanceof TreeTopology tree) {
      tree.switches()
          .forEach(
              parent ->
                  join(graph, Vertex.ofSwitch(parent.name()), Kind.SWITCH, parent.children()));
    }
    return graph;
  }

  private static void join(
      Graph<Vertex, DefaultEdge> graph, Vertex parent, Kind kind, List<String> members) {
    graph.addVertex(parent);
    members.forEach(name -> Graphs.addEdgeWithVertices(graph, parent, new Vertex(kind, name)));
  }
}
