package org.slurmtwin.live.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmtwin.live.Fakes;
import org.slurmtwin.live.exporter.Exporter;
import org.slurmtwin.live.monitor.Monitor;
import org.slurmtwin.live.snapshot.Forecast;
import org.slurmtwin.live.snapshot.Snapshot;
import org.slurmtwin.live.source.internal.Programs;

class PrivateDataTest {
  private static final Duration TIMEOUT = Duration.ofSeconds(20);

  @TempDir Path folder;

  /** The recorded cluster with that setting. Only olga is an operator. */
  private ClusterSource as(String user, String setting) throws IOException {
    Fakes.recordedCluster(folder);
    Fakes.program(
        folder,
        "scontrol",
        """
        cd '%s'; case "$*" in
        *config) printf 'PrivateData             = %s\\nSlurmUser               = slurm(990)\\nSLURM_VERSION           = 26.05.5\\n';;
        *users=olga) echo 'UserName=olga(2000) DefAccount=physics DefWckey=(null) AdminLevel=Operator';;
        *users=*) echo 'UserName=ann(2001) DefAccount=physics DefWckey=(null) AdminLevel=None';;
        ping) cat scontrol-ping.txt;; *) for last; do :; done; cat scontrol-$last.txt;; esac"""
            .formatted(Fakes.recorded("output/26.05"), setting));
    return new CommandSource(new Programs(List.of(folder), TIMEOUT), user);
  }

  private Snapshot snapshot(ClusterSource source) throws IOException {
    return new Snapshot(source)
        .slurmConf(
            Files.writeString(
                folder.resolve("slurm.conf"),
                "ClusterName=lab\nSlurmctldHost=c\nNodeName=c[01-14] CPUs=4\nPartitionName=batch Nodes=ALL\n"));
  }

  private static String scrape(ClusterSource source, List<String> warnings) throws Exception {
    try (var exporter =
        new Exporter(source, Collections.synchronizedList(warnings)::add).perJob()) {
      exporter.collect();
      return exporter.scrape();
    }
  }

  @Test
  void anOrdinaryUserGetsNoForecastAndNoSeriesOfJobs() throws Exception {
    ClusterSource source = as("ann", "accounts,jobs");
    List<String> warnings = new ArrayList<>();

    assertThatThrownBy(() -> Forecast.of(snapshot(source)))
        .hasMessageContainingAll("PrivateData", "ann", "operator");
    assertThat(scrape(source, warnings))
        .contains("slurmtwin_collector_up{collector=\"squeue\"} 0.0", "sinfo_partition_nodes_state")
        .doesNotContain("squeue_", "slurmtwin_pending");
    assertThat(warnings).filteredOn(warning -> warning.contains("PrivateData")).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({"ann, 1", "olga, 0"})
  void theMonitorSaysOnceThatItCountsOnlyOneUsersJobs(String user, int times) throws Exception {
    List<String> messages = new ArrayList<>();
    new Monitor(as(user, "jobs"), folder).interval(Duration.ofMillis(1)).tell(messages::add).run(2);

    assertThat(messages).filteredOn(message -> message.contains("PrivateData")).hasSize(times);
  }

  @ParameterizedTest
  @CsvSource({"root, jobs", "slurm, jobs", "olga, jobs", "ann, none", "ann, 'cloud,usage'"})
  void whoeverSeesTheWholeQueueGetsItsSeries(String user, String setting) throws Exception {
    assertThat(scrape(as(user, setting), new ArrayList<>()))
        .contains("squeue_partition_jobs_state{partition=\"batch\",state=\"pending\"} 15.0");
  }

  @Test
  void whatElseIsHiddenIsNamed() throws IOException {
    assertThat(snapshot(as("ann", "reservations,usage")).write(folder.resolve("out")).notes())
        .anyMatch(note -> note.contains("PrivateData") && note.endsWith("reservations, usage"));
  }

  @Test
  void slurmdbdsOwnSettingStopsTheCountOfEndedJobs() throws Exception {
    ClusterSource source = as("ann", "none");
    Fakes.program(folder, "sacct", "echo 'JobID|Partition|State|ExitCode|Submit|Start|End'");
    Fakes.program(
        folder,
        "sacctmgr",
        "printf 'PrivateData            = none\\nPrivateData            = jobs\\n'");

    assertThat(scrape(source, new ArrayList<>()))
        .contains("slurmtwin_collector_up{collector=\"sacct\"} 0.0")
        .doesNotContain("sacct_terminal");
  }

  @Test
  void throughSlurmrestdBusyNodesWithNoJobsGiveItAway() throws IOException {
    HttpServer server =
        Fakes.server(
            exchange -> {
              String path = exchange.getRequestURI().getPath();
              Fakes.reply(
                  exchange,
                  200,
                  path.endsWith("jobs")
                      ? "{\"jobs\":[]}"
                      : path.endsWith("nodes")
                          ? Files.readString(Fakes.recorded("output/24.11/rest-nodes.json"))
                          : "{\"pings\":[{\"hostname\":\"ctl\",\"responding\":true}]}");
            });
    try {
      ClusterSource source =
          ClusterSource.rest(
              Fakes.url(server.getAddress(), "/"),
              Files.writeString(folder.resolve("token"), "a.b"),
              TIMEOUT);

      assertThatThrownBy(() -> Forecast.of(snapshot(source))).hasMessageContaining("PrivateData");
    } finally {
      server.stop(0);
    }
  }
}
