package org.slurmtwin.simulator.world;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmtwin.cloud.autoscaler.Autoscaler;
import org.slurmtwin.cloud.autoscaler.Decision;
import org.slurmtwin.cloud.autoscaler.Request;
import org.slurmtwin.cloud.autoscaler.ScalingAction;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.simulator.event.WorldEvent;
import org.slurmtwin.simulator.event.WorldEvent.VmState;

class ScalingTest {
  private static final String BOOT = "cloud:\n  boot: 1m\n  autoscaler: ";

  @TempDir Path folder;

  private Play play(String policy, String nodes, String more, String... jobs) throws IOException {
    return Play.of(folder, Play.cloudOf(nodes), BOOT + policy + "\n" + more, jobs);
  }

  @ParameterizedTest
  @ValueSource(strings = {"azslurm", "resilient"})
  void withoutFaultsAPolicyChangesNothing(String policy) throws IOException {
    String[] jobs = {"a,10,600,-N3", "b,500,60,-N4", "c,3000,60,-N1"};
    Play plain = play("none", "n[1-4]", "", jobs);
    Play scaled = play(policy, "n[1-4]", "", jobs);
    assertThat(scaled.all(Event.NodeChanged.class)).isEqualTo(plain.all(Event.NodeChanged.class));
    assertThat(scaled.actions()).isEmpty();
  }

  @Test
  void azslurmLetsAFailedBootTimeOutAndResilientReportsIt() throws IOException {
    String events = "events: [{at: 0, do: fail-boots n1, for: 1m}]";
    Play azslurm = play("azslurm", "n1", events, "a,10,60,");
    Play resilient = play("resilient", "n1", events, "a,10,60,");

    assertThat(azslurm.runs("a").get(0).end()).isBetween(1811L, 1823L);
    assertThat(azslurm.all(WorldEvent.Acted.class))
        .anyMatch(acted -> acted.time() == 2100 && acted.what().endsWith("State=IDLE"));
    assertThat(resilient.runs("a").get(0).end()).isEqualTo(75); // the pass after the failure
    assertThat(resilient.last("a").start()).isLessThan(400);
  }

  @Test
  void retryFailedGivesAzslurmsVmAnotherTry() throws IOException {
    Play play =
        play(
            "azslurm",
            "n1",
            "events: [{at: 0, do: fail-boots n1, for: 1m}, {at: 2m, do: retry-failed}]",
            "a,10,60,");
    assertThat(play.runs("a")).extracting(JobRun::start).containsExactly(210L);
  }

  @Test
  void azslurmStartsAllOrNothingAndResilientWhatItCan() throws IOException {
    String quota = "  max_count: 2\nuntil: 10m";
    assertThat(play("azslurm", "n[1-3]", quota, "a,10,60,-n8 --array=1-3").count("vms")).isZero();
    assertThat(play("resilient", "n[1-3]", quota, "a,10,60,-n8 --array=1-3").summary().completed())
        .isEqualTo(3);
  }

  @Test
  void azslurmWaitsForAVmThatIsStillStopping() throws IOException {
    Play play = play("azslurm", "n1", "  delete: 20m", "a,10,60,", "b,1200,60,");
    assertThat(play.vms(VmState.BOOTING).get(1).time())
        .isEqualTo(play.vms(VmState.GONE).get(0).time() + 1);
  }

  @Test
  void azslurmSetsANodeWithNoVmDownAtItsNextPass() throws IOException {
    Play play = play("azslurm", "n[1-2]", "events: [{at: 200, do: crash n1}]", "a,10,600,");
    assertThat(play.runs("a").get(0).end()).isEqualTo(210);
    assertThat(play.actions())
        .contains("the autoscaler sets State=DOWN Reason='cyclecloud_no_node'");
  }

  @ParameterizedTest
  @CsvSource({"azslurm,1", "azslurm-terminating-zombies,0", "resilient,0"})
  void zombieIsReapedOrLeft(String policy, int left) throws IOException {
    Play play =
        play(
            policy,
            "n1",
            "until: 3h\nevents: [{at: 0, do: fail-deletes n1, for: 30m}]",
            "a,10,60,");
    assertThat(play.count("vms_unaccounted")).isEqualTo(left);
  }

  @ParameterizedTest
  @CsvSource({"azslurm,false,0", "azslurm,true,1", "resilient,false,0", "resilient,true,0"})
  void onlyResilientOwnsAKeptNodeAcrossARestart(String policy, boolean restart, int left)
      throws IOException {
    String events =
        "until: 3h\nevents:\n- {at: 2m, do: keep-alive n1, for: 1h}\n"
            + (restart ? "- {at: 1h, do: crash autoscaler, for: 5m}" : "");
    Play play = play(policy, "n1", events, "a,10,60,");
    assertThat(play.count("vms_at_end")).isEqualTo(left);
    assertThat(play.vms(VmState.GONE)).allMatch(vm -> vm.time() > 3720);
  }

  @ParameterizedTest
  @CsvSource({"azslurm,0", "resilient,1"})
  void onlyResilientLeavesAnAdministratorsExclusion(String policy, int left) throws IOException {
    String yaml = BOOT + policy + "\nuntil: 3h\nevents: [{at: 2m, do: keep-alive n1, for: 1h}]";
    assertThat(
            Play.of(folder, Play.cloudOf("n1") + "SuspendExcNodes=n1\n", yaml, "a,10,60,")
                .count("vms_at_end"))
        .isEqualTo(left);
  }

