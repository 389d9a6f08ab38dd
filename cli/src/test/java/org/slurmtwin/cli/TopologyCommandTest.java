package org.slurmtwin.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TopologyCommandTest {
  private static final Path EXAMPLES = Cli.ROOT.resolve("examples/topology");

  @TempDir Path dir;

  @Test
  void fabricGivesEveryTierAndNamesTheWrongCable() {
    Cli run = topology("-f --input @fabric");
    assertThat(run.out())
        .contains("SwitchName=sw00 Nodes=hpc-[1-3]\n")
        .endsWith("SwitchName=sw06 Switches=sw[04-05]\n");
    assertThat(run.err()).contains("port 0x155dfffd100006 of hpc-2 is on ibsw6");
  }

  @Test
  void arraysOfOneSizeStaySeparateScaleSets() throws IOException {
    String status = Files.readString(Cli.ROOT.resolve("examples/cyclecloud/status.json"));
    Files.writeString(
        dir.resolve("cluster-status.json"),
        status.replace("Standard_NC24rs_v3", "Standard_HB120rs_v3"));
    assertThat(topology("--input % --cluster demo").out())
        .contains(
            "SwitchName=gpu_Standard_HB120rs_v3_pg0 Nodes=demo-gpu-",
            "SwitchName=hpc_Standard_HB120rs_v3_pg0 Nodes=demo-hpc-",
            "SwitchName=htc Nodes=demo-htc-")
        .doesNotContain("Switches=");
  }

  @Test
  void templateGivesBlocksForOnePartition() {
    assertThat(
            topology("-b -s 16 -p hpc --template @../cyclecloud/template.txt")
                .out()
                .lines()
                .skip(1))
        .containsExactly(
            "BlockName=Standard_HB120rs_v3_pg0 Nodes=demo-hpc-[1-16]", "BlockSizes=16");
  }

  @Test
  void eachPartitionAddsItsTopologyToOneFile() {
    topology("-f -p hpc --input @fabric -o %topology.yaml");
    topology("-n -p gpu -s 18 --input @nvlink --update %topology.yaml -o %topology.yaml");
    assertThat(dir.resolve("topology.yaml"))
        .content()
        .containsSubsequence(
            "- topology: hpc\n  cluster_default: true\n  tree:",
            "- topology: gpu\n  cluster_default: false\n  block:");
  }

  @Test
  void scaleOutKeepsNamesAndShowsTheDifference() {
    assertThat(
            topology(
                    "-n -p gpu --block-sizes 18,36 --input @nvlink-later --update @topology.yaml --diff")
                .out())
        .isEqualTo(
            "+gpu: BlockName=block_c83d51e9-b6f2-47a0-bd39-0e64a7c58003_32766 Nodes=gpu-[37-54]\n");
  }

  @Test
  void rediscoveryKeepsTheFilesSizesUnlessToldOtherwise() {
    assertThat(topology("-n -p gpu --input @nvlink-later --update @topology.yaml --diff").out())
        .doesNotContain("BlockSizes");
    assertThat(
            topology("-n -p gpu -s 9 --input @nvlink-later --update @topology.yaml --diff").out())
        .contains("+gpu: BlockSizes=9\n");
  }

  @Test
  void updateWritesTheFileAndPrintsTheCommands() {
    Cli run =
        topology(
            "update @topology.yaml --name hpc --add leaf1=hpc-[13-14] --remove hpc-[1-6],x --scontrol -o %new.yaml");
    assertThat(run.out().lines())
        .containsExactly(
            "scontrol update NodeName='hpc-[1-6]' Topology=",
            "scontrol update NodeName='hpc-[13-14]' Topology=hpc:leaf1");
    assertThat(run.err()).contains("nothing to remove for x");
    assertThat(dir.resolve("new.yaml"))
        .content()
        .contains("leaf1\n        nodes: hpc-[13-14]", "rack2");
  }

  @Test
  void conversionGoesBothWays() {
    topology("convert @topology.yaml --name gpu --slurm-version 24.11 -o %gpu.conf");
    assertThat(dir.resolve("gpu.conf"))
        .content()
        .endsWith("BlockName=rack2 Nodes=gpu-[13-30]\nBlockSizes=18,36\n");
    assertThat(topology("convert %gpu.conf --name gpu").out()).startsWith("---\n- topology: gpu\n");
    assertThat(topology("draw %gpu.conf").out()).contains("── rack2  18 nodes: gpu-[13-30]");
    assertThat(topology("draw %gpu.conf --format dot").out()).startsWith("digraph");
  }

  @Test
  void pruneNamesThePartialRack() {
    topology("-n --input @nvlink -o %topology.conf");
    assertThat(topology("prune %topology.conf").out()).isEqualTo("gpu-[37-41]\n");
  }

  @Test
  void fileFromWindowsReadsLikeAnyOther() throws IOException {
    String text = Files.readString(EXAMPLES.resolve("nvlink/nvlink.txt"));
    Files.writeString(dir.resolve("nvlink.txt"), text.replace("\n", "\r\n"), UTF_16);
    assertThat(topology("-n --input %").out())
        .contains("BlockName")
        .isEqualTo(topology("-n --input @nvlink").out());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "-f -b --input @fabric|2|does not go with --block",
        "-n -t --input @nvlink|2|does not go with --tree",
        "-n -f --input @nvlink|2|choose one of -v",
        "-t -b --input @nvlink|2|choose one of --tree",
        "-n|2|--input DIR",
        "-n -s 0 --input @nvlink|2|1 or more",
        "-n --block-sizes 18,54 --input @nvlink|2|as in 18,36,72",
        "-n --diff --input @nvlink|2|need --update",
        "-n draw @topology.yaml|2|put the options after 'draw'",
        "update @topology.yaml --add n1|2|say where",
        "--input @nvlink|1|no cluster-status.json",
        "-p none --input @../cyclecloud|1|no partition none",
        "-n -s 19 --input @nvlink|1|no block is left",
        "-n --input @nvlink --slurm-version 23.02|1|has no blocks",
        "-n --input @nvlink --slurm-version 24.11 --format yaml|1|does not read topology.yaml",
        "-f --input @fabric/sharp-topology.txt --guids @nvlink/nvlink.txt|1|none of the nodes",
        "convert @topology.yaml|1|name one of hpc, gpu",
        "update @topology.yaml --remove hpc-[1-12]|1|no node is left",
        "update @topology.yaml --name hpc --add a#b=n1 --format conf|1|several topologies"
      })
  void refusalLeavesTheOldFile(String line, int status, String cause) throws IOException {
    Files.writeString(dir.resolve("old"), "as it was");
    Cli run = topology(line + " -o %old");
    assertThat(run.err()).contains(cause);
    assertThat(run.status()).isEqualTo(status);
    assertThat(dir.resolve("old")).hasContent("as it was");
  }

  /** In the line, @ begins a path among the examples and % one in the temporary folder. */
  private Cli topology(String line) {
    Stream<Object> words =
        Splitter.on(' ')
            .splitToStream("topology " + line)
            .map(
                word ->
                    word.startsWith("@")
                        ? EXAMPLES.resolve(word.substring(1))
                        : word.startsWith("%") ? dir.resolve(word.substring(1)) : word);
    return Cli.run(words.toArray());
  }

  @Test
  void blockSizesAreTheSmallestBlocksSoThatNoNodeIsLeftOut(@TempDir Path data) throws IOException {
    String racks =
        """
        n1: 5e797273-dbd7-4a4b-8e6f-1ab6a1f0c111 1
        n2: 5e797273-dbd7-4a4b-8e6f-1ab6a1f0c111 1
        n3: 5e797273-dbd7-4a4b-8e6f-1ab6a1f0c111 1
        n4: 5e797273-dbd7-4a4b-8e6f-1ab6a1f0c222 1
        n5: 5e797273-dbd7-4a4b-8e6f-1ab6a1f0c222 1
        """;
    Path file = Files.writeString(data.resolve("nvlink.txt"), racks);
    Cli sized = Cli.run("topology", "-n", "--input", file, "--slurm-version", "24.11");
    assertThat(sized.out()).contains("n[1-3]", "n[4-5]").endsWith("BlockSizes=2\n");
    assertThat(sized.err()).isEmpty();
    assertThat(Cli.run("topology", "-n", "-s", 1, "--input", file).out())
        .endsWith("BlockSizes=1\n");

    Files.writeString(file, racks + "n6: N/A N/A\n");
    Cli lone = Cli.run("topology", "-n", "--input", file);
    assertThat(lone.out()).contains("Nodes=n6").endsWith("BlockSizes=1\n");
    assertThat(lone.err()).containsOnlyOnce("jobs-span-blocks");
  }

  @Test
  void anUpdateKeepsCommentsAndLinkSpeeds(@TempDir Path etc) throws IOException {
    Path file =
        Files.writeString(
            etc.resolve("topology.conf"),
            """
            # Hall B
            SwitchName=leaf1 Nodes=n[1-2] LinkSpeed=200
            # on loan
            SwitchName=leaf2 Nodes=n3
            SwitchName=top Switches=leaf[1-2] # core
            # the end
            """);
    String expected =
        """
        # Hall B
        # Needs TopologyPlugin=topology/tree in slurm.conf.
        SwitchName=leaf1 Nodes=n%s LinkSpeed=200
        # core
        SwitchName=top Switches=leaf1
        # the end
        # on loan (was on leaf2)
        """;

    assertThat(Cli.run("topology", "update", file, "--remove", "n3", "-o", file).err()).isEmpty();
    assertThat(file).hasContent(expected.formatted("[1-2]"));
    Cli.run("topology", "update", file, "--remove", "n2", "-o", file);
    assertThat(file).hasContent(expected.formatted("1"));
    assertThat(Cli.run("topology", "convert", file).err()).contains("not converted");
  }

  @Test
  void andInYamlTheStepRanksOfEachTopology(@TempDir Path etc) throws IOException {
    String yaml =
        """
        ---
        - topology: a
          cluster_default: true
          tree:
            switches:
              - switch: s
                nodes: n[1-2]
        # for MPI
        - topology: b
          alpha_step_rank: true
          cluster_default: false
          tree:
            switches:
              # row 2
              - switch: s
                nodes: n[1-2]
        """;
    Path file = Files.writeString(etc.resolve("topology.yaml"), yaml);

    assertThat(Cli.run("topology", "update", file, "--name", "a", "--remove", "n2").out())
        .isEqualTo(yaml.replaceFirst("n\\[1-2]", "n1"));
  }
}
