package org.slurmtwin.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmtwin.commands.accounts.AccountsReader;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.GpuSample;
import org.slurmtwin.simulator.event.WaitCause;
import org.slurmtwin.simulator.result.Group;
import org.slurmtwin.simulator.result.GroupKind;
import org.slurmtwin.simulator.result.Summary;
import org.slurmtwin.simulator.workload.Workload;

class GpuUseTest {
  private static final String TWO_TYPES =
      """
      SelectTypeParameters=CR_Core_Memory
      GresTypes=gpu
      NodeName=a[1-2] CPUs=8 RealMemory=64000 Gres=gpu:a100:4
      NodeName=h1 CPUs=8 RealMemory=64000 Gres=gpu:h100:2
      PartitionName=main Nodes=ALL Default=YES
      """;
  private static final long DAY = 86_400;

  @TempDir Path folder;

  /** Each a100 node runs a job with these options, and then another job comes. */
  private static Story behind(Scenario scenario, String holders, String waiting) {
    return new Story(scenario)
        .submit("holder1", 5, 2 * DAY, "-w a1 " + holders)
        .submit("holder2", 5, 2 * DAY, "-w a2 " + holders)
        .submit("waiting", 10, 60, waiting)
        .submit("last", DAY, 1, "-w h1");
  }

  private static Event.GpusSampled atNoon(Story story) {
    story.simulation.advanceTo(DAY / 2);
    List<Event.GpusSampled> samples = story.all(Event.GpusSampled.class);
    return samples.get(samples.size() - 1);
  }

  @ParameterizedTest
  @CsvSource({
    "-c8 --gres=gpu:1, --gres=gpu:a100:2, CPUS, 2",
    "-c1 --mem=60000 --gres=gpu:1, --mem=8000 --gres=gpu:a100:3, MEMORY, 3",
    "-c1 --gres=gpu:2, --gres=gpu:a100:3, GPUS, 3",
    "-c8, -N2 --gres=gpu:a100:4, CPUS, 8"
  })
  void aWaitingJobClaimsAsManyIdleGpusAsItAsksFor(
      String holders, String waiting, WaitCause cause, long stranded) {
    Story story = behind(Story.scenario(TWO_TYPES), holders, waiting);

    Event.GpusSampled sample = atNoon(story);
    assertThat(sample.waitingJobs()).isEqualTo(Map.of(cause, 1L));
    assertThat(sample.types())
        .map(GpuSample::stranded)
        .containsExactly(Map.of(cause, stranded), Map.of());
    Map<String, Object> figures = story.run().figures();
    assertThat(figures).containsEntry("bottleneck", cause.key());
    assertThat((Double) figures.get("stranded_gpu_hours")).isCloseTo(24.0 * stranded, within(0.2));
  }

  @Test
  void aLimitStrandsTheGpusThatTheJobWouldHaveHad() throws IOException {
    Path file = folder.resolve("accounts.sh");
    Files.writeString(
        file,
        "sacctmgr -i add account lab GrpTRES=gres/gpu=2\nsacctmgr -i add user u1 account=lab\n");
    Scenario limited =
        Story.scenario(
                "AccountingStorageType=accounting_storage/slurmdbd\nAccountingStorageEnforce=limits\nAccountingStorageTRES=gres/gpu\n"
                    + TWO_TYPES)
            .withAccounts(AccountsReader.read(List.of(file)));

    GpuSample a100 = atNoon(behind(limited, "--gres=gpu:1", "--gres=gpu:a100:2")).types().get(0);

    assertThat(a100).isEqualTo(new GpuSample("a100", 8, 2, 0, 2, Map.of(WaitCause.LIMIT, 2L)));
  }

