package org.slurmtwin.topology.discover;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.jgrapht.alg.shortestpath.DijkstraShortestPath;
import org.junit.jupiter.api.Test;
import org.slurmtwin.model.BlockTopology;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.TreeTopology;
import org.slurmtwin.topology.discover.TopologyGraph.Vertex;

class BuildersTest {
  private static Fabric.Builder twoRails() {
    Fabric.Builder fabric = Fabric.builder();
    for (String rail : List.of("a", "b")) {
      fabric
          .cable("n[1-3]", rail + "1")
          .cable("n[4-6]", rail + "2")
          .link(rail + "1", "spine")
          .link(rail + "2", "spine");
    }
    return fabric;
  }

  @Test
  void hostsThatShareTheirRailsShareALeaf() {
    Discovered<TreeTopology> found = twoRails().build().toTree("default");
    assertThat(found.warnings()).isEmpty();
    assertThat(found.topology().units().values())
        .containsExactly(Hostlist.parse("n[1-3]"), Hostlist.parse("n[4-6]"));
    var paths = new DijkstraShortestPath<>(TopologyGraph.of(found.topology()));
    assertThat(paths.getPathWeight(Vertex.ofNode("n1"), Vertex.ofNode("n2"))).isEqualTo(2);
    assertThat(paths.getPathWeight(Vertex.ofNode("n1"), Vertex.ofNode("n4"))).isEqualTo(4);
    assertThat(twoRails().build().toGraph().edgeSet()).hasSize(16);
  }

  @Test
  void aStrayCableIsNamedWithoutAGuid() {
    Fabric fabric = twoRails().cable("n7", "a1").cable("n7", "b2").build();
    assertThat(fabric.toTree("default").warnings())
        .singleElement()
        .asString()
        .contains("a port of n7");
  }

  @Test
  void groupsBecomeBlocksWhoseNamesSlurmTakes() {
    Domains domains =
        Domains.builder().add("rack 1", "g2").add("rack,1", "g[3-4]").add("rack 1", "g1").build();
    BlockTopology blocks =
        domains.toBlocks("default", BlockRules.ofMinimum(2, SlurmVersion.NEWEST)).topology();
    assertThat(blocks.units())
        .isEqualTo(
            Map.of("rack_1", Hostlist.parse("g[1-2]"), "rack_1_2", Hostlist.parse("g[3-4]")));
    assertThat(TopologyGraph.of(blocks).degreeOf(Vertex.ofBlock("rack_1"))).isEqualTo(2);
    assertThatThrownBy(() -> Domains.builder().add("a", "g1").add("b", "g1"))
        .hasMessage("g1 is in both a and b");
  }
}
