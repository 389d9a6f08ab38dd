package org.slurmtwin.live.scaling.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.slurmtwin.cloud.autoscaler.Request.Kind.RESUME;
import static org.slurmtwin.cloud.autoscaler.Request.Kind.RESUME_FAIL;
import static org.slurmtwin.cloud.autoscaler.Request.Kind.SUSPEND;
import static org.slurmtwin.cloud.autoscaler.Vm.Status.FAILED;
import static org.slurmtwin.cloud.autoscaler.Vm.Status.READY;
import static org.slurmtwin.cloud.autoscaler.Vm.Status.STARTING;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmtwin.cloud.autoscaler.ScalingAction;
import org.slurmtwin.cloud.autoscaler.ScalingAction.State;
import org.slurmtwin.cloud.guard.Spared;
import org.slurmtwin.live.cloud.internal.Machine;
import org.slurmtwin.live.cloud.internal.Provider;
import org.slurmtwin.model.Hostlist;

/** A VM goes only if Slurm is known to be done with it. */
class EvidenceTest {
  private static final String OFF = "IDLE+POWERED_DOWN";
  private static final String LEFT = " State=DRAIN Reason=autoscaler: its VM is left running";

  private Rig rig;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    rig = new Rig(folder);
  }

  private void set(String nodes, String state) {
    Hostlist.parse(nodes).names().forEach(node -> rig.node(node, state).vm(node, READY));
  }

  private void loseState(String nodes) throws IOException {
    set(nodes, "ALLOCATED");
    rig.pass();
    set(nodes, OFF);
    rig.config.put("BOOT_TIME", "2");
  }

  @Test
  void aVmWhoseNodeIsMerelyOffIsReportedAndLeft() throws IOException {
    loseState("n1");
    set("n2", OFF);
    assertThat(rig.pass()).containsExactly("update NodeName=n[1-2]" + LEFT);
    assertThat(rig.said).contains("the VM of n[1-2] is left running: " + Spared.NO_POWER_DOWN_SEEN);
    assertThat(
            rig.pass(
                new ScalingAction.Stop(List.of("n1", "n2")),
                new ScalingAction.SetState(List.of("n1", "n2"), State.POWER_DOWN, "")))
        .isEmpty();
    assertThat(rig.verb(SUSPEND, "n1")).containsExactly("stop n1");
  }

  @ParameterizedTest
  @CsvSource({
    "n1,'',true",
    "n[1-2],'',false",
    "'',n[1-2],true",
    "'',n[1-3],false",
    "n1,n[2-3],false"
  })
  void terminateZombieNodesStopsAFewButNotMany(String seenOn, String neverSeen, boolean stopped)
      throws IOException {
    rig.zombies = "true";
    loseState(seenOn);
    set(neverSeen, OFF);
    assertThat(rig.pass().stream().anyMatch(call -> call.startsWith("stop"))).isEqualTo(stopped);
    assertThat(rig.pass()).noneMatch(call -> call.startsWith("stop"));
    assertThat(rig.said.stream().anyMatch(line -> line.contains("may have lost its state")))
        .isEqualTo(!stopped);
  }

  @Test
  void terminateZombieNodesSparesProtectedOnes() throws IOException {
    rig.zombies = "true";
    rig.node("n1", OFF + "+DRAIN", "mine").vm("n1", READY).vm("n2", READY).excluded = "n2";
    assertThat(rig.pass()).containsExactly("update NodeName=n2" + LEFT);
  }

  @ParameterizedTest
  @CsvSource({
    "n1,1,15,true",
    "n[1-2],1,15,true",
    "n[1-3],1,15,false",
    "n[1-3],1,600,true",
    "n1,'',600,false"
  })
  void nodesThatOneRunOfSlurmctldTurnedOffWerePoweredDownUnlessManyAtOnce(
      String nodes, String bootTime, int gap, boolean stopped) throws IOException {
    rig.config.put("BOOT_TIME", bootTime);
    set(nodes, "IDLE");
    rig.pass();
    set(nodes, OFF);
    rig.now += gap;
    assertThat(rig.pass().contains("stop " + nodes)).isEqualTo(stopped);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theFailedResumeOfAForgottenNodeIsNoEvidence(boolean remembered) throws IOException {
    loseState(remembered ? "n1" : "");
    set("n1", "ALLOCATED+POWERING_UP");
    assertThat(rig.verb(RESUME, "n1")).containsExactly("update NodeName=n1" + LEFT);
    assertThat(rig.pass(new ScalingAction.SetState(List.of("n1"), State.POWER_DOWN_FORCE, "")))
        .isEmpty();
    rig.node("n1", "DOWN+POWERED_DOWN", "ResumeTimeout reached");
    assertThat(rig.verb(RESUME_FAIL, "n1")).isEmpty();
    assertThat(rig.pass()).containsExactly("update NodeName=n1" + LEFT);
  }

  @Test
  void manyForgottenNodesThatOneCallWakesAreNoZombies() throws IOException {
    rig.zombies = "true";
    set("n[1-3]", "IDLE+POWERING_UP");
    assertThat(rig.verb(RESUME, "n[1-3]")).containsExactly("update NodeName=n[1-3]" + LEFT);
  }

  @Test
  void aJoinedVmThatARestartedControllerWaitsForIsNotGivenUp() throws IOException {
    loseState("n1");
    set("n1", "ALLOCATED+POWERING_UP");
    assertThat(rig.pass()).as("it may yet register").isEmpty();
    assertThat(rig.pass(new ScalingAction.SetState(List.of("n1"), State.POWER_DOWN_FORCE, "")))
        .isEmpty();
    rig.node("n1", "DOWN+POWERED_DOWN", "ResumeTimeout reached");
    assertThat(rig.verb(RESUME_FAIL, "n1")).isEmpty();
  }

  @Test
  void aLeftVmThatRegistersIsReopened() throws IOException {
    rig.node("n1", "IDLE+DRAIN", "autoscaler: its VM is left running").vm("n1", READY);
    assertThat(rig.pass()).containsExactly("update NodeName=n1 State=RESUME");
  }

  @Test
  void evidenceEndsWhenTheNodeIsInUseAgain() throws IOException {
    rig.receipts = nodes -> new Provider.Receipt(Set.of(), Map.of("n1", "busy"), "");
    set("n1", "IDLE+POWERING_DOWN");
    assertThat(rig.pass()).containsExactly("stop n1");
    loseState("n1");
    assertThat(rig.pass()).doesNotContain("stop n1");
  }

  @Test
  void aRefusedSuspendByHandIsNoEvidenceLater() throws IOException {
    set("n1", "ALLOCATED");
    assertThat(rig.verb(SUSPEND, "n1")).isEmpty();
    set("n1", OFF);
    rig.config.put("BOOT_TIME", "2");
    assertThat(rig.pass()).doesNotContain("stop n1");
  }

  @Test
  void aPowerDownDuringAnOutageOfTheCloudIsRemembered() throws IOException {
    set("n[1-4]", "IDLE");
    rig.pass();
    set("n[1-4]", "IDLE+POWERING_DOWN");
    rig.unreachable = true;
    assertThatThrownBy(() -> rig.verb(SUSPEND, "n[1-4]")).hasMessage("the cloud is away");
    rig.unreachable = false;
    set("n[1-4]", OFF);
    assertThat(rig.pass()).contains("stop n[1-4]");
  }

  @Test
  void aBootThatIsSeenToFailIsEvidenceButAnOldFailedVmIsNot() throws IOException {
    assertThat(rig.vm("n1", STARTING).vm("n2", FAILED).pass()).doesNotContain("stop n2");
    assertThat(rig.vm("n1", FAILED).node("n2", "IDLE+POWERING_UP").pass())
        .contains("stop n1")
        .noneMatch(call -> call.contains("POWER_DOWN"));
  }

  @Test
  void aVmThatIsListedLateKeepsItsJobOrGoesOnceItShows() throws IOException {
    rig.node("n1", "ALLOCATED+POWERING_UP")
        .node("n2", "ALLOCATED+POWERING_UP")
        .verb(RESUME, "n[1-2]");
    rig.node("n1", "ALLOCATED").now += 600;
    assertThat(rig.pass()).isEmpty();
    rig.receipts = nodes -> new Provider.Receipt(Set.of(), Map.of("n2", "it exists"), "");
    assertThat(rig.pass()).containsExactly("start n2 large");
    assertThat(rig.pass()).isEmpty();
    assertThat(rig.node("n2", "IDLE+POWERING_DOWN").pass())
        .noneMatch(call -> call.contains("stop") || call.contains("n1"));
    set("n2", OFF);
    assertThat(rig.pass()).contains("stop n2");
  }

  @Test
  void aVmThatIsWrittenOffAndThenJoinsIsNotTakenForGone() throws IOException {
    rig.node("n1", "ALLOCATED+POWERING_UP").verb(RESUME, "n1");
    rig.now += 600;
    rig.pass();
    assertThat(rig.node("n1", "ALLOCATED").pass()).isEmpty();
  }

  @Test
  void aVmThatJoinedBeforeItWasListedReadyHasNoBootToFail() throws IOException {
    rig.node("n1", "ALLOCATED").vm("n1", STARTING).pass();
    rig.config.put("BOOT_TIME", "2");
    assertThat(rig.node("n1", OFF).vm("n1", FAILED).pass()).doesNotContain("stop n1");
  }

  @Test
  void aForgottenVmThatIsStillListedAsStartingOutlastsAFailedResume() throws IOException {
    rig.node("n1", "ALLOCATED").vm("n1", STARTING).pass();
    rig.config.put("BOOT_TIME", "2");
    rig.node("n1", OFF).pass();
    rig.node("n1", "ALLOCATED+POWERING_UP").verb(RESUME, "n1");
    rig.node("n1", "DOWN+POWERED_DOWN", "ResumeTimeout reached");
    assertThat(rig.verb(RESUME_FAIL, "n1")).isEmpty();
  }

  @Test
  void aNodeThatWasMadeFutureWasNotPoweredDown() throws IOException {
    set("n1", "IDLE");
    rig.pass();
    rig.node("n1", "FUTURE").pass();
    assertThat(rig.node("n1", OFF).pass()).doesNotContain("stop n1");
  }

  @Test
  void evidenceDoesNotPassToTheNodesNextVm() throws IOException {
    rig.node("n1", "IDLE+POWERING_DOWN");
    rig.vms.put("n1", new Machine("n1", "batch", "old", READY, "", false, false, "", "", ""));
    assertThat(rig.pass()).containsExactly("stop n1");
    rig.node("n1", OFF).now += 600;
    rig.vms.put("n1", new Machine("n1", "batch", "new", READY, "", false, false, "", "", ""));
    assertThat(rig.pass()).doesNotContain("stop n1");
  }

  @Test
  void aStateThatIsLostDuringAnOutageOfTheCloudIsDoubtedToo() throws IOException {
    rig.zombies = "true";
    loseState("n[1-3]");
    rig.unreachable = true;
    assertThatThrownBy(rig::pass).hasMessage("the cloud is away");
    rig.unreachable = false;
    assertThat(rig.pass()).containsExactly("update NodeName=n[1-3]" + LEFT);
  }

  @Test
  void anotherClustersControllerGetsNothingDone() throws IOException {
    set("n1", "IDLE+POWERING_DOWN");
    rig.config.put("ClusterName", "test");
    assertThatThrownBy(rig::pass).hasMessageContainingAll("ClusterName is test", "is for lab");
    assertThatThrownBy(() -> rig.verb(SUSPEND, "n1")).hasMessageContaining("slurm_cluster_name");
    assertThatThrownBy(
            () -> new AzslurmCommands(rig.scaler(false)).keepAlive("+=", Hostlist.parse("n1")))
        .hasMessageContaining("slurm_cluster_name");
    assertThat(rig.calls).isEmpty();

    rig.settings = "\"slurm_cluster_name\": \"Test\"";
    assertThat(rig.pass()).containsExactly("stop n1");
    rig.config.put("ClusterName", "lab");
    assertThatThrownBy(rig::pass).hasMessageContaining("is for test");
  }

  @ParameterizedTest
  @CsvSource({
    "My Cluster_2,my-cluster-2,true",
    "my_lab,my_lab,true",
    "prod,prod2,false",
    "prod,'',false"
  })
  void namesBelongTogetherByAzslurmsRule(String cloud, String slurm, boolean belong)
      throws IOException {
    rig.cluster = cloud;
    assertThat(rig.scaler(true).config.belongsTo(slurm)).isEqualTo(belong);
  }
}
