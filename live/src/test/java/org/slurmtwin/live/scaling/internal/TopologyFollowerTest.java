package org.slurmtwin.live.scaling.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.slurmtwin.cloud.autoscaler.Vm.Status.READY;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TopologyFollowerTest {
  private Rig rig;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    rig = new Rig(folder);
  }

  private Path follow(String whenOff) throws IOException {
    rig.settings = "\"topology\": {\"file\": \"topology.conf\", \"when_off\": \"" + whenOff + "\"}";
    return Files.writeString(
        rig.folder.resolve("topology.conf"),
        "# row 4\nBlockName=rack1 Nodes=n[1-2]\nBlockName=spare Nodes=n[3-4]\nBlockSizes=1\n");
  }

  @Test
  void nodesMoveToTheirRackAndBackAsVmsComeAndGo() throws IOException {
    Path file = follow("spare");
    rig.node("n1", "IDLE")
        .vm("n1", READY, false, "rack1")
        .node("n3", "IDLE")
        .vm("n3", READY, false, "rack1");

    assertThat(rig.pass())
        .containsExactlyInAnyOrder(
            "update NodeName=n2 Topology=default:spare",
            "update NodeName=n3 Topology=default:rack1",
            "update NodeName=n1 Topology=default:rack1");
    assertThat(file).content().contains("# row 4", "rack1 Nodes=n[1,3]", "spare Nodes=n[2,4]");

    rig.node("n3", "IDLE+POWERED_DOWN").vms.remove("n3");
    assertThat(rig.pass()).contains("update NodeName=n3 Topology=default:spare");
    assertThat(file).content().contains("spare Nodes=n[2-4]");
  }

  @Test
  void nodesThatAreOffCanLeaveTheFile() throws IOException {
    Path file = follow("remove");
    rig.node("n1", "IDLE").vm("n1", READY, false, "rack1").pass();

    assertThat(file).content().contains("rack1 Nodes=n1\n").doesNotContain("spare");
  }

  @Test
  void anOlderSlurmIsReconfiguredOnceEvenAcrossAKill() throws IOException {
    follow("stay");
    rig.release = "24.11.5";
    rig.node("n3", "IDLE").vm("n3", READY, false, "rack1").killAt = "reconfigure";
    assertThatThrownBy(rig::pass).isInstanceOf(Rig.Killed.class);

    assertThat(rig.pass()).containsExactly("reconfigure");
    assertThat(rig.pass()).isEmpty();
  }

  @Test
  void aBrokenFileIsLeftAloneAndScalingGoesOn() throws IOException {
    Path file = Files.writeString(follow("stay"), "Nonsense\n");

    assertThat(rig.node("n1", "IDLE+POWERING_UP").pass()).containsExactly("start n1 small");
    assertThat(rig.said).anyMatch(line -> line.contains("cannot follow the VMs"));
    assertThat(file).hasContent("Nonsense");
  }
}
