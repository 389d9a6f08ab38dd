package org.slurmtwin.live.scaling.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.slurmtwin.cloud.autoscaler.Request.Kind.RESUME;
import static org.slurmtwin.cloud.autoscaler.Request.Kind.SUSPEND;
import static org.slurmtwin.cloud.autoscaler.Vm.Status.FAILED;
import static org.slurmtwin.cloud.autoscaler.Vm.Status.READY;
import static org.slurmtwin.cloud.autoscaler.Vm.Status.STARTING;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmtwin.cloud.autoscaler.Autoscaler;
import org.slurmtwin.cloud.autoscaler.Decision;
import org.slurmtwin.cloud.autoscaler.ScalingAction;
import org.slurmtwin.cloud.autoscaler.ScalingAction.State;
import org.slurmtwin.cloud.autoscaler.Vm;
import org.slurmtwin.cloud.guard.Spared;
import org.slurmtwin.commands.status.ControllerStatus;
import org.slurmtwin.live.cloud.internal.Machine;
import org.slurmtwin.model.Hostlist;

/** What the autoscaler must never do. */
class SafetyTest {
  private Rig rig;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    rig = new Rig(folder);
  }

  @Test
  void aVmWithAJobOrAProtectionIsNotStoppedWhateverThePolicySays() throws IOException {
    rig.node("n1", "MIXED")
        .node("n2", "IDLE")
        .node("n3", "IDLE")
        .node("n4", "IDLE")
        .node("n5", "IDLE")
        .node("n6", "IDLE")
        .node("n7", "IDLE+DRAIN", "mine");
    rig.nodes.keySet().forEach(node -> rig.vm(node, FAILED));
    rig.vm("n2", FAILED, true, "").vm("n6", READY).excluded = "n3";
    rig.suspended.add("n4");
    List<String> all = Hostlist.parse("n[1-7]").names();

    assertThat(rig.pass(new ScalingAction.SetState(all, State.POWER_DOWN_FORCE, "")))
        .containsExactly("update NodeName=n[5-6] State=POWER_DOWN_FORCE");
    assertThat(rig.pass(new ScalingAction.SetState(all, State.POWER_DOWN_ASAP, "")))
        .containsExactly("update NodeName=n[1,4-6] State=POWER_DOWN_ASAP");
    assertThat(rig.pass(new ScalingAction.Stop(all)))
        .containsExactly(
            "update NodeName=n5 State=DRAIN Reason=autoscaler: its VM is being stopped", "stop n5");
    assertThat(rig.said)
        .contains(
            "n1 is not stopped: it has a job",
            "n2 is not stopped: it is kept alive",
            "n3 is not stopped: " + Spared.EXCLUDED,
            "n4 is not stopped: it has a suspended job",
            "n6 is not stopped: " + Spared.IN_USE,
            "n7 is not stopped: " + Spared.SET_ASIDE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"stop", "POWER_DOWN_FORCE", "FUTURE"})
  void aJobThatArrivesDuringThePassSavesItsVm(String wish) throws IOException {
    rig.node("n1", "IDLE").vm("n1", FAILED);
    ScalingAction action =
        wish.equals("stop")
            ? new ScalingAction.Stop(List.of("n1"))
            : new ScalingAction.SetState(List.of("n1"), State.valueOf(wish), "");
    new Daemon(
            rig.scaler(false),
            (seen, now) -> {
              rig.node("n1", "ALLOCATED");
              return Decision.of(List.of(action));
            })
        .pass();

    assertThat(rig.calls).allMatch(call -> call.contains("State=DRAIN"));
    assertThat(rig.said).contains("n1 is not stopped: it has a job");
  }

  @Test
  void aJobKeepsItsNodeWhileItWaitsForASoundBootOrCleansUp() throws IOException {
    rig.node("n1", "ALLOCATED+POWERING_UP").vm("n1", Vm.Status.STARTING);
    rig.node("n2", "IDLE+COMPLETING+POWERING_DOWN").vm("n2", READY);
    assertThat(rig.verb(SUSPEND, "n[1-2]")).isEmpty();
    assertThat(rig.said).containsExactly("n[1-2] is not stopped: it has a job");

    rig.node("n3", "ALLOCATED");
    assertThat(rig.pass(new ScalingAction.SetState(List.of("n3"), State.FUTURE, ""))).isEmpty();
  }

  @Test
  void aClosedNodeThatStillBootsIsNotBroken() throws IOException {
    rig.node("n1", "IDLE+DRAIN+POWERING_UP", "Healthcheck failed").vm("n1", Vm.Status.STARTING);
    assertThat(rig.pass(new ScalingAction.Stop(List.of("n1")))).isEmpty();
  }

  @Test
  void aVmStaysIfItsNodeCannotBeClosedOrIsDeletedMeanwhile() throws IOException {
    rig.node("n1", "IDLE").vm("n1", READY).drainsWork = false;
    assertThat(rig.verb(SUSPEND, "n1")).singleElement().asString().contains("State=DRAIN");
    assertThat(rig.said).contains("n1 is not stopped: " + Spared.STILL_OPEN);

    rig.node("n1", "IDLE+POWERING_DOWN").calls.clear();
    new Daemon(
            rig.scaler(false),
            (seen, now) -> {
              rig.nodes.remove("n1");
              return Decision.of(List.of(new ScalingAction.Stop(List.of("n1"))));
            })
        .pass();
    assertThat(rig.calls).isEmpty();
  }

  @Test
  void onlyAnIdleNodeThatIsScaledByHandBecomesFutureAgain() throws IOException {
    rig.cloud = false;
    rig.node("n1", "IDLE")
        .vm("n1", READY)
        .node("n2", "MIXED")
        .vm("n2", READY)
        .node("n3", "FUTURE")
        .node("n4", "FUTURE");
    assertThat(rig.verb(SUSPEND, "n[1-2]"))
        .containsExactly("update NodeName=n1 State=FUTURE", "stop n1");

    assertThat(rig.node("n2", "IDLE+POWERING_DOWN").verb(SUSPEND, "n2")).containsExactly("stop n2");
  }

  @Test
  void onlyVmsOfTheClustersArraysAndOfSlurmsNodesAreStopped() throws IOException {
    rig.node("login", "IDLE+POWERED_DOWN").vm("login", READY).vm("n9", READY);
    rig.vms.put("n1", new Machine("n1", "other", "", READY, "", false, false, "", "", ""));

    assertThat(rig.pass()).isEmpty();
    assertThat(rig.verb(SUSPEND, "login,n1,n9")).isEmpty();
    assertThat(rig.said).anyMatch(line -> line.startsWith("login,n[1,9] is left alone"));
  }

  @Test
  void aBlankListingIsBelievedOnlyOnceSlurmAgrees() throws IOException {
    rig.node("n1", "ALLOCATED")
        .vm("n1", READY, true, "")
        .node("n2", "ALLOCATED+POWERING_UP")
        .vm("n2", STARTING);
    rig.pass();
    rig.excluded = "n1";
    rig.blank = true;
    rig.node("n3", "ALLOCATED").now += 500;

    assertThat(rig.pass()).isEmpty();
    rig.node("n3", "DOWN", "Not responding");
    assertThat(rig.pass()).containsExactly("update NodeName=n3 State=POWER_DOWN_FORCE");
  }

  @Test
  void aClusterWithNoVmStillStartsOne() throws IOException {
    rig.node("n1", "ALLOCATED+POWERING_UP").blank = true;

    assertThat(rig.verb(RESUME, "n1")).containsExactly("start n1 small");
    rig.now += 500;
    assertThat(rig.pass()).isEmpty();
  }

  @Test
  void aFailedListingChangesNothing() throws Exception {
    rig.node("n1", "ALLOCATED").node("n2", "IDLE+POWERING_UP").unreachable = true;

    assertThat(new Daemon(rig.scaler(false), Autoscaler.resilient()).run(1)).isFalse();
    assertThat(rig.calls).isEmpty();
    assertThat(rig.said).containsExactly("the cloud is away");
  }

  @Test
  void onlyTheControllerInChargeActs() throws IOException {
    rig.node("n1", "IDLE+POWERING_UP");
    rig.controllers =
        List.of(new ControllerStatus("first", true), new ControllerStatus("ctl.example.org", true));
    assertThatThrownBy(rig::pass).hasMessageStartingWith("ctl stands by");
    assertThat(rig.calls).isEmpty();

    rig.controllers = List.of(new ControllerStatus("first", false), rig.controllers.get(1));
    assertThat(rig.pass()).containsExactly("start n1 small");
  }

  @Test
  void aDryRunSaysEachThingOnceAndLeavesNoTrace() throws Exception {
    rig.node("n1", "IDLE+POWERING_UP").node("n2", "IDLE+POWERING_DOWN").vm("n2", READY);

    new Daemon(rig.scaler(true), Autoscaler.resilient()).run(2);

    assertThat(rig.said).containsExactly("would stop n2", "would start n1 as small");
    assertThat(rig.calls).isEmpty();
    assertThat(rig.folder.toFile().list()).containsExactly("autoscale.json");
  }

  @Test
  void aStartCutShortByAKillIsRepeatedOnlyWhenItCannotBeUnderWay() throws IOException {
    rig.node("n1", "IDLE+POWERING_UP").killAt = "start";
    assertThatThrownBy(rig::pass).isInstanceOf(Rig.Killed.class);

    rig.now += 79;
    assertThat(rig.pass()).isEmpty();
    rig.now += 1;
    assertThat(rig.pass()).containsExactly("start n1 small");
  }

  @Test
  void anExclusionStaysOursThroughKillsOnEitherSideOfIt() throws IOException {
    rig.node("n1", "IDLE").vm("n1", READY, true, "").killAt = "+=n1";
    assertThatThrownBy(rig::pass).isInstanceOf(Rig.Killed.class);
    rig.excluded = "n[1-2]";
    rig.vm("n1", READY).killAt = "-=n1";
    assertThatThrownBy(rig::pass).isInstanceOf(Rig.Killed.class);

    assertThat(rig.pass()).containsExactly("update SuspendExcNodes-=n1");
    assertThat(rig.pass()).isEmpty();
  }
}
