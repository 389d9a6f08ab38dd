package org.slurmtwin.live.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slurmtwin.commands.status.NodeState;
import org.slurmtwin.commands.status.NodeStatus;
import org.slurmtwin.live.Fakes;
import org.slurmtwin.live.recording.Recording;
import org.slurmtwin.live.source.ClusterSource;

class MonitorTest {
  @TempDir Path folder;
  private final List<String> messages = new ArrayList<>();

  private Monitor simulated() {
    return new Monitor(ClusterSource.simulation(Fakes.OUTAGE, Duration.ofSeconds(10), 0), folder)
        .tell(messages::add);
  }

  private static Poll poll(Map<String, Latency> latencies, String state, String kernel) {
    var node =
        new NodeStatus(
            "n1",
            "",
            NodeState.parse(state),
            "",
            List.of(),
            List.of(),
            4,
            1,
            8000,
            500,
            2,
            0,
            kernel);
    return new Poll(
        Instant.EPOCH,
        List.of(),
        Optional.empty(),
        List.of(node),
        List.of(),
        latencies,
        Optional.empty());
  }

  @Test
  void aRackIsOneMessageAndPowerSavingIsNone() throws Exception {
    simulated().run(40);

    assertThat(messages).hasSize(4).noneMatch(message -> message.contains("cloud"));
    assertThat(messages.get(0)).contains("WARNING: 4 nodes not responding: rack2-[1-4]");
    assertThat(messages.get(1)).contains("RESOLVED: 4 nodes back in service: rack2-[1-4]");
    assertThat(messages.get(2)).contains("WARNING: controller ctl1 is down");
    assertThat(messages.get(3)).contains("WARNING: controller ctl2 has taken over from ctl1");
    assertThat(Files.readString(folder.resolve("observed_state.csv")))
        .contains("POWERING_UP", "POWERING_DOWN");
  }

  @Test
  void usersTriggersFireOnceAndABrokenOneStopsNothing() throws Exception {
    long good =
        simulated()
            .trigger(Trigger.parse("pending_jobs >= 4"))
            .trigger(
                poll -> {
                  throw new IllegalStateException("oops");
                })
            .run(5);

    assertThat(good).isEqualTo(5);
    assertThat(messages)
        .filteredOn(message -> message.contains("WARNING: pending_jobs >= 4"))
        .hasSize(1);
    assertThat(messages).anyMatch(message -> message.contains("RESOLVED: no longer pending_jobs"));
    assertThat(messages).filteredOn(message -> message.contains("oops")).hasSize(1);
    assertThatThrownBy(() -> Trigger.parse("pendng_jobs > 4")).hasMessageContaining("pending_jobs");
  }

  @Test
  void aPollIsThreeCallsAndARowForEachNode() throws Exception {
    Monitor monitor = new Monitor(Fakes.recordedCluster(folder), folder).tell(messages::add);
    monitor.run(1);

    assertThat(Files.readAllLines(folder.resolve("calls"))).hasSize(3 + 1); // PrivateData, once
    assertThat(Files.readAllLines(monitor.file()))
        .hasSize(21)
        .anyMatch(
            row ->
                row.matches(
                    "g1,\\d\\d-\\d\\d-\\d{4} \\d\\d:\\d\\d,60,1,MIXED,4,1,8000,12071,4,2,25,7,Linux 7.3.0-fc-v793,,,,,"));
    assertThat(messages)
        .singleElement()
        .asString()
        .contains("drained (bad DIMM slot=A3 | ticket #42, State=unknown): c04");
  }

  @Test
  void aRestartGoesOnAfterTheLastWholeRow() throws Exception {
    Path file = folder.resolve("observed_state.csv");
    simulated().run(2);
    String before = Files.readString(file);
    Files.writeString(file, "rack1-1,05-01-20", StandardOpenOption.APPEND);
    simulated().run(1);

    assertThat(Files.readString(file)).startsWith(before).hasLineCount(31);
    assertThat(Files.readAllLines(file).get(21)).startsWith("cloud1,05-01-2026 00:00,60,3,");
  }

