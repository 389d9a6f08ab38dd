package org.slurmtwin.conf.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.slurmtwin.model.BlockTopology;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.Topology;
import org.slurmtwin.model.TreeTopology;

class TopologyFilesTest {
  private static final String BLOCKS =
      "BlockName=a Nodes=n[1-2]\nBlockName=b Nodes=n3\nBlockSizes=2,4\n";

  @Test
  void linesTellTheKind() {
    assertThat(TopologyFiles.parseConf("t", BLOCKS, SlurmVersion.V26_05))
        .isEqualTo(
            new BlockTopology(
                "default",
                List.of(
                    new BlockTopology.Block("a", Hostlist.parse("n[1-2]")),
                    new BlockTopology.Block("b", Hostlist.parse("n3"))),
                List.of(2, 4)));
    assertThat(TopologyFiles.parseConf("t", "SwitchName=s Nodes=n1", SlurmVersion.V22_05))
        .isInstanceOf(TreeTopology.class);
  }

  @Test
  void eachReleaseRefusesItsOwn() {
    assertThatThrownBy(() -> TopologyFiles.parseConf("t", BLOCKS, SlurmVersion.V24_11))
        .hasMessageContaining("block b has fewer than 2 nodes");
    assertThatThrownBy(() -> TopologyFiles.parseConf("t", BLOCKS, SlurmVersion.V22_05))
        .hasMessageContaining("has no blocks");
    assertThatThrownBy(() -> TopologyFiles.parseYaml("t", "- flat: true", SlurmVersion.V24_11))
        .hasMessageContaining("reads no topology.yaml");
  }

  @Test
  void yamlGivesTheDefaultFirst() {
    String yaml =
        """
        - topology: other
          flat: true
        - topology: main
          cluster_default: true
          tree:
            switches:
              - switch: s
                nodes: n[1-2]
        """;

    assertThat(TopologyFiles.parseYaml("t", yaml, SlurmVersion.NEWEST))
        .extracting(Topology::name)
        .containsExactly("main", "other");
  }

  @Test
  void yamlFaultsHaveTheirPlace() {
    String yaml = "- topology: t\n  tree:\n    switches:\n      - switch: s\n        children: x\n";

    assertThatThrownBy(() -> TopologyFiles.parseYaml("t.yaml", yaml, SlurmVersion.NEWEST))
        .hasMessageContainingAll("there is no switch x", "t.yaml:5:19");
  }
}
