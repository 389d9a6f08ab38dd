package org.slurmtwin.simulator.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.WorldEvent.VmState;

/** ParallelCluster's and the Toolkit's files in a scenario, under their own autoscalers. */
class ProductsTest {
  private static final String BLUEPRINT =
      """
      vars: {deployment_name: c}
      deployment_groups:
      - modules:
        - {id: n, source: schedmd-slurm-gcp-v6-nodeset, settings: {machine_type: c2-standard-4, %s}}
        - {id: p, source: schedmd-slurm-gcp-v6-partition, use: [n], settings: {partition_name: p, is_default: true, %s}}
        - {id: c, source: schedmd-slurm-gcp-v6-controller, use: [p], settings: {%s}}
      """;

  @TempDir Path folder;

  private Scenario scenario(String key, String description, String yaml, String... jobs)
      throws IOException {
    Play.write(folder, "", "", jobs);
    Files.writeString(folder.resolve("cluster.yaml"), description);
    return Scenario.read(
        Files.writeString(
            folder.resolve("scenario.yaml"), key + ": cluster.yaml\njobs: jobs.csv\n" + yaml));
  }

  private Play onAws(String queue, String resource, String yaml, String... jobs)
      throws IOException {
    String file = "Scheduling: {SlurmQueues: [{Name: q, %s ComputeResources: [{Name: r, %s}]}]}";
    return Play.of(
        folder, scenario("parallelcluster", file.formatted(queue, resource), yaml, jobs));
  }

  @Test
  void aJobGetsAllOfItsInstancesOrNone() throws IOException {
    String quota = "until: 2m\ncloud: {quotas: {region: 4}%s}";
    Play whole = onAws("", "InstanceType: c5.large", quota.formatted(""), "a,10,60,-N3");
    Play some =
        onAws(
            "",
            "InstanceType: c5.large",
            quota.formatted(", autoscaler: clustermgtd-best-effort"),
            "a,10,60,-N3");

    assertThat(whole.vms(VmState.BOOTING)).isEmpty();
    assertThat(whole.actions()).anyMatch(action -> action.contains("(Code:VcpuLimitExceeded)"));
    assertThat(some.vms(VmState.BOOTING)).hasSize(2);
  }

  @Test
  void theNextInstanceTypeIsLaunchedWithNoRequeue() throws IOException {
    Play play =
        onAws(
            "",
            "Instances: [{InstanceType: m5.large}, {InstanceType: c5.large}]",
            "events: [{at: 0, do: stock-out c5.large}]",
            "a,10,60,");

    assertThat(play.runs("a")).hasSize(1);
    assertThat(play.vms(VmState.READY))
        .extracting(vm -> vm.offer().name())
        .containsExactly("m5.large");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "crash q-st-r-1",
        "scontrol update NodeName=q-st-r-1 State=POWER_DOWN",
        "hang q-st-r-1",
        "scontrol update NodeName=q-st-r-1 State=DRAIN Reason=fan"
      })
  void clustermgtdReplacesAStaticNode(String event) throws IOException {
    Play play =
        onAws(
            "",
            "InstanceType: c5.large, MinCount: 1, MaxCount: 1",
            "events: [{at: 100, do: " + event + "}]",
            "a,1500,60,");

    assertThat(play.vms(VmState.READY)).hasSize(2);
    assertThat(play.last("a").start()).isBetween(1500L, 1503L);
  }

  @Test
  void slurmsyncPowersALostStaticNodeUpAgain() throws IOException {
    String file =
        BLUEPRINT.formatted(
            "node_count_static: 1, node_count_dynamic_max: 0", "exclusive: false", "");
    Play play =
        Play.of(
            folder,
            scenario("blueprint", file, "events: [{at: 100, do: crash c-n-0}]", "a,1500,60,"));

    assertThat(play.actions()).anyMatch(action -> action.contains("Unbacked instance"));
    assertThat(play.last("a").start()).isBetween(1500L, 1503L);
  }

  @Test
  void anExclusiveJobsPlacementGroupIsAllOrNothing() throws IOException {
    Play play =
        Play.of(
            folder,
            scenario(
                "blueprint",
                BLUEPRINT.formatted("", "", ""),
                "until: 2m\ncloud: {quotas: {region: 8}}",
                "a,10,60,-N3"));

    assertThat(play.vms(VmState.BOOTING)).isEmpty();
    assertThat(play.runs("a").get(0).requeued()).isTrue();
  }

  @Test
  void theBackupControllerOfABlueprintTakesOverWhenAZoneFails() throws IOException {
    String file =
        BLUEPRINT.formatted(
            "",
            "",
            "enable_backup_controller: true, controller_ha_type: regional, zone: a, backup_zone: b");
    Play play =
        Play.of(
            folder,
            scenario("blueprint", file, "events: [{at: 100, do: fail-zone a}]", "a,1000,60,"));

    assertThat(play.all(Event.ControllerChanged.class))
        .anyMatch(it -> it.inCharge() && it.host().equals("c-controller-1"));
    assertThat(play.summary().completed()).isOne();
  }

  @Test
  void aSpotQueueIsRefusedUntilItIsGivenAPrice() throws IOException {
    String spot = "CapacityType: SPOT,";
    String type = "InstanceType: c5.large";

    assertThatThrownBy(() -> onAws(spot, type, "cloud: {eviction_rate: 0}", "a,10,60,"))
        .hasMessageContainingAll("no spot price for c5.large", "spot_discount");
    assertThat(
            onAws(spot, type, "cloud: {eviction_rate: 0, spot_discount: 60%}", "a,10,60,")
                .column("cost/jobs.csv", "rate"))
        .containsExactly("0.034000");
  }
}
