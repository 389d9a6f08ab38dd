package org.slurmtwin.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.slurmtwin.conf.topology.TopologyFile;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.Topology;
import org.slurmtwin.model.internal.Behavior;

/** Real slurmctld must start on what the command writes, and see the same leaves and blocks. */
class RealTopologyTest {
  private static final Pattern UNIT =
      Pattern.compile("(?:SwitchName=(\\S+) Level=0|BlockName=(\\S+)) .*?Nodes=(\\S+)");

  /** The first two are those on which azslurm's own output stops slurmctld. */
  private static final Set<String> CASES =
      Set.of(
          "fabric-over-a-hundred-leaves",
          "nvlink-two-unknown-groups",
          "nvlink-small-racks-dropped",
          "vmss-three-hpc-sizes");

  @TempDir Path dir;

  @ParameterizedTest
  @MethodSource(RealSlurm.RELEASES)
  void loadsTreesAndBlocks(RealSlurm slurm) throws Exception {
    int largest = 0;
    for (Named<JsonNode> recorded : TopologyRecordingTest.recordings()) {
      String plugin = recorded.getPayload().path("plugin").asText();
      if (!CASES.contains(recorded.getName())
          || (plugin.equals("block") && slurm.version() == SlurmVersion.V22_05)) {
        continue;
      }
      String text =
          TopologyRecordingTest.replay(recorded.getPayload(), dir, slurm.version().toString())
              .out();
      Topology written = TopologyFile.read("topology.conf", text).choose("");
      String conf =
          slurmConf(Hostlist.concat(written.units().values()))
              + "TopologyPlugin=topology/"
              + plugin
              + "\n";
      var run =
          slurm.start(Map.of("slurm.conf", conf, "topology.conf", text), "scontrol show topology");
      assertThat(run.started()).as(run.log()).isTrue();
      assertThat(shown(run.output(0))).isEqualTo(written.units());
      largest = Math.max(largest, written.units().size());
    }
    assertThat(largest).isGreaterThan(100);
  }

  @ParameterizedTest
  @MethodSource(RealSlurm.RELEASES)
  void scontrolLinesGiveTheUpdatedFile(RealSlurm slurm) throws Exception {
    assumeTrue(
        slurm.version().has(Behavior.NODES_MOVE_WITHOUT_RECONFIGURE), "too old to move nodes");
    Path examples = Cli.ROOT.resolve("examples/topology");
    Path file = dir.resolve("topology.yaml");
    Cli.run("topology", "-f", "-p", "ib", "--input", examples.resolve("fabric"), "-o", file);
    Cli.run(
        "topology",
        "-n",
        "-p",
        "nvl",
        "--input",
        examples.resolve("nvlink"),
        "--update",
        file,
        "-o",
        file);
    String before = Files.readString(file);
    Cli update =
        Cli.run(
            "topology",
            "update",
            file,
            "--name",
            "ib",
            "--add",
            "sw05:new=gpu-[1-2],hpc-1",
            "--add",
            "sw01=hpc-13",
            "--remove",
            "hpc-[10-12]",
            "--scontrol",
            "-o",
            file);
    List<String> commands = new ArrayList<>(List.of("scontrol show topology ib"));
    commands.add(String.join(" && ", update.out().lines().toList()) + " && echo moved");
    commands.addAll(List.of("scontrol show topology ib", "scontrol show topology nvl"));
    var run =
        slurm.start(
            Map.of(
                "slurm.conf",
                slurmConf(Hostlist.parse("hpc-[1-13],gpu-[1-41]")),
                "topology.yaml",
                before),
            commands.toArray(String[]::new));
    TopologyFile after = TopologyFile.read("topology.yaml", Files.readString(file));
    assertThat(run.started()).as(run.log()).isTrue();
    assertThat(run.output(1)).isEqualToIgnoringWhitespace("moved");
    assertThat(shown(run.output(2)))
        .isEqualTo(after.choose("ib").units())
        .isNotEqualTo(shown(run.output(0)));
    assertThat(run.output(2)).containsPattern("SwitchName=sw05 .*Switches=.*new");
    assertThat(shown(run.output(3))).isEqualTo(after.choose("nvl").units());
  }

  private static String slurmConf(Hostlist nodes) {
    return """
        ClusterName=lab
        SlurmctldHost=ctl
        SelectType=select/cons_tres
        NodeName=%s
        PartitionName=all Nodes=ALL Default=YES
        """
        .formatted(nodes.sorted());
  }

  private static Map<String, Hostlist> shown(String output) {
    Map<String, Hostlist> units = new HashMap<>();
    for (Matcher row = UNIT.matcher(output); row.find(); ) {
      units.put(
          row.group(1) == null ? row.group(2) : row.group(1),
          Hostlist.parse(row.group(3)).sorted());
    }
    return units;
  }
}
