package example;

import org.jgrapht.Graph;
import org.jgrapht.alg.shortestpath.BFSShortestPath;
import org.jgrapht.graph.DefaultEdge;
import org.slurmtwin.model.BlockTopology;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.TreeTopology;
import org.slurmtwin.topology.discover.BlockRules;
import org.slurmtwin.topology.discover.Domains;
import org.slurmtwin.topology.discover.Fabric;
import org.slurmtwin.topology.discover.TopologyGraph;
import org.slurmtwin.topology.discover.TopologyGraph.Vertex;

/** Topologies from what an inventory or a cloud's API knows. */
final class Topologies {
  private Topologies() {}

  static TreeTopology fromCables() {
    Fabric fabric =
        Fabric.builder()
            .cable("gpu-[1-2]", "leaf1")
            .link("leaf1", "spine")
            .cable("gpu-[3-4]", "leaf2")
            .link("leaf2", "spine")
            .build();
    return fabric.toTree("default").topology();
  }

  static BlockTopology fromNvlinkDomains() {
    Domains racks = Domains.builder().add("rack1", "gpu-[1-2]").add("rack2", "gpu-[3-4]").build();
    return racks.toBlocks("default", BlockRules.ofMinimum(2, SlurmVersion.NEWEST)).topology();
  }

  static int hops(TreeTopology tree) {
    Graph<Vertex, DefaultEdge> graph = TopologyGraph.of(tree);
    return BFSShortestPath.findPathBetween(graph, Vertex.ofNode("gpu-1"), Vertex.ofNode("gpu-4"))
        .getLength();
  }
}