  @Test
  void nodesInDifferentBlocksAreStrandedByTheTopology() {
    String conf =
        """
        ClusterName=c
        SlurmctldHost=ctl
        GresTypes=gpu
        TopologyPlugin=topology/block
        NodeName=n[1-4] CPUs=8 RealMemory=64000 Gres=gpu:4
        PartitionName=main Nodes=ALL Default=YES
        """;
    String blocks = "BlockName=b1 Nodes=n[1-2]\nBlockName=b2 Nodes=n[3-4]\nBlockSizes=2\n";
    Cluster cluster =
        SlurmConf.reader().parse(Map.of("slurm.conf", conf, "topology.conf", blocks)).cluster();
    var story =
        new Story(Scenario.of(cluster, Workload.of(List.of())))
            .submit("left", 5, DAY, "-w n1 --exclusive --gres=gpu:4")
            .submit("right", 5, DAY, "-w n3 --exclusive --gres=gpu:4")
            .submit("pair", 10, 60, "-N2 --gres=gpu:4");

    assertThat(atNoon(story).types())
        .containsExactly(new GpuSample("gpu", 16, 8, 0, 8, Map.of(WaitCause.TOPOLOGY, 8L)));
  }

  @ParameterizedTest
  @CsvSource({"StartTime=now", "StartTime=now+20hours"})
  void reservedCoresStrandTheGpusBesideThem(String start) {
    Story story =
        new Story(TWO_TYPES)
            .at(
                1,
                "scontrol create reservation=r Users=root Duration=2-0 Nodes=h1 CoreCnt=6 " + start)
            .submit("waiting", 100, 60, "-c4 --gres=gpu:h100:1 -t 1-0")
            .submit("last", DAY, 1, "-w a1");

    assertThat(atNoon(story).types().get(1).stranded())
        .isEqualTo(Map.of(WaitCause.RESERVATION, 1L));
  }

  @Test
  void gpusOfADrainedNodeAreDownAndNotStranded() {
    Story story =
        new Story(TWO_TYPES)
            .submit("waiting", 100, 60, "--gres=gpu:h100:1")
            .at(50, "scontrol update NodeName=h1 State=DRAIN Reason=fan");

    Event.GpusSampled sample = atNoon(story);

    assertThat(sample.waitingJobs()).isEqualTo(Map.of(WaitCause.NODES_DOWN, 1L));
    assertThat(sample.types().get(1)).isEqualTo(new GpuSample("h100", 2, 0, 2, 1, Map.of()));
  }

  @Test
  void aJobOnTwoTypesCountsForEach() {
    Summary summary =
        new Story(TWO_TYPES)
            .submit("both", 0, 2 * DAY, "-N3 --gres=gpu:2")
            .submit("last", DAY, 1, "-n1")
            .run();

    assertThat(summary.toString()).contains("50.0% of 8 a100, 100.0% of 2 h100");
    assertThat(summary.groups(GroupKind.GPU_TYPE)).map(Group::name).contains("a100+h100");
  }

  @Test
  void theTypesAddUpAndNoGpuIsCountedTwice() throws IOException {
    long stranded = 0;
    for (long seed = 0; seed < 100; seed++) {
      var story = new Story(Scenario.read(RandomSite.write(seed, folder)));
      Summary summary = story.run();
      for (Event.GpusSampled sample : story.all(Event.GpusSampled.class)) {
        for (GpuSample type : sample.types()) {
          long idle = type.stranded().values().stream().mapToLong(count -> count).sum();
          assertThat(idle)
              .as("seed %s", seed)
              .isBetween(
                  0L,
                  Math.min(type.wanted(), Math.max(0, type.total() - type.busy() - type.down())));
          stranded += idle;
        }
      }
      if (summary.figures().get("gpu_types") instanceof Map<?, ?> types) {
        double used = 0;
        double all = 0;
        for (Object type : types.values()) {
          long gpus = (Long) ((Map<?, ?>) type).get("gpus");
          used += gpus * (Double) ((Map<?, ?>) type).get("utilization");
          all += (double) gpus;
        }
        assertThat(used / all)
            .as("seed %s", seed)
            .isCloseTo(summary.gpuUtilization().orElseThrow(), within(2e-4));
      }
    }
    assertThat(stranded).isPositive();
  }
}
