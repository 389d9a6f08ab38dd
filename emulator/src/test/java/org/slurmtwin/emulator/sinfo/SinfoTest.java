package org.slurmtwin.emulator.sinfo;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableMap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmtwin.commands.values.ShellWords;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.emulator.Emulator;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.command.BufferedClient;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.Client;
import org.slurmtwin.emulator.view.NodeView;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.workload.Workload;

class SinfoTest {
  private static final Map<String, String> COMMANDS =
      ImmutableMap.of(
          "sinfo.txt", "",
          "sinfo-hN.txt", "-hN",
          "sinfo-Nl.txt", "-N -l",
          "sinfo-s.txt", "-s",
          "sinfo-R.txt", "-R",
          "sinfo-exporter.txt", "-h -o '%N|%D|%R|%E|%T'");

  @ParameterizedTest
  @ValueSource(strings = {"24.11", "26.05"})
  void printsNodesInEveryStateAsSlurmDid(String release) throws IOException {
    Cluster conf =
        SlurmConf.reader()
            .lenient()
            .parse(Map.of("slurm.conf", recorded(release, "slurm.conf")))
            .cluster();
    Scenario scenario = Scenario.of(conf, Workload.of(List.of()));
    Simulation simulation = Simulation.of(scenario);
    EmulatedCluster cluster =
        Emulator.asAdministrator(scenario, simulation).cluster(); // as root did
    simulation.advanceTo(5);
    List<NodeView> nodes = new ArrayList<>();
    for (NodeView node : cluster.view().nodes()) {
      recorded(release, "sinfo-O.txt")
          .lines()
          .map(line -> line.split("\\|", 12))
          .filter(cells -> cells[0].equals(node.name()))
          .limit(1)
          .forEach(cells -> nodes.add(in(node, cells[4], cells[11].replace("none", ""))));
    }
    for (var command : COMMANDS.entrySet()) {
      var client = new BufferedClient("");
      var call =
          new Call("sinfo", ShellWords.split(command.getValue()), Map.of(), Path.of("/"), client);
      new Sinfo(cluster).report(call, Sinfo.parse(call.arguments()), nodes);
      assertThat(undated(client.text(Client.Channel.OUT)))
          .as("sinfo " + command.getValue())
          .isEqualTo(undated(recorded(release, command.getKey())));
    }
  }

  private static NodeView in(NodeView node, String state, String reason) {
    return new NodeView(
        node.index(),
        node.name(),
        node.spec(),
        List.of(state.split("\\+")),
        node.partitions(),
        0,
        0,
        node.gresUsed(),
        List.of(),
        reason,
        reason.isEmpty() ? 0 : 1,
        0);
  }

  private static String undated(String text) {
    return text.replaceFirst("^\\w{3} \\w{3} \\d\\d .*", "date")
        .replaceAll("\\d{4}-\\d\\d-\\d\\dT[\\d:]{8}", "stamp");
  }

  private static String recorded(String release, String file) throws IOException {
    return Files.readString(Path.of("src/test/resources/sinfo", release, file));
  }
}
