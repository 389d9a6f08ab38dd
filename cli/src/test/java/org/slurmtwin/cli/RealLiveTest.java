package org.slurmtwin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.slurmtwin.live.snapshot.Forecast;

/**
 * Watches real Slurm, through its commands and through slurmrestd, while watch-cluster.py breaks
 * it.
 */
class RealLiveTest {
  private static final Path PROMETHEUS = Path.of("/usr/bin/prometheus");
  private static final int SLACK_SECONDS = 15;

  @TempDir Path lab;

  @ParameterizedTest
  @MethodSource(RealSlurm.RELEASES)
  void seesWhatHappensToACluster(RealSlurm slurm) throws Exception {
    assertThat(PROMETHEUS).as("Debian's package prometheus").exists();
    watch(slurm);
    JsonNode seen = new ObjectMapper().readTree(lab.resolve("seen.json").toFile());

    for (String source : List.of("commands", "rest")) {
      assertThat(seen.get(source).toString())
          .containsSubsequence(
              "1 node drained (fan | \\\"two\\\" &lt;!channel&gt;): n4",
              "controller ctl is down",
              "controller ctl2 has taken over from ctl");
      checkMetrics(lab.resolve(source + ".prom"));
      checkForecast(lab.resolve("snapshot-" + source), seen.get("starts"));
    }

    assertThat(seen.get("query").asText()).contains("SlurmNodesBad");
    assertThat(
            promtool(
                lab.resolve("alerts.yml"), "check", "rules", lab.resolve("alerts.yml").toString()))
        .contains("SUCCESS");
    Map.of(
            "health",
            "200",
            "active",
            "200",
            "standby",
            "200",
            "no database",
            "400",
            "controller without database",
            "200",
            "no controller",
            "400",
            "backup active",
            "200",
            "primary active",
            "503")
        .forEach(
            (moment, status) ->
                assertThat(seen.get(moment).asText()).as(moment).startsWith(status));
    assertThat(Files.readString(lab.resolve("snapshot-commands/accounts.sh")))
        .contains("physics", "GrpTres=cpu=64");
    assertThat(lab.resolve("snapshot-commands/logs/slurmctld/ctld.log")).isNotEmptyFile();
  }

  private void checkMetrics(Path metrics) throws Exception {
    assertThat(Files.readString(metrics))
        .contains(
            "reason=\"fan | \\\"two\\\"\\n<!channel>\",state=\"drained\"} 1.0",
            "sacct_terminal_jobs_total{",
            "sdiag_main_cycle_time_us{",
            "reason=\"JobHeldUser\"} 1.0")
        .doesNotContainPattern("collector_up.* 0.0");
    // It also lints, and two of the Azure exporter's names break its conventions.
    assertThat(
            promtool(metrics, "check", "metrics").lines().map(line -> line.replaceFirst(" .*", "")))
        .containsOnly("sdiag_main_cycle_time_us", "sdiag_server_thread_count");
  }

  /** A job behind those that use nearly all of their limits starts at the late end of its range. */
  private static void checkForecast(Path snapshot, JsonNode starts) throws IOException {
    Forecast forecast = Forecast.of(snapshot);
    List<Forecast.Start> foretold = forecast.waitingJobs(21, 1);
    // On a slow machine, the first may have started before the snapshot.
    assertThat(foretold)
        .hasSizeBetween(3, 4)
        .last()
        .extracting(Forecast.Start::reason)
        .isEqualTo("JobHeldUser");
    assertThat(foretold.subList(0, foretold.size() - 1))
        .allSatisfy(
            job -> {
              long real =
                  Duration.between(
                          forecast.time(), Instant.parse(starts.get(job.job()).asText() + "Z"))
                      .toSeconds();
              long latest = job.latest().orElseThrow();
              boolean behindShortJobs = job.equals(foretold.get(foretold.size() - 2));
              long least = behindShortJobs ? job.earliest().orElseThrow() : latest - SLACK_SECONDS;
              assertThat(real).isBetween(least, latest + SLACK_SECONDS);
            });
  }

  private static String promtool(Path input, String... arguments) throws IOException {
    Process process =
        new ProcessBuilder(Lists.asList("promtool", arguments))
            .redirectInput(input.toFile())
            .redirectErrorStream(true)
            .start();
    return new String(process.getInputStream().readAllBytes(), UTF_8);
  }

  private void watch(RealSlurm slurm) throws IOException, InterruptedException {
    for (Path file :
        List.of(
            PROMETHEUS,
            Cli.ROOT.resolve("tools/lab/with-accounting"),
            Cli.ROOT.resolve("examples/live/alerts.yml"))) {
      Files.copy(file, lab.resolve(file.getFileName()), StandardCopyOption.COPY_ATTRIBUTES);
    }
    Files.setPosixFilePermissions(
        lab, PosixFilePermissions.fromString("rwxr-xr-x")); // for slurmrestd's user
    slurm.runScript(lab, "watch-cluster.py");
  }
}