  @Test
  void resilientMakesUpForCallsThatItMissed() throws IOException {
    Play play =
        play(
            "resilient",
            "n1",
            "events: [{at: 0, do: crash autoscaler, for: 2m}, {at: 5m, do: crash autoscaler, for: 1h}]\nuntil: 2h",
            "a,10,60,");
    assertThat(play.runs("a")).extracting(JobRun::start).containsExactly(210L);
    assertThat(play.vms(VmState.GONE).get(0).time()).isEqualTo(3901);
  }

  @Test
  void resilientFallsBackFromSpotWithoutARequeue() throws IOException {
    String spot =
        "  size: Standard_D8s_v5\n  spot: true\n  eviction_rate: 0\n  fallback: regular\n";
    Play soldOut =
        play("resilient", "n1", spot + "events: [{at: 0, do: stock-out spot}]", "a,10,600,");
    String eviction = "events: [{at: 5m, do: evict n1}]";
    Play evicted = play("resilient", "n1", spot + "  provider: command\n" + eviction, "a,10,600,");

    assertThat(soldOut.runs("a")).extracting(JobRun::start).containsExactly(90L);
    assertThat(evicted.vms(VmState.BOOTING))
        .extracting(vm -> vm.offer().spot())
        .containsExactly(true, false);
  }

  @Test
  void resilientClosesASoldOutArraySoThatJobsGoToAnother() throws IOException {
    String arrays =
        "  arrays: {a: {nodes: \"n[1-8]\", size: Standard_F8s_v2}, b: {nodes: n9, size: Standard_D8s_v5}}\nevents: [{at: 0, do: stock-out a}]";
    Play play = play("resilient", "n[1-9]", arrays, "a,10,60,");
    assertThat(play.last("a").share().nodes()).hasToString("n9");
    assertThat(play.last("a").start()).isLessThan(600);
  }

  @Test
  void resilientReplacesAHungVmButRespectsADrain() throws IOException {
    String events =
        "events: [{at: 2m, do: hang n1}, {at: 5, do: scontrol update NodeName=n2 State=DRAIN Reason=cables}]";
    Play play = play("resilient", "n[1-2]", events, "a,10,600,");
    assertThat(play.last("a").state()).isEqualTo(JobState.COMPLETED);
    assertThat(play.states("n2")).endsWith("idle+cloud+drain+powered_down");
  }

  @ParameterizedTest
  @ValueSource(strings = {"azslurm", "resilient"})
  void futureNodesAreScaledByHand(String policy) throws IOException {
    String yaml = BOOT + policy + "\nuntil: 2h\nevents: [{at: 10m, do: resume n1, for: 1h}]";
    Play play =
        Play.of(
            folder,
            Play.FIXED + "NodeName=n0 State=DOWN\nNodeName=n1 CPUs=2 State=FUTURE\n",
            yaml,
            "a,700,60,-n2");
    assertThat(play.last("a").state()).isEqualTo(JobState.COMPLETED);
    assertThat(play.states("n1")).startsWith("future", "idle").endsWith("future");
    assertThat(play.count("vms_at_end")).isZero();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void nothingPollsThroughAQuietYear(boolean resilient) throws IOException {
    String yaml = "until: 365d\nevents: [{at: 2m, do: keep-alive n1}, {at: 2m, do: crash n2}]";
    Scenario scenario =
        Scenario.read(Play.write(folder, Play.cloudOf("n[1-2]"), yaml, "a,10,600,-N2"));
    Autoscaler policy = resilient ? Autoscaler.resilient() : Autoscaler.azslurm();
    List<Long> asked = new ArrayList<>();
    Autoscaler counting =
        (observed, now) -> {
          asked.add(now);
          return policy.decide(observed, now);
        };
    Play.of(folder, scenario.withCloud(scenario.cloud().withAutoscaler(counting)));
    assertThat(asked).isNotEmpty().allMatch(time -> time < 4 * 3600);
  }

  @ParameterizedTest
  @ValueSource(strings = {"none", "azslurm", "resilient"})
  void vmOfADeletedNodeIsLeftRunning(String policy) throws IOException {
    String yaml =
        BOOT
            + policy
            + """

            until: 1h
            events:
              - {at: 5, do: scontrol create NodeName=d1 CPUs=16 State=CLOUD}
              - {at: 4m, do: scontrol delete NodeName=d1}
            """;
    Play play = Play.of(folder, Play.cloudOf("n1") + "MaxNodeCount=2\n", yaml, "a,10,60,-c16");
    assertThat(play.summary().completed()).isEqualTo(1);
    assertThat(play.count("vms_unaccounted")).isEqualTo(1);
    assertThat(
            play.all(Event.Warning.class).stream()
                .anyMatch(
                    warning -> warning.message().endsWith("left running: Slurm has no such node")))
        .isEqualTo(policy.equals("resilient"));
  }

  @Test
  void usersPlugInTheirOwn() throws IOException {
    Autoscaler neverStops =
        (observed, now) ->
            Decision.of(
                observed.requests().stream()
                    .filter(request -> request.kind() == Request.Kind.RESUME)
                    .<ScalingAction>map(
                        request ->
                            new ScalingAction.Start(
                                request.nodes(),
                                observed.group(request.nodes().get(0)).offers().get(0)))
                    .toList());
    Scenario scenario =
        Scenario.read(Play.write(folder, Play.cloudOf("n[1-2]"), "", "a,10,60,-N2"));
    Play play = Play.of(folder, scenario.withCloud(scenario.cloud().withAutoscaler(neverStops)));
    assertThat(play.summary().completed()).isEqualTo(1);
    assertThat(play.count("vms_unaccounted")).isEqualTo(2);
  }
}
