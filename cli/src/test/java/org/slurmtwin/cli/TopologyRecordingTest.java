package org.slurmtwin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.slurmtwin.conf.topology.TopologyFile;

/** Holds the command to the groups that azslurm made of the same data. */
class TopologyRecordingTest {
  static List<Named<JsonNode>> recordings() throws IOException {
    List<Named<JsonNode>> cases = new ArrayList<>();
    for (String line : Resources.readLines(Resources.getResource("topology.jsonl"), UTF_8)) {
      JsonNode recorded = new ObjectMapper().readTree(line);
      cases.add(Named.of(recorded.path("name").asText(), recorded));
    }
    return cases;
  }

  static Cli replay(JsonNode recorded, Path dir, String version) throws IOException {
    for (var file : recorded.path("files").properties()) {
      Files.writeString(dir.resolve(file.getKey()), file.getValue().asText());
    }
    return Cli.run(
        "topology",
        "-" + recorded.path("source").asText().charAt(0),
        "--" + recorded.path("plugin").asText(),
        "-s",
        recorded.path("block_size"),
        "--input",
        dir,
        "--slurm-version",
        version);
  }

  @ParameterizedTest
  @MethodSource("recordings")
  void groupsAsAzslurmDid(JsonNode recorded, @TempDir Path dir) throws IOException {
    Cli run = replay(recorded, dir, "24.11");
    assertThat(run.status()).as(run.err()).isZero();
    List<Set<String>> expected = new ArrayList<>();
    for (JsonNode group : recorded.path("groups")) {
      expected.add(group.valueStream().map(JsonNode::asText).collect(Collectors.toSet()));
    }
    if (recorded.has("fault")) { // azslurm's grouping is wrong, but no node may go missing
      assertThat(groups(run.out()).stream().flatMap(Set::stream))
          .containsExactlyInAnyOrderElementsOf(expected.stream().flatMap(Set::stream).toList());
    } else {
      assertThat(groups(run.out())).containsExactlyInAnyOrderElementsOf(expected);
    }
    assertThat(run.err().contains("miscabled-port"))
        .isEqualTo(recorded.path("name").asText().contains("miscabled"));
  }

  @Test
  void realFilesGiveWhatAzslurmWrote() throws IOException {
    Path real = Cli.publicData("cyclecloud/topology");
    Cli fabric =
        Cli.run(
            "topology",
            "-f",
            "--input",
            real.resolve("topology.txt"),
            "--guids",
            real.resolve("nodes_guids.txt"));
    Cli racks = Cli.run("topology", "-n", "--input", real.resolve("nodes_clusterUUIDs.txt"));
    Cli pruned =
        Cli.run("topology", "-n", "-s", 18, "--input", real.resolve("nodes_clusterUUIDs_2.txt"));
    assertSameGroups(fabric, real.resolve("slurm_topology.txt"));
    assertSameGroups(racks, real.resolve("block_topology.txt"));
    assertSameGroups(pruned, real.resolve("slurm_illegal_block_topology_2.txt"));
  }

  @Test
  void realDumpGivesALeafARack() {
    Path real = Cli.publicData("cyclecloud/topology");
    Cli whole = Cli.run("topology", "-f", "--input", real.resolve("ibnetdiscover.out"));
    assertThat(groups(whole.out()))
        .hasSize(8)
        .allMatch(
            leaf ->
                leaf.stream()
                        .filter(n -> n.contains("dgx"))
                        .map(n -> n.substring(0, 3))
                        .distinct()
                        .count()
                    == 1);
    assertThat(Cli.run("topology", "-f", "--input", real.resolve("ibnetdiscover-bad.out")).err())
        .contains("fatal[cut-off]", "ibnetdiscover-bad.out:10");
  }

  private static void assertSameGroups(Cli run, Path expected) throws IOException {
    assertThat(groups(run.out()))
        .containsExactlyInAnyOrderElementsOf(groups(Files.readString(expected)));
  }

  private static List<Set<String>> groups(String conf) {
    return TopologyFile.read("topology.conf", conf).choose("").units().values().stream()
        .<Set<String>>map(nodes -> new TreeSet<>(nodes.names()))
        .toList();
  }
}
