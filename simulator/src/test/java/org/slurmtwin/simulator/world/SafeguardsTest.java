package org.slurmtwin.simulator.world;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmtwin.cloud.autoscaler.Autoscaler;
import org.slurmtwin.cloud.autoscaler.Decision;
import org.slurmtwin.cloud.autoscaler.ScalingAction;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.simulator.event.WorldEvent;
import org.slurmtwin.simulator.event.WorldEvent.VmState;

/** The live autoscaler's guards, and what it can know, in a simulation. */
class SafeguardsTest {
  private static final String SPOT = "  size: Standard_D8s_v5\n  spot: true\n  eviction_rate: 0\n";

  @TempDir Path folder;

  private Play play(String policy, String more, String... jobs) throws IOException {
    return Play.of(
        folder,
        Play.cloudOf("n[1-4]"),
        "until: 3h\ncloud:\n  boot: 60s\n  autoscaler: " + policy + "\n" + more,
        jobs);
  }

  private static List<String> stopped(Play play) {
    return play.vms(VmState.GONE).stream().map(WorldEvent.VmChanged::node).toList();
  }

  @ParameterizedTest
  @CsvSource({
    "resilient,1,0",
    "resilient,3,0",
    "resilient-terminating-zombies,1,1",
    "resilient-terminating-zombies,2,0",
    "azslurm-terminating-zombies,3,3"
  })
  void aControllerThatLosesItsStateCostsNoVmUnlessUnguardedOrAsked(String policy, int vms, int lost)
      throws IOException {
    Play play = play(policy, "events: [{at: 10m, do: lose-state}]", "a,10,7200,-t 180 -N" + vms);
    assertThat(stopped(play)).hasSize(lost);
    assertThat(play.actions().contains(WorldEvent.Acted.VM_LEFT_RUNNING)).isEqualTo(lost == 0);
  }

  @Test
  void aJobThatWakesAForgottenNodeGoesElsewhereAndTheVmStays() throws IOException {
    Play play =
        play(
            "resilient",
            "events: [{at: 10m, do: lose-state}]",
            "a,10,7200,-t 180 -n8",
            "b,600,60,-n8");
    assertThat(play.last("b").share().nodes()).hasToString("n2");
    assertThat(stopped(play)).containsExactly("n2");
  }

  @Test
  void aVmWhoseRegistrationACrashLostIsReportedAndLeft() throws IOException {
    Play play =
        play(
            "resilient",
            "events: [{at: 270, do: scontrol update NodeName=n1 State=POWER_UP}, {at: 350, do: crash ctl, for: 1m}]",
            "a,10000,1,");
    assertThat(play.states("n1")).contains("idle+cloud", "down+cloud+powered_down");
    assertThat(stopped(play)).doesNotContain("n1");
    assertThat(play.actions()).contains(WorldEvent.Acted.VM_LEFT_RUNNING);
  }

  @Test
  void aVmMarkedFailedIsDrainedAndReplacedAfterItsJob() throws IOException {
    Play play =
        play("resilient", "events: [{at: 5m, do: mark-failed n1}]", "a,10,600,", "b,400,60,");
    assertThat(play.runs("a")).extracting(JobRun::state).containsExactly(JobState.COMPLETED);
    assertThat(play.last("b").share().nodes()).hasToString("n2");
    assertThat(play.vms(VmState.GONE))
        .filteredOn(vm -> vm.node().equals("n1"))
        .singleElement()
        .satisfies(vm -> assertThat(vm.time() - play.last("a").end()).isBetween(0L, 20L));
  }

  @Test
  void aFixedNodeOfAnArrayIsNotTakenForGoneAtTheStart() throws IOException {
    String yaml = "cloud: {autoscaler: resilient, arrays: {a: {nodes: n1}}}";
    assertThat(Play.of(folder, Play.FIXED + "NodeName=n1\n", yaml, "a,10,60,").actions()).isEmpty();
  }

  @Test
  void aVmThatRecoversIsReopened() throws IOException {
    Play play =
        play(
            "resilient",
            "events: [{at: 2m, do: mark-failed n1, for: 1m}]",
            "a,10,600,",
            "b,400,60,");
    assertThat(play.last("b").share().nodes()).hasToString("n1");
    assertThat(play.vms(VmState.BOOTING)).hasSize(1);
  }

  @Test
  void aVmThatIsNotListedYetKeepsItsJob() throws IOException {
    String yaml =
        "cloud: {boot: 5s, autoscaler: resilient}\nevents: [{at: 0, do: lag-listing, for: 1h}]";
    Play play = Play.of(folder, Play.cloudOf("n1"), yaml, "a,10,600,");
    assertThat(play.runs("a")).extracting(JobRun::state).containsExactly(JobState.COMPLETED);
    assertThat(play.count("vms_at_end")).isZero();
  }

  @Test
  void aBootThatTheListingHidesLeavesNoOrphan() throws IOException {
    Play play = play("resilient", "events: [{at: 0, do: lag-listing, for: 5m}]", "a,10,60,");
    assertThat(play.actions()).doesNotContain(WorldEvent.Acted.VM_LEFT_RUNNING);
    assertThat(play.last("a").state()).isEqualTo(JobState.COMPLETED);
    assertThat(play.count("vms_at_end")).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "'',345",
    "provider: cyclecloud,345",
    "provider: command,315",
    "sleep_time: 100s,400"
  })
  void anEvictionIsKnownAtThePassAfterTheCloudShowsIt(String key, long requeued)
      throws IOException {
    Play play =
        play("resilient", SPOT + "  " + key + "\nevents: [{at: 301, do: evict n1}]", "a,10,600,");
    assertThat(play.runs("a").get(0).end()).isEqualTo(requeued);
  }

  @Test
  void aPolicyOfYourOwnCannotStopAVmWithAJob() throws IOException {
    Autoscaler reckless =
        (observed, now) ->
            observed.requests().isEmpty()
                ? Decision.of(List.of(new ScalingAction.Stop(List.of("n1"))))
                : Autoscaler.resilient().decide(observed, now);
    Scenario scenario =
        Scenario.read(
            Play.write(
                folder, Play.cloudOf("n1"), "events: [{at: 5m, do: mark-failed n1}]", "a,10,600,"));
    Play play = Play.of(folder, scenario.withCloud(scenario.cloud().withAutoscaler(reckless)));
    assertThat(play.runs("a")).extracting(JobRun::state).containsExactly(JobState.COMPLETED);
    assertThat(play.all(Event.Warning.class))
        .anyMatch(warning -> warning.message().endsWith("n1 is not stopped: it has a job"));
  }
}
