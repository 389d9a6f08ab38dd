package org.slurmtwin.live.exporter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slurmtwin.live.Fakes;
import org.slurmtwin.live.Server;
import org.slurmtwin.live.source.ClusterSource;

class ExporterTest {
  @TempDir Path folder;
  private final List<String> warnings = new CopyOnWriteArrayList<>();

  @Test
  void servesTheAzureExportersMetricsAndSkipsWhatIsMissing() throws Exception {
    Fakes.program(folder, "jetpack", "echo westus2");
    Fakes.program(
        folder,
        "azslurm",
        """
        case $1 in partitions) printf 'PartitionName=hpc Nodes=c-[1-4]\\nNodename=c-[1-4] CPUs=2\\n';;
        *) echo '[{"nodearray":"hpc","vm_size":"Standard_D2s_v3","available_count":"3","family_available_count":15,
          "regional_available_count":20,"ncpus":2,"ngpus":0,"memgb":"memory::4.00g"}]';; esac""");
    try (var exporter =
            new Exporter(Fakes.recordedCluster(folder), warnings::add)
                .azure(List.of(folder))
                .perJob();
        Server server = exporter.serve(Fakes.ANY_PORT, "slurmtwin")) {
      exporter.collect();
      String calls = Files.readString(folder.resolve("calls"));
      try (InputStream in = Fakes.url(server.address(), "/metrics").toURL().openStream()) {
        assertThat(new String(in.readAllBytes(), UTF_8).lines())
            .contains(
                "sinfo_partition_nodes_state{node_list=\"g[1-2]\",partition=\"gpu\",reason=\"none\",state=\"mixed\"} 2.0",
                "sinfo_partition_nodes_state{node_list=\"c04\",partition=\"batch\",reason=\"bad DIMM slot=A3 | ticket #42, State=unknown\",state=\"drained\"} 1.0",
                "sinfo_partition_nodes_state{node_list=\"c12\",partition=\"batch\",reason=\"firmware\",state=\"pending_reboot\"} 1.0",
                "squeue_partition_jobs_state{partition=\"batch\",state=\"pending\"} 15.0",
                "squeue_partition_jobs_state{partition=\"debug\",state=\"pending\"} 1.0",
                "squeue_job_nodes_allocated{job_id=\"14\",job_name=\"my job, with a|pipe\",nodelist=\"c03\",partition=\"batch\",start_time=\"2026-12-25T08:11:45\",state=\"running\"} 1.0",
                "sdiag_server_thread_count 1.0",
                "sdiag_agent_queue_size 0.0",
                "sdiag_dbd_agent_queue_size 0.0",
                "sdiag_main_mean_depth_cycle 1.0",
                "sdiag_main_cycle_time_us{type=\"max\"} 19430.0",
                "azslurm_partition_info{azure_count=\"15\",memory_gib=\"4.00\",ncpus=\"2\",ngpus=\"0\",nodelist=\"c-[1-4]\",partition=\"hpc\",vm_size=\"Standard_D2s_v3\"} 3.0",
                "jetpack_cluster_info{region=\"westus2\"} 1.0",
                "slurmtwin_partition_gpus{partition=\"gpu\",state=\"allocated\"} 4.0");
      }
      assertThat(folder.resolve("calls")).hasContent(calls);
    }
    assertThat(warnings)
        .containsExactly(
            "the sacct collector is skipped: sacct is not installed, or not on the PATH");
  }

  @Test
  void anOutageKeepsOldValuesAndSaysHowOld() throws Exception {
    ClusterSource source = ClusterSource.simulation(Fakes.OUTAGE, Duration.ofSeconds(10), 0);
    try (var exporter = new Exporter(source, warnings::add)) {
      for (int minute = 0; minute < 32; minute++) {
        exporter.collect();
        source.pause(Duration.ofMinutes(1));
      }
      assertThat(exporter.scrape().lines())
          .contains(
              "slurmtwin_controller_up{host=\"ctl1\",role=\"primary\"} 0.0",
              "slurmtwin_collector_up{collector=\"sinfo\"} 0.0",
              "slurmtwin_collector_errors_total{collector=\"sinfo\"} 2.0",
              "slurmtwin_collector_age_seconds{collector=\"sinfo\"} 180.0",
              "slurmtwin_nodes{health=\"good\"} 8.0",
              "slurmtwin_pending_jobs{partition=\"main\",reason=\"Dependency\"} 1.0",
              // The sweep's tasks, each once, though ten queries returned them.
              "sacct_terminal_jobs_total{exit_code=\"0:0\",partition=\"main\",reason=\"\",state=\"completed\"} 12.0");
    }
    assertThat(warnings).filteredOn(warning -> warning.contains("sinfo")).hasSize(1);
  }

  @Test
  void everySeriesOfEndedJobsIsServedAtZeroFirst() throws Exception {
    ClusterSource source = Fakes.recordedCluster(folder);
    Fakes.program(
        folder,
        "sacct",
        "echo 'JobID|Partition|State|ExitCode|Submit|Start|End'; echo '1|batch|FAILED|77:0|5|5|4000000000'");
    String rare =
        "sacct_terminal_jobs_total{exit_code=\"77:0\",partition=\"batch\",reason=\"\",state=\"failed\"} ";
    try (var exporter = new Exporter(source, warnings::add)) {
      exporter.collect();
      assertThat(exporter.scrape().lines())
          .contains(
              rare + "0.0",
              "sacct_terminal_jobs_total{exit_code=\"1:0\",partition=\"gpu\",reason=\"General failure\",state=\"node_fail\"} 0.0",
              "slurmtwin_job_wait_seconds_count{partition=\"gpu\"} 0");

      exporter.collect();
      exporter.collect();
      assertThat(exporter.scrape().lines()).contains(rare + "1.0");
    }
  }

  @Test
  void theRulesAndTheDashboardNameOnlyMetricsThatExist() throws Exception {
    var served = new StringBuilder();
    ClusterSource simulated = ClusterSource.simulation(Fakes.OUTAGE, Duration.ofSeconds(10), 0);
    for (ClusterSource source : List.of(Fakes.recordedCluster(folder), simulated)) {
      try (var exporter = new Exporter(source, warnings::add)) {
        simulated.pause(Duration.ofMinutes(8));
        exporter.collect();
        served.append(exporter.scrape());
      }
    }
    for (String file : List.of("alerts.yml", "dashboard.json")) {
      assertThat(
              Pattern.compile("\\b(slurmtwin|sinfo|squeue|sacct|sdiag)_\\w+")
                  .matcher(Files.readString(Fakes.OUTAGE.resolveSibling(file)))
                  .results())
          .isNotEmpty()
          .allSatisfy(name -> assertThat(served).containsPattern("(?m)^" + name.group() + "[{ ]"));
    }
  }
}
