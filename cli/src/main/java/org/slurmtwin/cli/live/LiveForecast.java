package org.slurmtwin.cli.live;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cli.common.WrongUsage;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.live.error.SourceException;
import org.slurmtwin.live.snapshot.Forecast;
import org.slurmtwin.live.snapshot.Snapshot;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "forecast",
    description = "Say when the waiting jobs, or one not yet submitted, would start.",
    footer = {
      "%nExamples:",
      "  slurmtwin live forecast",
      "  slurmtwin live forecast now --sbatch '-N4 -t 2:00:00' --user alice"
    })
final class LiveForecast implements Callable<Integer> {
  static final int USUAL_RUNS = 21;

  @Spec private CommandSpec spec = CommandSpec.create();
  @Mixin private LiveSourceOptions source = new LiveSourceOptions();

  @Parameters(
      arity = "0..1",
      paramLabel = "SNAPSHOT",
      description = "A snapshot's folder. Without it, one is taken now.")
  private @Nullable Path snapshot;

  @Option(
      names = "--conf",
      paramLabel = "FILE",
      description = "The cluster's slurm.conf, for a snapshot through --rest.")
  private @Nullable Path conf;

  @Option(
      names = "--sbatch",
      paramLabel = "OPTIONS",
      description = "Forecast a new job with these options.")
  private @Nullable String sbatch;

  @Option(names = "--user", paramLabel = "NAME", description = "Who would submit it. Default: you.")
  private String user = System.getProperty("user.name", Job.DEFAULT_USER);

  @Option(
      names = "--runs",
      paramLabel = "N",
      description = "Simulations, each with other run times and later jobs. Default: 21.")
  private int runs = USUAL_RUNS;

  @Option(names = "--seed", paramLabel = "N", description = "Default: 1.")
  private long seed = 1;

  @Option(names = "--csv", description = "Print CSV, with times in seconds after the snapshot.")
  private boolean csv;

  @Override
  public Integer call() throws IOException {
    Optional<JobRequest> request =
        WrongUsage.checked(
            spec.commandLine(), () -> Optional.ofNullable(sbatch).map(Sbatch::parse));
    Forecast forecast = snapshot != null ? Forecast.of(snapshot) : ofTheClusterNow();
    List<Forecast.Start> starts =
        WrongUsage.checked(
            spec.commandLine(),
            () ->
                request.isPresent()
                    ? List.of(forecast.newJob(user, request.get(), runs, seed))
                    : forecast.waitingJobs(runs, seed));
    forecast.notes().forEach(LiveCommand.printer(spec.commandLine().getErr(), "note: "));
    spec.commandLine()
        .getOut()
        .print(
            csv
                ? ForecastTable.csv(starts)
                : ForecastTable.text(starts, forecast.time(), forecast.isCalibrated(runs)));
    return 0;
  }

  private Forecast ofTheClusterNow() throws IOException {
    var now = new Snapshot(source.open(spec, 120, false));
    try {
      return Forecast.of(conf == null ? now : now.slurmConf(conf));
    } catch (SourceException e) {
      throw LiveSourceOptions.refusal(e);
    }
  }
}
