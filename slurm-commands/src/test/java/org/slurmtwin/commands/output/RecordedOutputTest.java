package org.slurmtwin.commands.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.commands.status.ControllerStatus;
import org.slurmtwin.commands.status.NodeState;
import org.slurmtwin.commands.status.NodeStatus;
import org.slurmtwin.commands.status.QueuedJob;

/** The recordings are of one cluster, in the same state under each release. */
class RecordedOutputTest {
  static List<String> releases() {
    return List.of("22.05", "24.11", "26.05");
  }

  private static String text(String release, String file) throws IOException {
    try (InputStream in =
        RecordedOutputTest.class.getResourceAsStream("/output/" + release + "/" + file)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private static BufferedReader lines(String text) {
    return new BufferedReader(new StringReader(text));
  }

  private static InputStream json(String release, String file) throws IOException {
    String text = text(release, file);
    return new ByteArrayInputStream(text.substring(text.indexOf('{')).getBytes(UTF_8));
  }

  private static <T> Map<String, T> by(List<T> all, Function<T, String> key) {
    return all.stream().collect(Collectors.toMap(key, Function.identity()));
  }

  @ParameterizedTest
  @MethodSource("releases")
  void nodesAreTheSameInTextAndJson(String release) throws IOException {
    List<NodeStatus> nodes = ScontrolOutput.nodes(lines(text(release, "scontrol-nodes.txt")));
    Map<String, NodeStatus> byName = by(nodes, NodeStatus::name);

    assertThat(nodes).hasSize(20).isEqualTo(JsonOutput.nodes(json(release, "rest-nodes.json")));
    assertThat(byName.get("c04").reason())
        .isEqualTo("bad DIMM slot=A3 | ticket #42, State=unknown");
    assertThat(byName.get("c02").partitions()).containsExactly("batch", "debug");
    assertThat(byName.get("g1"))
        .usingRecursiveComparison()
        .ignoringFields("freeMemoryMb")
        .isEqualTo(
            new NodeStatus(
                "g1",
                "127.0.0.1",
                NodeState.parse("MIXED"),
                "",
                List.of("gpu"),
                List.of(),
                4,
                2,
                8000,
                0,
                4,
                3,
                "Linux 7.3.0-fc-v793"));
    assertThat(nodes)
        .filteredOn(node -> node.state().isBad())
        .extracting(NodeStatus::name)
        .containsExactly("big1", "c04", "c05", "c06", "c07", "c08", "c10", "c12", "c14");
    assertThat(
            by(
                    ScontrolOutput.nodes(lines(text(release, "scontrol-nodes-future-d.txt"))),
                    NodeStatus::name)
                .get("g1")
                .allocatedGpus())
        .isEqualTo(3);
  }

  @ParameterizedTest
  @MethodSource("releases")
  void statesAreSpeltAsSinfoSpellsThem(String release) throws IOException {
    List<String> rows = text(release, "sinfo-O.txt").lines().skip(1).toList();
    assertThat(rows)
        .hasSize(22)
        .allSatisfy(
            row -> {
              List<String> cells = Splitter.on('|').splitToList(row);
              NodeState state = NodeState.parse(cells.get(4));
              assertThat(state.sinfoWord()).isEqualTo(cells.get(3));
              assertThat(NodeState.parse(cells.get(3)).isBad()).isEqualTo(state.isBad());
            });
  }

  @ParameterizedTest
  @MethodSource("releases")
  void theQueueIsTheSameInTextAndJson(String release) throws IOException {
    String header = "JOBID|NAME|NODES|NODELIST|PARTITION|STATE|SUBMIT_TIME|START_TIME|USER\n";
    List<QueuedJob> fromText =
        JobTables.queue(lines(header + text(release, "squeue-exporter.txt")));
    List<QueuedJob> fromJson = JsonOutput.queue(json(release, "rest-jobs.json"));

    assertThat(fromJson)
        .hasSize(16)
        .usingRecursiveFieldByFieldElementComparatorIgnoringFields("reason")
        .containsExactlyInAnyOrderElementsOf(fromText);
    assertThat(by(fromText, QueuedJob::id).get("19_[2-20:2%1]").tasks()).isEqualTo(10);
    assertThat(by(fromText, QueuedJob::id).get("14").user()).isEqualTo("alice");
    assertThat(by(fromJson, QueuedJob::id).get("20").reason()).isEqualTo("Resources");
    assertThat(
            by(JobTables.queue(lines(text(release, "squeue-O.txt"))), QueuedJob::id)
                .get("24")
                .reason())
        .isEqualTo("ReqNodeNotAvail, UnavailableNodes:c14");
  }

  @ParameterizedTest
  @MethodSource("releases")
  void jobsComeBackAsTheyWereSubmitted(String release) throws IOException {
    Map<String, JobDetail> jobs =
        by(JsonOutput.jobs(json(release, "rest-jobs.json")), JobDetail::id);

    assertThat(jobs).hasSize(15);
    assertThat(jobs.get("16").request())
        .isEqualTo(
            Sbatch.parse(
                "-J train -A physics -q normal -p gpu -w g1 -N1 -n1 --gres=gpu:a100:3 -c2 --mem=2G -t 2:00:00"));
    assertThat(jobs.get("14").name()).isEqualTo("my job, with a|pipe");
    assertThat(jobs.get("14").request().resources().memory())
        .isEqualTo(Sbatch.parse("--mem=0").resources().memory());
    assertThat(jobs.get("15").request().option("licenses"))
        .hasValueSatisfying(licenses -> assertThat(licenses).startsWith("matlab"));
    assertThat(jobs.get("19").request().option("array")).contains("2-20:2%1");
    assertThat(jobs.get("19_0").nodeList()).isEqualTo("c12");
    assertThat(jobs.get("21").dependency()).isEqualTo("afterok:16(unfulfilled)");
    assertThat(jobs.get("21").request().partitions()).containsExactly("batch", "debug");
    assertThat(jobs.get("22").request().option("hold")).isPresent();
    assertThat(jobs.get("23").request().option("begin").orElseThrow()).startsWith("2026-12-26T");
    assertThat(jobs.get("20").start()).isZero();
    assertThat(jobs.get("17+0").request().notModelled()).isEmpty();
    assertThat(by(JsonOutput.jobs(json(release, "squeue.json")), JobDetail::id).get("19"))
        .isEqualTo(jobs.get("19"));
  }

  @ParameterizedTest
  @MethodSource("releases")
  void endedJobsHaveTheirStatesAndCodes(String release) throws IOException {
    String header =
        "JobID|JobName|NodeList|NNodes|Partition|ExitCode|DerivedExitCode|State|User|Start|Submit|End|Reason\n";
    Map<String, EndedJob> jobs =
        by(JobTables.ended(lines(header + text(release, "sacct-exporter.txt"))), EndedJob::id);

    assertThat(jobs.get("5"))
        .extracting(EndedJob::partition, EndedJob::state, EndedJob::exitCode)
        .containsExactly("batch", "FAILED", "127:0");
    assertThat(jobs.values())
        .extracting(EndedJob::state)
        .containsOnly("COMPLETED", "FAILED", "CANCELLED", "TIMEOUT", "NODE_FAIL");
    List<EndedJob> fromJson = JsonOutput.ended(json(release, "sacct.json"));
    assertThat(fromJson).contains(jobs.get("1"), jobs.get("3"));
    if (!release.equals("22.05")) { // whose JSON gives this job the code 0
      assertThat(fromJson).contains(jobs.get("5"));
    }
  }

  @ParameterizedTest
  @MethodSource("releases")
  void controllersPartitionsReservationsAndSettings(String release) throws IOException {
    assertThat(ScontrolOutput.ping(text(release, "scontrol-ping.txt")))
        .containsExactly(new ControllerStatus("ctl", true))
        .isEqualTo(JsonOutput.ping(json(release, "rest-ping.http")));
    assertThat(ScontrolOutput.ping(text(release, "down-scontrol-ping.txt")))
        .containsExactly(new ControllerStatus("ctl", false));
    assertThat(ScontrolOutput.partitionStates(lines(text(release, "scontrol-partitions.txt"))))
        .isEqualTo(Map.of("batch", "UP", "cloud", "UP", "debug", "UP", "gpu", "UP"))
        .isEqualTo(JsonOutput.partitionStates(json(release, "rest-partitions.json")));
    assertThat(ScontrolOutput.config(lines(text(release, "scontrol-config.txt"))))
        .containsEntry("SLURM_CONF", "/lab/slurm.conf")
        .containsEntry("SLURM_VERSION", JsonOutput.release(json(release, "rest-ping.http")));
    List<ReservationStatus> reservations =
        ScontrolOutput.reservations(lines(text(release, "scontrol-reservations.txt")));
    long start = reservations.get(0).start();
    assertThat(reservations)
        .hasSize(3)
        .startsWith(
            new ReservationStatus(
                "course", start, start + 7200, "c09", "alice,bob", "", "SPEC_NODES"));
    assertThat(ScontrolOutput.statistics(lines(text(release, "sdiag.txt"))).meanCycleMicros())
        .isPositive();
  }

  @Test
  void statisticsAreTheMainSchedulersNotBackfills() throws IOException {
    assertThat(ScontrolOutput.statistics(lines(text("26.05", "sdiag.txt"))))
        .isEqualTo(new SchedulerStatistics(1, 0, 0, 1, 4705, 19_430, 1681))
        .isEqualTo(JsonOutput.statistics(json("26.05", "sdiag.json")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"24.11", "26.05"})
  void aFailureInAReplyOf200IsAFailure(String release) throws IOException {
    assertThat(JsonOutput.ping(json(release, "down-rest-ping.http")))
        .containsExactly(new ControllerStatus("ctl", false));
    assertThatThrownBy(() -> JsonOutput.nodes(json(release, "rest-error-no-such-node.http")))
        .hasMessageStartingWith("Slurm says");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"'shared':'none'", "'shared':['none']", "'submit_line':'sbatch --exclusive a.sh'"})
  void eachReleaseHasItsWayToSayExclusive(String field) throws IOException {
    String reply = "{'jobs':[{'job_id':1,'job_state':'PENDING'," + field + "}]}";
    assertThat(
            JsonOutput.jobs(new ByteArrayInputStream(reply.replace('\'', '"').getBytes(UTF_8)))
                .get(0)
                .request())
        .isEqualTo(Sbatch.parse("--exclusive"));
  }

  @Test
  void aReasonOfSeveralLinesMakesNoNode() throws IOException {
    String output =
        """
        NodeName=n1 CoresPerSocket=1
           State=IDLE+DRAIN ThreadsPerCore=1
           Reason=a|b [root@1798198574]
                  NodeName=zz
                     State=DOWN
        """;
    assertThat(ScontrolOutput.nodes(lines(output)))
        .singleElement()
        .extracting(node -> node.state().toString(), NodeStatus::reason)
        .containsExactly("IDLE+DRAIN", "a|b\nNodeName=zz\n   State=DOWN");
  }

  @Test
  void damagedOutputIsNeverAnEmptyCluster() throws IOException {
    byte[] half = json("26.05", "rest-nodes.json").readNBytes(9000);
    assertThatThrownBy(() -> JsonOutput.nodes(new ByteArrayInputStream(half)))
        .hasMessageContaining("cut off");
    assertThatThrownBy(() -> ScontrolOutput.nodes(lines("Segmentation fault")))
        .hasMessageContaining("does not begin with NodeName=");
    assertThatThrownBy(() -> JobTables.queue(lines(""))).hasMessageContaining("not the header");
    assertThatThrownBy(() -> JobTables.queue(lines("JOBID|USER|STATE\n1|al")))
        .hasMessageContaining("too few columns");
  }
}
