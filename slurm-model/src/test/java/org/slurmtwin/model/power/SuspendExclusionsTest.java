package org.slurmtwin.model.power;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.NodeSet;

class SuspendExclusionsTest {
  private static final NodeDirectory NODES =
      new NodeDirectory() {
        @Override
        public Hostlist all() {
          return Hostlist.parse("n[1-9]");
        }

        @Override
        public Hostlist withFeature(String feature) {
          return Hostlist.parse(feature.equals("gpu") ? "n8" : "");
        }

        @Override
        public Hostlist inPartition(String name) {
          return Hostlist.parse(name.equals("kept") ? "n9" : "");
        }

        @Override
        public List<NodeSet> nodeSets() {
          return List.of(new NodeSet("rack", Hostlist.parse("n7"), "gpu"));
        }
      };

  private final List<String> ignored = new ArrayList<>();

  private SuspendExclusions read(String key, String value) {
    return new SuspendExclusions(
        asked -> Map.of(key, value).getOrDefault(asked, ""), NODES, ignored::add);
  }

  @Test
  void aCountCoversAllNamesSinceTheLastCount() {
    SuspendExclusions read = read(SuspendExclusions.NODES, "n1,n[2-3]:2,rack");
    assertThat(read.counted())
        .containsExactly(new SuspendExclusions.Counted(Hostlist.parse("n[1-3]"), 2));
    assertThat(read.always()).hasToString("n[7-8]");
    assertThat(NODES.all().names().stream().filter(node -> read.mayKeep(node, word -> false)))
        .containsExactly("n1", "n2", "n3", "n7", "n8");
  }

  @Test
  void allIsEveryNode() {
    assertThat(read(SuspendExclusions.NODES, "all").always()).hasToString("n[1-9]");
  }

  @Test
  void partitionsAndStatesKeepNodesWithoutListingThem() {
    SuspendExclusions parts = read(SuspendExclusions.PARTITIONS, "nope,kept");
    assertThat(parts.always()).hasToString("n9");
    assertThat(parts.mayKeep("n9", word -> false)).isTrue();
    assertThat(parts.lists("n9")).isFalse();

    SuspendExclusions states = read(SuspendExclusions.STATES, "down,Drain");
    assertThat(states.mayKeep("n1", "DRAIN"::equals)).isTrue();
    assertThat(states.mayKeep("n1", "FAIL"::equals)).isFalse();
  }

  @Test
  void aBrokenListKeepsNothingAndIsReported() {
    assertThat(read(SuspendExclusions.NODES, "n[1-").always()).isEqualTo(Hostlist.EMPTY);
    assertThat(ignored).hasSize(1);
  }
}
