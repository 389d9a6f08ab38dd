package org.slurmtwin.cli.live;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cli.common.Version;
import org.slurmtwin.live.exporter.Exporter;
import org.slurmtwin.live.source.ClusterSource;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "exporter",
    description = "Serve the cluster's metrics to Prometheus.",
    footer = {
      "%nExamples:",
      "  slurmtwin live exporter --host 0.0.0.0",
      "  slurmtwin live exporter --simulate examples/live/outage.yaml --speed 10"
    })
final class LiveExporter implements Callable<Integer> {
  /** Where CycleCloud puts azslurm and jetpack. The link in /root/bin is closed to SlurmUser. */
  private static final List<Path> AZURE_FOLDERS =
      Stream.of(
              "/opt/azurehpc/slurm/venv/bin",
              "/root/bin",
              "/opt/cycle/jetpack/bin",
              "/usr/local/bin",
              "/usr/bin")
          .map(Path::of)
          .toList();

  @Spec private CommandSpec spec = CommandSpec.create();
  @Mixin private LiveSourceOptions source = new LiveSourceOptions();
  @Mixin private LiveServerOptions server = new LiveServerOptions();

  @Option(
      names = "--port",
      paramLabel = "N",
      defaultValue = "${env:AZSLURM_EXPORTER_PORT:-9101}",
      description = "Default: AZSLURM_EXPORTER_PORT, or 9101.")
  private int port;

  @Option(
      names = {"-i", "--interval"},
      paramLabel = "DURATION",
      converter = LiveCommand.Span.class,
      description = "Run every collector this often, not at its own period.")
  private @Nullable Duration interval;

  @Option(
      names = "--per-job",
      description = "Add squeue_job_nodes_allocated, a series for each running job.")
  private boolean perJob;

  @Option(names = "--once", description = "Print the metrics and exit.")
  private boolean once;

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (interval != null && interval.isZero()) {
      throw new ParameterException(spec.commandLine(), "the interval must be above 0");
    }
    ClusterSource cluster = source.open(spec, 30, !once);
    try (var exporter = new Exporter(cluster, LiveCommand.warnings(spec))) {
      if (perJob) {
        exporter.perJob();
      }
      if (!cluster.isSimulated()) {
        exporter.azure(source.folders().isEmpty() ? AZURE_FOLDERS : source.folders());
      }
      if (!exporter.collect()) {
        throw LiveSourceOptions.unreachable("no collector has its tool");
      }
      if (once) {
        spec.commandLine().getOut().print(exporter.scrape());
      } else {
        exporter.keepCollecting(Optional.ofNullable(interval));
        server.serve(spec, port, address -> exporter.serve(address, new Version().getVersion()[0]));
      }
    }
    return 0;
  }
}
