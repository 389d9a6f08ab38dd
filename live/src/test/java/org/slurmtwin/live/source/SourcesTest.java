package org.slurmtwin.live.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slurmtwin.commands.status.ControllerStatus;
import org.slurmtwin.commands.status.NodeStatus;
import org.slurmtwin.commands.status.QueuedJob;
import org.slurmtwin.live.Fakes;
import org.slurmtwin.live.error.SourceException;
import org.slurmtwin.live.source.internal.Programs;

class SourcesTest {
  @TempDir Path folder;

  private ClusterSource commands(Duration timeout) {
    return ClusterSource.commands(List.of(folder), timeout);
  }

  @Test
  void aHungCommandIsReportedAndEnded() throws Exception {
    Fakes.program(folder, "scontrol", "exec sleep 3141");

    assertThatThrownBy(commands(Duration.ofMillis(300))::nodes)
        .hasMessage("scontrol gave no answer within 0.3 s");
    for (ProcessHandle child :
        ProcessHandle.current()
            .children()
            .filter(one -> one.info().commandLine().orElse("").contains("3141"))
            .toList()) {
      assertThat(child.onExit().get(20, TimeUnit.SECONDS).isAlive()).isFalse();
    }
  }

  @Test
  void aFailingCommandGivesItsOwnWordsAndAMissingOneSaysSo() throws IOException {
    Fakes.program(folder, "squeue", "echo 'Unable to contact slurm controller' >&2; exit 1");
    Fakes.program(folder, "sacct", "echo 'Slurm accounting storage is disabled' >&2; exit 1");
    ClusterSource source = commands(Duration.ofSeconds(20));

    assertThatThrownBy(source.details()::jobs)
        .hasMessage("squeue exited with 1: Unable to contact slurm controller");
    assertThatThrownBy(source::nodes).matches(e -> ((SourceException) e).isMissing());
    assertThatThrownBy(() -> source.details().endedSince(Instant.EPOCH))
        .matches(e -> ((SourceException) e).isMissing());
  }

  @Test
  void onlyThisClustersJobsAreAskedFor() throws IOException {
    for (String name : List.of("squeue", "sacct")) {
      Fakes.program(folder, name, "echo \"$*\" >&2; exit 1");
    }
    ClusterSource source = commands(Duration.ofSeconds(20));

    assertThatThrownBy(source::queue).hasMessageContaining("--local");
    assertThatThrownBy(source.details()::jobs).hasMessageContaining("--local");
    assertThatThrownBy(() -> source.details().endedSince(Instant.EPOCH))
        .hasMessageContaining("--local");
  }

  @Test
  void aUsersChoiceOfClusterAndFormatsIsNotPassedOn() {
    var environment =
        new HashMap<>(Map.of("SLURM_CLUSTERS", "other", "SQUEUE_STATES", "R", "SLURM_CONF", "/c"));

    Programs.prepare(environment);

    assertThat(environment)
        .containsKey("SLURM_CONF")
        .doesNotContainKeys("SLURM_CLUSTERS", "SQUEUE_STATES");
  }

  @Test
  void slurmrestdIsAskedInItsOwnVersionWithTheCurrentToken() throws IOException {
    Path token = Files.writeString(folder.resolve("token"), "SLURM_JWT=good.token\r\n");
    HttpServer server =
        Fakes.server(
            exchange -> {
              String path = exchange.getRequestURI().getPath();
              boolean good =
                  "good.token".equals(exchange.getRequestHeaders().getFirst("X-SLURM-USER-TOKEN"));
              if (!path.startsWith("/slurm/v0.0.42/")) {
                Fakes.reply(exchange, 404, "Unable find requested URL.");
              } else if (path.endsWith("ping")) {
                Fakes.reply(
                    exchange,
                    200,
                    "{\"pings\":[{\"hostname\":\"ctl\",\"responding\":" + good + "}]}");
              } else {
                Fakes.reply(
                    exchange,
                    good ? 200 : 511,
                    Files.readString(Fakes.recorded("output/24.11/rest-nodes.json")));
              }
            });
    try {
      ClusterSource source =
          ClusterSource.rest(Fakes.url(server.getAddress(), "/"), token, Duration.ofSeconds(20));
      assertThat(source.nodes()).hasSize(20);

      Files.writeString(token, "expired.token");
      assertThatThrownBy(source::controllers)
          .hasMessageContaining("refused the token")
          .hasMessageNotContaining("expired.token");
    } finally {
      server.stop(0);
    }
  }

  @Test
  void aSimulationAnswersAsItsControllerWould() throws Exception {
    ClusterSource source = ClusterSource.simulation(Fakes.OUTAGE, Duration.ofSeconds(70), 0);
    assertThat(source.queue().stream().mapToInt(QueuedJob::tasks).sum()).isEqualTo(15);
    assertThat(
            source.nodes().stream()
                .filter(node -> node.name().startsWith("rack"))
                .mapToLong(NodeStatus::allocatedCpus)
                .sum())
        .isEqualTo(256);

    source.pause(Duration.ofMinutes(30));
    assertThat(source.controllers())
        .containsExactly(new ControllerStatus("ctl1", false), new ControllerStatus("ctl2", true));
    assertThatThrownBy(source::nodes).hasMessage("Slurm backup controller in standby mode");
  }

  @Test
  void aSimulationShowsReasonsReservationsAndAStandbysCrash(@TempDir Path dir) throws Exception {
    Files.copy(Fakes.OUTAGE.resolveSibling("slurm.conf"), dir.resolve("slurm.conf"));
    Files.copy(Fakes.OUTAGE.resolveSibling("jobs.csv"), dir.resolve("jobs.csv"));
    Path scenario =
        Files.writeString(
            dir.resolve("scenario.yaml"),
            """
        conf: slurm.conf
        jobs: jobs.csv
        events:
          - {at: 5, do: "scontrol update NodeName=rack2-4 State=DRAIN Reason=fan"}
          - {at: 5, do: "scontrol create reservation ReservationName=m StartTime=now+9000 Duration=60 Nodes=rack1-1 Users=bob Flags=maint"}
          - {at: 6, do: "crash ctl2"}
        """);
    ClusterSource source = ClusterSource.simulation(scenario, Duration.ofSeconds(10), 0);

    assertThat(source.nodes())
        .filteredOn(node -> node.reason().equals("fan"))
        .extracting(NodeStatus::name)
        .containsExactly("rack2-4");
    assertThat(source.details().reservations())
        .extracting(it -> it.nodes() + " " + it.flags())
        .containsExactly("rack1-1 MAINT");
    assertThat(source.controllers())
        .containsExactly(new ControllerStatus("ctl1", true), new ControllerStatus("ctl2", false));
  }
}