  @Test
  void anotherFileOrAnotherMonitorIsLeftAlone() throws Exception {
    Path file = folder.resolve("observed_state.csv");
    try (StateFile first = StateFile.open(file)) {
      first.append(poll(Map.of(), "IDLE", ""), Duration.ofMinutes(1));
      assertThatThrownBy(() -> simulated().run(1)).hasMessageContaining("another monitor");
    }
    Files.writeString(file, "my,own\n1,2");
    assertThatThrownBy(() -> simulated().run(1)).hasMessageContaining("other columns");
    assertThat(file).hasContent("my,own\n1,2");
  }

  @Test
  void rowsWaitForAFullDisk() throws Exception {
    Path file = folder.resolve("observed_state.csv");
    var disk =
        new FullDisk(
            FileChannel.open(
                file,
                StandardOpenOption.CREATE,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE));
    try (var rows = new StateFile(file, disk)) {
      rows.append(poll(Map.of(), "IDLE", ""), Duration.ofMinutes(1));
      disk.room = 10;
      assertThatThrownBy(() -> rows.append(poll(Map.of(), "MIXED", ""), Duration.ofMinutes(1)))
          .hasMessageContaining("No space");
      assertThat(Files.readString(file)).hasLineCount(2);
      disk.room = 1000;
      rows.append(poll(Map.of(), "DOWN", ""), Duration.ofMinutes(1));
    }
    assertThat(Files.readString(file))
        .hasLineCount(4)
        .containsSubsequence(",1,IDLE,", ",2,MIXED,", ",3,DOWN,");
  }

  @Test
  void textStaysInItsCell() {
    assertThat(
            Observations.rows(
                poll(Map.of("n1", Latency.of(new double[] {1, 3}, 4)), "MIXED", "=a,\"b\"\nc"),
                Duration.ofSeconds(30),
                7))
        .isEqualTo(
            "n1,01-01-1970 00:00,30,7,MIXED,2,2,8000,500,4,3,0,0,\"'=a,\"\"b\"\" c\",1,3,2,1,50\n");
  }

  @Test
  void slowPingsWarnOnceAndRecover() {
    var trigger = new LatencyTrigger(50);
    Function<double[], String> seen =
        trips -> trigger.check(poll(Map.of("n1", Latency.of(trips, 3)), "IDLE", "")).toString();

    assertThat(seen.apply(new double[] {49})).isEqualTo("[]");
    assertThat(seen.apply(new double[] {40, 70}))
        .isEqualTo("[WARNING: 1 node not answering pings within 50 ms: n1]");
    assertThat(seen.apply(new double[0])).isEqualTo("[]");
    assertThat(seen.apply(new double[] {1}))
        .isEqualTo("[RESOLVED: 1 node answering pings within 50 ms: n1]");
  }

  @Test
  void sumsUpAFileInSlurmMonitorsForm() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("julia.csv"),
            Observations.HEADER
                + """

        a,01-11-2022 10:00,3600,1,IDLE,4,4,1000,900,10,10,3,1,5.4,0.1,0.2,0.15,0.01,0.0
        b,01-11-2022 10:01,3600,1,ALLOC,0,0,1000,100,30,0,3,1,5.4,0.1,0.2,0.15,0.01,0.0
        a,03-11-2022 10:00,3600,2,MIXED,4,2,1000,500,10,5,9,2,5.4,0.1,0.2,0.15,0.01,0.0
        b,03-11-2022 10:00,3600,2,DOWN*,0,0,0,0,0,0,9,2,,Inf,Inf,Inf,Inf,100.0
        """);
    Recording recording = Recording.read(file);

    assertThat(recording.summary())
        .containsSubsequence(
            "2 polls, 2.0 hours",
            "Nodes: 2, of which 0.5 bad and 0.5 idle",
            "CPUs: up to 40 in service, 70.0% used",
            "GPUs: up to 4 in service, 25.0% used",
            "6.0 on average and 9 at most",
            "Last 24 hours: 1 poll,",
            "50.0% used");
    assertThat(recording.svg()).contains("M60 320 840 230h0", "bad nodes");

    Files.writeString(file, Files.readString(file).replace(",30,0,", ",many,0,"));
    assertThatThrownBy(() -> Recording.read(file))
        .hasMessageContaining("TOTALCPU is 'many'")
        .hasMessageContaining("julia.csv:3");
  }
}
