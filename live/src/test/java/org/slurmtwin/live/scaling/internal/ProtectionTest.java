package org.slurmtwin.live.scaling.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmtwin.cloud.autoscaler.Request.Kind.SUSPEND;
import static org.slurmtwin.cloud.autoscaler.Vm.Status.FAILED;
import static org.slurmtwin.cloud.autoscaler.Vm.Status.READY;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmtwin.cloud.autoscaler.ScalingAction;
import org.slurmtwin.cloud.autoscaler.ScalingAction.State;
import org.slurmtwin.cloud.autoscaler.Vm;
import org.slurmtwin.cloud.internal.NodeReasons;
import org.slurmtwin.model.Hostlist;

/** Broken nodes are replaced, unless slurm.conf or a person keeps them. */
class ProtectionTest {
  private static final String REPLACED = "update NodeName=n1 State=POWER_DOWN_ASAP";

  private Rig rig;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    rig = new Rig(folder);
  }

  @ParameterizedTest
  @CsvSource({
    "SuspendExcNodes,n1,true",
    "SuspendExcNodes,n[1-3]:1,true",
    "SuspendExcNodes,ALL,true",
    "SuspendExcNodes,'n2,listed',true",
    "SuspendExcNodes,featured:1,true",
    "SuspendExcNodes,'n2,other,unknown',false",
    "SuspendExcParts,'x,of-n1',true",
    "SuspendExcParts,of-n2,false",
    "SuspendExcStates,'drain,down',true",
    "SuspendExcStates,cloud,true",
    "SuspendExcStates,drain,false"
  })
  void eachExclusionKeepsABrokenNode(String key, String value, boolean kept) throws IOException {
    Path conf =
        Files.writeString(
            rig.folder.resolve("slurm.conf"),
            """
        ClusterName=lab
        SlurmctldHost=ctl
        NodeName=n[1-4]
        NodeSet=listed Nodes=n1
        NodeSet=featured Feature=has-n1
        NodeSet=other Nodes=n3
        PartitionName=p Nodes=ALL
        """);
    rig.config.putAll(Map.of("SLURM_CONF", conf.toString(), key, value));
    rig.excluded = key.equals(Exclusions.KEY) ? value : "(null)";
    rig.node("n1", "DOWN", "Not responding").vm("n1", READY);
    assertThat(rig.pass()).isEqualTo(kept ? List.of() : List.of(REPLACED));
    assertThat(rig.node("n1", "DOWN+POWERING_DOWN").pass())
        .as("a power-down overrides it")
        .containsExactly("stop n1");
  }

  @Test
  void aNameThatMayBeANodeSetKeepsAllWhileSlurmConfCannotBeRead() throws IOException {
    rig.config.put("SLURM_CONF", rig.folder.resolve("missing.conf").toString());
    rig.node("n1", "DOWN", "Not responding").vm("n1", READY).excluded = "rack";
    assertThat(rig.pass()).isEmpty();
    assertThat(rig.said).anyMatch(line -> line.contains("rack may be a node set"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Health inspection, do not touch",
        "Healthcheck by Ann, leave it",
        "evicting the old data first",
        "Low priority, keep",
        "gres/gpu to be swapped",
        "Not responding to IPMI either",
        "autoscaler: hands off",
        "ticket 123 : Not responding",
        "keep_alive"
      })
  void aPersonsReasonIsNeverOverridden(String reason) throws IOException {
    rig.node("n1", "IDLE+DRAIN", reason).vm("n1", READY);
    rig.node("n2", "IDLE+DRAIN+INVALID_REG", reason).vm("n2", FAILED);
    rig.node("n3", "IDLE+DRAIN+POWERING_UP", reason).vm("n3", FAILED);
    rig.node("n4", "DOWN+POWERED_DOWN", reason).node("n5", "DOWN", reason);
    List<String> all = Hostlist.parse("n[1-5]").names();

    assertThat(rig.pass()).isEmpty();
    assertThat(rig.said).isEmpty();
    assertThat(rig.pass(new ScalingAction.Stop(all), new ScalingAction.ClearReason(all))).isEmpty();
    for (State state : State.values()) {
      assertThat(rig.pass(new ScalingAction.SetState(all, state, "other")))
          .as("%s", state)
          .isEqualTo(
              state == State.DOWN
                  ? List.of("update NodeName=n[1-3] State=DOWN Reason=" + reason)
                  : List.of());
    }
    assertThat(rig.verb(SUSPEND, "n1")).as("unless they ask").containsExactly("stop n1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Not responding : Node unexpectedly rebooted",
        "Low CPUs, Low RealMemory (reported:900 < 100.00% of configured:1000)",
        "gres/gpu count reported lower than configured (1 < 8)",
        "POWER_DOWN_ASAP",
        "Healthcheck failed",
        "Healthcheck failures. Run 'health -s' view health report.",
        "NHC: check_fs_mount failed"
      })
  void aProgramsReasonGetsTheNodeReplacedOnceItIsIdle(String reason) throws IOException {
    rig.settings = "\"script_reasons\": [\"NHC: \"]";
    assertThat(rig.node("n1", "MIXED+DRAIN", reason).vm("n1", READY).pass()).isEmpty();
    assertThat(rig.node("n1", "IDLE+DRAIN", reason).pass()).containsExactly(REPLACED);
  }

  @Test
  void aPolicyMayReopenWhatItClosed() throws IOException {
    rig.pass(new ScalingAction.SetState(List.of("n1"), State.DRAIN, "resting"));
    rig.node("n1", "IDLE+DRAIN+POWERED_DOWN", "resting");
    assertThat(rig.pass(new ScalingAction.SetState(List.of("n1"), State.RESUME, "")))
        .containsExactly("update NodeName=n1 State=RESUME");
  }

  @ParameterizedTest
  @ValueSource(strings = {"IDLE", "ALLOCATED"})
  void aJoinedVmThatTheCloudReportsFailedIsOnlyDrainedAtFirst(String state) throws IOException {
    assertThat(rig.node("n1", state).vm("n1", FAILED).pass())
        .containsExactly("update NodeName=n1 State=DRAIN Reason=" + NodeReasons.VM_UNHEALTHY);
    assertThat(rig.node("n1", "IDLE+DRAIN", NodeReasons.VM_UNHEALTHY).pass())
        .containsExactly(REPLACED);
  }

  @Test
  void aJoinedVmIsNotTakenForRefused() throws IOException {
    assertThat(rig.node("n1", "IDLE").vm("n1", Vm.Status.REFUSED).pass())
        .containsExactly("update NodeName=n1 State=DRAIN Reason=" + NodeReasons.VM_UNHEALTHY);
  }

  @Test
  void anExclusionDoesNotKeepAVmThatFailedToBoot() throws IOException {
    rig.node("n1", "ALLOCATED+POWERING_UP").vm("n1", FAILED).excluded = "n1";
    assertThat(rig.pass()).endsWith("stop n1");
  }

  @Test
  void aReasonOfOursThatSlurmLeftOnAResumedNodeIsCleared() throws IOException {
    rig.node("n1", "IDLE+POWERED_DOWN", NodeReasons.OLD_VM)
        .node("n2", "IDLE+POWERED_DOWN", "unused");
    assertThat(rig.pass()).containsExactly("update NodeName=n1 Reason=");
  }

  @Test
  void keepAliveConfKeepsItsOtherLinesAndIsLeftAloneWhileItAgrees() throws IOException {
    Path file =
        Files.writeString(rig.folder.resolve("keep.conf"), "SuspendExcParts=gpu\n# Do not edit");
    rig.settings = "\"keep_alive_conf\": \"keep.conf\"";
    rig.pass();
    assertThat(file).hasContent("SuspendExcParts=gpu\n# Do not edit");
    for (String nodes : List.of("n1", "n[2-3]")) {
      rig.excluded = nodes;
      rig.pass();
      assertThat(file)
          .hasContent("SuspendExcParts=gpu\n# Do not edit\nSuspendExcNodes=" + nodes + "\n");
    }
  }
}
