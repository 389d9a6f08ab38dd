package org.slurmtwin.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.simulator.workload.Workload;

/** Nodes that Slurm loses because gres.conf does not fit them. */
class MissingGpusTest {
  private static final String CONF =
      """
    ClusterName=c
    SlurmctldHost=ctl
    GresTypes=gpu
    ResumeProgram=/r
    SuspendProgram=/s
    SuspendTime=600
    ResumeTimeout=900
    NodeName=other CPUs=8 RealMemory=16000 Gres=gpu:1
    PartitionName=p Nodes=g1 Default=YES
    NodeName=g1 CPUs=8 RealMemory=16000\s""";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    Gres=gpu:8             | NodeName=g1,other Name=gpu File=/dev/nvidia0                 | 1 < 8
    Gres=gpu:a:2,gpu:b:2   | NodeName=g1,other Name=gpu Type=a File=/dev/nvidia[0-3]      | 2 < 4
    Gres=gpu:2             | NodeName=other Name=gpu File=/dev/nvidia0                    | 0 < 2
    Gres=gpu:2 State=CLOUD | Name=gpu File=/dev/nvidia0                                   | 1 < 2
    """)
  void theNodeIsDrainedWhenItRegisters(String node, String gresConf, String counts) {
    Story story = play(node, Map.of("gres.conf", gresConf + "\n"));
    assertThat(story.runs("a")).noneMatch(run -> run.contains("COMPLETED"));
    assertThat(story.states("g1")).anyMatch(state -> state.contains("drain+invalid_reg"));
    assertThat(story.warnings())
        .anyMatch(
            text ->
                text.startsWith("g1 ")
                    && text.contains(
                        "gres/gpu count reported lower than configured (" + counts + ")")
                    && text.contains("gres.conf"));
  }

  /** The last is one node's own copy: it names no node, and the nodes differ. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "# none",
        "AutoDetect=nvml",
        "NodeName=g1,other Name=gpu Count=1",
        "NodeName=g1,other Name=gpu File=/dev/nvidia[0-8]",
        "Name=gpu File=/dev/nvidia0"
      })
  void theDeclaredGpusAreAssumedUnlessGresConfRulesThemOut(String gresConf) {
    Story story =
        play("Gres=gpu:8", gresConf.isEmpty() ? Map.of() : Map.of("gres.conf", gresConf + "\n"));
    assertThat(story.runs("a")).containsExactly("11-111 COMPLETED g1");
  }

  /** The first column is the node's Gres. Too few devices is modelled, and so is not named. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    gpu:1         | Name=gpu File=/dev/nvidia0 Cores=8-15 | goes beyond the node's 8 cores
    gpu:a100:1    | Name=gpu Type=A100 File=/dev/nvidia0  | has gpu:a100:1 here, but 0
    gpu:1,shard:4 | Name=gpu File=/dev/nvidia0;Name=shard Count=4 File=/dev/nvidia1 | shard
    gpu:1         | Name=gpu File=/dev/nvidia0 Count=2    | Count is 2
    gpu:2         | Name=gpu File=/dev/nvidia0            |
    gpu:1         | Name=gpu File=/dev/nvidia0 Cores=0-3  |
    """)
  void aLossThatIsNotModelledIsNamed(
      String gres, String gresConf, String fault, @TempDir Path folder) throws IOException {
    Path conf =
        Files.writeString(
            folder.resolve("slurm.conf"),
            CONF.replace("=gpu\n", "=gpu,shard\n") + "Sockets=2 CoresPerSocket=4 Gres=" + gres);
    Files.writeString(
        folder.resolve("gres.conf"), "NodeName=g1 " + gresConf.replace(";", "\nNodeName=g1 "));
    Path jobs = Files.writeString(folder.resolve("jobs.csv"), "submit,runtime\n10,10\n");
    Scenario read = new ScenarioReader().read(conf, jobs);
    Scenario varied = Story.scenario(Story.FOUR_NODES).withConf(SlurmConf.read(conf));

    for (Scenario scenario : List.of(read, varied)) {
      assertThat(Simulation.of(scenario).run().notModelled())
          .filteredOn(note -> note.startsWith("Slurm takes nodes out of service for "))
          .hasSize(fault == null ? 0 : 1)
          .allMatch(note -> note.contains(fault));
    }
  }

  private static Story play(String node, Map<String, String> more) {
    var files = new HashMap<>(more);
    files.put("slurm.conf", CONF + node + "\n");
    Cluster cluster = SlurmConf.reader().lenient().parse(files).cluster();
    Story story =
        new Story(Scenario.of(cluster, Workload.of(List.of())))
            .submit("a", 10, 100, "--gres=gpu:1 -t 5");
    story.run();
    return story;
  }
}
