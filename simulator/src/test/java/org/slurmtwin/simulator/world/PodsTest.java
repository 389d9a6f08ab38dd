package org.slurmtwin.simulator.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.WorldEvent;
import org.slurmtwin.simulator.event.WorldEvent.VmState;

class PodsTest {
  private static final String CONF =
      """
      ClusterName=slinky
      SlurmctldHost=ctl
      SelectType=select/cons_tres
      SelectTypeParameters=CR_Core
      GresTypes=gpu
      MaxNodeCount=16
      NodeSet=cpu Feature=cpu
      NodeSet=gpu Feature=gpu
      PartitionName=main Nodes=cpu,gpu Default=YES
      """;

  @TempDir Path folder;

  private static String pods(String keys) {
    return "cloud: {boot: 60s, arrays: {cpu: {price: 3600, pods: {conf: CPUs=4, " + keys + "}}}}\n";
  }

  @Test
  void aPodIsBilledFromItsStartUntilItHasBeenIdleForItsTime() throws IOException {
    Play play = Play.of(folder, CONF, pods("max: 4, idle: 2m"), "a,10,100,-n4");

    assertThat(play.vms(VmState.BOOTING)).extracting(Event::time).containsExactly(15L);
    assertThat(play.last("a").start()).isBetween(75L, 78L);
    assertThat(play.vms(VmState.GONE)).extracting(Event::time).containsExactly(300L);
    assertThat(play.money("cost")).isEqualByComparingTo("285");
  }

  @ParameterizedTest
  @CsvSource({
    "-n1 --array=1-9, 3",
    "-N2, 2",
    "-n1 --exclusive --array=1-9, 4",
    "-n1 --exclusive --array=1-9%2, 2",
    "-N5, 0",
    "-c8, 0",
    "--hold, 0"
  })
  void asManyPodsStartAsTheQueueCanUse(String options, int pods) throws IOException {
    assertThat(Play.of(folder, CONF, pods("max: 4"), "a,10,600," + options).vms(VmState.BOOTING))
        .hasSize(pods);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Weight=5", "CPUs=8", "RealMemory=20000"})
  void whatAConfLeavesOutComesFromTheSize(String conf) throws IOException {
    String yaml = "cloud: {arrays: {cpu: {size: m5.2xlarge, pods: {max: 1, conf: " + conf + "}}}}";
    Play play =
        Play.of(folder, CONF.replace("CR_Core", "CR_Core_Memory"), yaml, "a,10,60,-c8 --mem=16G");

    assertThat(play.summary().completed()).isOne();
  }

  @Test
  void podsWhoseMemoryCountsMustStateIt() {
    String conf = CONF.replace("CR_Core", "CR_Core_Memory");

    assertThatThrownBy(() -> Play.of(folder, conf, pods("max: 1"), "a,10,60,"))
        .hasMessageContaining("nothing says how large");
  }

  @Test
  void aPodThatComesBackUnderItsOldNameTakesJobs() throws IOException {
    Play play = Play.of(folder, CONF, pods("max: 1"), "a,10,60,", "b,5000,60,");

    assertThat(play.vms(VmState.READY)).hasSize(2);
    assertThat(play.last("b").start()).isBetween(5070L, 5073L);
  }

  @Test
  void aDeletedDynamicNodeThatJoinsAgainIsNotTakenForRebooted() throws IOException {
    Play play =
        Play.of(
            folder,
            CONF,
            """
        events:
          - {at: 5, do: slurmd -Z -N n1 --conf Features=cpu}
          - {at: 50, do: scontrol delete NodeName=n1}
          - {at: 500, do: slurmd -Z -N n1 --conf Features=cpu}
        """,
            "a,510,60,");

    assertThat(play.summary().completed()).isOne();
  }

  @Test
  void theMinimumRunsFromTheStartAndStays() throws IOException {
    Play play = Play.of(folder, CONF, pods("max: 4, min: 1") + "until: 1h", "a,0,60,-C cpu");

    assertThat(play.last("a").start()).isLessThan(5);
    assertThat(play.money("cost")).isEqualByComparingTo("3600");
  }

  @Test
  void eachJobStartsPodsOfTheSetThatCanRunIt() throws IOException {
    String sets =
        "cloud: {arrays: {cpu: {size: c5.xlarge, pods: {max: 4}}, gpu: {size: g5.xlarge, pods: {max: 4}}}}";
    Play play = Play.of(folder, CONF, sets, "a,10,60,-N2 --gres=gpu:1");

    assertThat(play.vms(VmState.READY))
        .extracting(WorldEvent.VmChanged::node)
        .containsExactly("gpu-0", "gpu-1");
    assertThat(play.summary().completed()).isOne();
  }

  @Test
  void aWideJobGetsItsPodsWhileOthersAreBusy() throws IOException {
    Play play = Play.of(folder, CONF, pods("max: 3"), "long,10,3000,-n4", "wide,200,60,-N3");

    assertThat(play.last("wide").start() - play.last("long").end()).isBetween(0L, 30L);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "at: 200, do: crash cpu-0",
        "at: 200, do: hang cpu-0",
        "at: 0, do: fail-boots cpu-0, for: 5m",
        "at: 0, do: stock-out cpu, for: 5m",
        "at: 50, do: crash ctl, for: 5m",
        "at: 200, do: scontrol reconfigure",
        "at: 800, do: scontrol delete NodeName=cpu-0"
      })
  void theJobIsDoneAndNoPodIsLeftAfterAFault(String event) throws IOException {
    Play play = Play.of(folder, CONF, pods("max: 1") + "events: [{" + event + "}]", "a,10,600,");

    assertThat(play.summary().completed()).isOne();
    assertThat(play.vms(VmState.GONE)).hasSameSizeAs(play.vms(VmState.BOOTING));
    assertThat(play.count("vms_unaccounted")).isZero();
  }

  @Test
  void aForkGoesOnAlike() throws IOException {
    Simulation simulation =
        Simulation.of(
            Scenario.read(
                Play.write(folder, CONF, pods("max: 4"), "a,10,600,-N2", "b,400,60,-N4")));
    simulation.advanceTo(100);

    assertThat(simulation.fork().run().figures()).isEqualTo(simulation.run().figures());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          cpu: {pods: {max: 17, conf: CPUs=4}} | above its MaxNodeCount | raise that
          cpus: {pods: {max: 4, conf: CPUs=4}} | would be in no partition | Feature of a NodeSet
          cpu: {pods: {max: 4, conf: Weight=5}} | nothing says how large | give the array a size
          cpu: {pods: {max: 4}} | nothing says how large | give the array a size
          cpu: {pods: {max: 4, conf: CPU=4}} | Slurm would refuse | CPUs
          cpu: {pods: {max: 4, min: 5, conf: CPUs=4}} | min | 0 to 4
          cpu: {pods: {idle: 5m}} | pods needs max | max: 16
          """)
  void badInputIsRefusedWithItsLineAndAFix(String array, String cause, String fix)
      throws IOException {
    Path file = Play.write(folder, CONF, "cloud: {arrays: {" + array + "}}", "a,10,60,");

    assertThatThrownBy(() -> Scenario.read(file))
        .hasMessageContainingAll("scenario.yaml:3:", cause, fix);
  }
}
