package org.slurmtwin.live.scaling.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.slurmtwin.cloud.autoscaler.Request.Kind.RESUME;
import static org.slurmtwin.cloud.autoscaler.Vm.Status.READY;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmtwin.cloud.autoscaler.Autoscaler;
import org.slurmtwin.cloud.autoscaler.Decision;
import org.slurmtwin.live.cloud.internal.AutoscaleConfig;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.InputException;

class StateFolderTest {
  private Rig rig;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    rig = new Rig(folder);
  }

  private Path file() {
    return rig.folder.resolve(StateFolder.FILE);
  }

  private static String version1() throws IOException {
    try (InputStream in = StateFolderTest.class.getResourceAsStream("state-v1.json")) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  @Test
  void aFileOfVersion1IsReadWholeAndActedOn() throws IOException {
    Files.writeString(file(), version1());
    Scaler scaler = rig.scaler(false);
    assertThat(scaler.state().load(scaler.log).toJson("lab"))
        .isEqualTo(
            version1()
                .replace(
                    "\"stop_tried\":0",
                    "\"stop_tried\":0,\"evidence\":\"in_use\",\"controller\":\"\",\"used_at\":0")
                .replace(
                    "\"topology_unsent\":false", "\"topology_unsent\":false,\"own_reasons\":[]"));

    rig.node("n1", "IDLE+POWERING_UP")
            .node("n2", "IDLE")
            .vm("n2", READY)
            .node("n3", "IDLE+POWERING_DOWN")
            .excluded =
        "n2";
    assertThat(rig.pass())
        .containsExactly(
            "update NodeName=n3 State=RESUME",
            "update NodeName=n3 State=DRAIN Reason=autoscaler: backing off",
            "update SuspendExcNodes-=n2");
  }

  @Test
  void aStopThatVersion1TriedIsSeenThrough() throws IOException {
    Files.writeString(
        file(), version1().replace("\"stop_tried\":0}}", "\"stop_tried\":500}}").replace("b2", ""));
    assertThat(rig.vm("n2", READY).pass()).contains("stop n2");
  }

  @Test
  void theStateGoesToStateSaveLocationIfSlurmUserHasNoOtherPlace() throws IOException {
    Path saved = Files.createDirectory(rig.folder.resolve("statesave"));
    rig.config.putAll(Map.of("SlurmUser", "another(11100)", "StateSaveLocation", saved.toString()));
    rig.pass();
    assertThat(saved.resolve(StateFolder.FILE)).exists();
    assertThat(file()).doesNotExist();

    AutoscaleConfig config = rig.scaler(true).config;
    rig.config.put("SlurmUser", Files.getOwner(rig.folder).getName() + "(1)");
    assertThat(StateFolder.locate(config, rig)).isEqualTo(rig.folder);

    rig.config.put("SlurmUser", "another(11100)");
    Files.writeString(file(), version1());
    assertThat(StateFolder.locate(config, rig))
        .as("an earlier state stays in use")
        .isEqualTo(rig.folder);
  }

  @Test
  void aNewerFileOrAnotherClustersIsLeftAsItIs() throws IOException {
    Files.writeString(file(), version1().replace("\"version\":1", "\"version\":2"));
    assertThatThrownBy(rig::pass)
        .isInstanceOf(InputException.class)
        .hasMessageContaining("version 2");

    Files.writeString(file(), version1().replace("lab", "other"));
    assertThatThrownBy(rig::pass).hasMessageContaining("the cluster other");
    assertThat(file()).content().contains("other");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "{\"version\":1,\"no", "[]", "{\"version\":1,\"vms\":{\"n1\":{}}}"})
  void aDamagedFileIsReportedAndReplaced(String text) throws IOException {
    Files.writeString(file(), text);

    assertThat(rig.node("n1", "IDLE+POWERING_UP").pass()).containsExactly("start n1 small");
    assertThat(rig.said.get(0)).contains("is damaged");
    assertThat(rig.pass()).isEmpty();
  }

  @Test
  void copiesTakeTurnsSoOnlyOneStartsTheVm() throws Exception {
    rig.node("n1", "IDLE+POWERING_UP");
    List<Callable<Boolean>> copies = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      var verbs = new AzslurmCommands(rig.scaler(false));
      copies.add(() -> verbs.request(RESUME, Hostlist.parse("n1")));
    }
    ExecutorService threads = Executors.newFixedThreadPool(4);
    for (Future<Boolean> done : threads.invokeAll(copies)) {
      assertThat(done.get()).isTrue();
    }
    threads.shutdown();

    assertThat(rig.calls).containsExactly("start n1 small");
  }

  @Test
  void aSecondDaemonIsRefused() throws Exception {
    var second = new Daemon(rig.scaler(false), Autoscaler.resilient());
    Autoscaler meanwhile =
        (seen, now) -> {
          assertThatThrownBy(() -> second.run(1))
              .hasMessageStartingWith("a daemon runs here already");
          return Decision.of(List.of());
        };

    assertThat(new Daemon(rig.scaler(false), meanwhile).run(1)).isTrue();
    assertThat(second.run(1)).isTrue();
  }
}
