package org.slurmtwin.live.scaling.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmtwin.cloud.autoscaler.Request.Kind.RESUME;
import static org.slurmtwin.cloud.autoscaler.Request.Kind.SUSPEND;
import static org.slurmtwin.cloud.autoscaler.Vm.Status.FAILED;
import static org.slurmtwin.cloud.autoscaler.Vm.Status.READY;
import static org.slurmtwin.cloud.autoscaler.Vm.Status.STARTING;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slurmtwin.cloud.autoscaler.Request;
import org.slurmtwin.live.cloud.internal.Provider;
import org.slurmtwin.model.Hostlist;

class AzslurmCommandsTest {
  private Rig rig;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    rig = new Rig(folder);
  }

  @Test
  void aVerbDoesNotRepeatWhatTheDaemonHasDoneForIt() throws IOException {
    rig.node("n1", "ALLOCATED+POWERING_UP");
    assertThat(rig.pass()).containsExactly("start n1 small");
    rig.vm("n1", READY);
    assertThat(rig.verb(RESUME, "n1")).isEmpty();

    rig.node("n1", "IDLE+POWERING_DOWN");
    assertThat(rig.pass()).containsExactly("stop n1");
    assertThat(rig.verb(SUSPEND, "n1")).isEmpty();
    assertThat(rig.pass()).as("the listing may lag").isEmpty();
    rig.now += 20;
    assertThat(rig.pass()).as("but not this long").endsWith("stop n1");
  }

  @Test
  void theDaemonMakesUpForALostResumeCallOnANodeWhoseOldVmRuns() throws IOException {
    rig.node("n1", "IDLE").vm("n1", READY).node("n2", "IDLE+POWERING_UP").vm("n2", READY);
    assertThat(rig.pass()).isEmpty();

    assertThat(rig.node("n1", "IDLE+POWERING_UP").pass())
        .containsExactly(
            "update NodeName=n1 State=POWER_DOWN_FORCE Reason=autoscaler: its old VM still runs");
  }

  @Test
  void vmsThatAreNotListedYetCountAgainstTheQuota() throws IOException {
    rig.nodes.keySet().forEach(node -> rig.node(node, "ALLOCATED+POWERING_UP"));

    assertThat(rig.verb(RESUME, "n[1-2]")).containsExactly("start n[1-2] small");
    assertThat(rig.verb(RESUME, "n[3-4],x"))
        .containsExactly(
            "update NodeName=n4 State=POWER_DOWN_FORCE Reason=autoscaler: no capacity or quota",
            "start n3 small");
  }

  @Test
  void aRefusedNodeFallsBackAndTheOthersKeepTheirVms() throws IOException {
    rig.node("n1", "ALLOCATED+POWERING_UP").node("n2", "ALLOCATED+POWERING_UP");
    rig.receipts = nodes -> new Provider.Receipt(Set.of("n1"), Map.of("n2", "sold out"), "");

    assertThat(new AzslurmCommands(rig.scaler(false)).request(RESUME, Hostlist.parse("n[1-2]")))
        .isFalse();
    assertThat(rig.said).contains("the start of n2 was refused: sold out");
    assertThat(rig.pass()).isEmpty();
    assertThat(rig.pass()).containsExactly("start n2 large");
  }

  @Test
  void aStartInDoubtCountsAsRefusedOnlyIfTheVmNeverShows() throws IOException {
    rig.node("n1", "ALLOCATED+POWERING_UP").node("n2", "ALLOCATED+POWERING_UP");
    rig.receipts = nodes -> new Provider.Receipt(Set.of(), Map.of(), "timed out");
    rig.verb(RESUME, "n[1-2]");
    assertThat(List.of(rig.pass(), rig.pass())).allMatch(List::isEmpty);

    rig.vm("n1", STARTING).now += 20;
    rig.pass();
    assertThat(rig.pass()).containsExactly("start n2 large");
  }

  @Test
  void aDrainedNodeWhoseVmIsGoneKeepsItsReason() throws IOException {
    rig.node("n1", "IDLE+DRAIN", "bad fan");

    assertThat(rig.pass()).startsWith("update NodeName=n1 State=DOWN Reason=bad fan");
  }

  @Test
  void waitingGivesSlurmTheAddressesAndReportsAFailedBoot() throws Exception {
    rig.node("n1", "IDLE+POWERING_UP")
        .vm("n1", READY)
        .node("n2", "IDLE+POWERING_UP")
        .vm("n2", FAILED)
        .node("n3", "IDLE+POWERING_UP")
        .vm("n3", STARTING);

    assertThat(
            new AzslurmCommands(rig.scaler(false))
                .waitForResume(Hostlist.parse("n[1-3]"), Duration.ZERO, Duration.ZERO))
        .isFalse();
    assertThat(rig.calls)
        .containsExactly(
            "update NodeName=n2 State=POWER_DOWN_FORCE Reason=autoscaler: its VM failed to start",
            "stop n2",
            "update NodeName=n1 NodeAddr=10.0.0.1");
    assertThat(rig.said).contains("n2 did not come up", "n3 is not ready yet");
  }

  @Test
  void returnToIdleReopensNodesAndEndsZombiesOnlyIfAsked() throws IOException {
    Stream.of("n1", "n2", "n3")
        .forEach(node -> rig.node(node, "DOWN+POWERED_DOWN", "ResumeTimeout reached"));
    rig.vm("n2", READY).vm("n3", READY, true, "");

    new AzslurmCommands(rig.scaler(false)).returnToIdle(false);
    new AzslurmCommands(rig.scaler(false)).returnToIdle(true);

    assertThat(rig.calls)
        .containsExactly(
            "update NodeName=n1 State=IDLE",
            "update NodeName=n1 State=IDLE",
            "update NodeName=n2 State=POWER_DOWN");
  }

  @Test
  void removingLeavesTheVmsAndSparesJobsUnlessForced() throws IOException {
    rig.node("n1", "IDLE")
        .vm("n1", READY)
        .node("n2", "IDLE+DYNAMIC_NORM")
        .vm("n2", READY)
        .node("n3", "ALLOCATED")
        .vm("n3", READY);

    assertThat(
            new AzslurmCommands(rig.scaler(false))
                .remove(Hostlist.parse("n1,n3"), Hostlist.parse("host-n2"), false, false))
        .isFalse();
    assertThat(
            new AzslurmCommands(rig.scaler(false))
                .remove(Hostlist.parse("n3"), Hostlist.EMPTY, true, false))
        .isTrue();

    assertThat(rig.calls)
        .containsExactly(
            "update NodeName=n1 State=FUTURE",
            "delete NodeName=n2",
            "update NodeName=n3 State=DOWN Reason=removed",
            "update NodeName=n3 State=FUTURE");
  }

  @Test
  void azslurmsPolicyHasTheCloudRetry() throws IOException {
    rig.settings = "\"policy\": \"azslurm\"";

    assertThat(rig.verb(Request.Kind.RETRY_FAILED, "")).containsExactly("retry");
  }
}
