package org.slurmtwin.cli.workload;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cli.common.WrongUsage;
import org.slurmtwin.simulator.Times;
import org.slurmtwin.simulator.workload.Workload;
import org.slurmtwin.simulator.workload.WorkloadModel;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "generate",
    description = "Generate jobs with a daily cycle and bursts, or jobs like those of a trace.",
    footer = {
      "",
      "Example:",
      "  slurmtwin workload generate --like sacct.txt --span 30d --seed 2 -o jobs.csv"
    })
final class WorkloadGenerator implements Callable<Integer> {
  @SuppressWarnings("NullAway.Init")
  @Spec
  private CommandSpec spec;

  @Option(names = "--like", paramLabel = "FILE", description = "The trace to fit.")
  private @Nullable Path like;

  @Option(
      names = "--span",
      paramLabel = "DURATION",
      description = "How long jobs keep coming. Default: 7d.")
  private String span = "7d";

  @Option(
      names = "--jobs-per-day",
      paramLabel = "N",
      description = "Default: the trace's, or 1000.")
  private @Nullable Double jobsPerDay;

  @Option(
      names = "--burst",
      paramLabel = "N",
      description = "Mean jobs in a burst. Default: the trace's, or 3.")
  private @Nullable Double burst;

  @Option(names = "--max-cpus", paramLabel = "N", description = "Of one job. Default: 64.")
  private int maxCpus = 64;

  @Option(names = "--median-runtime", paramLabel = "DURATION", description = "Default: 20m.")
  private String medianRuntime = "20m";

  @Option(
      names = "--runtime-spread",
      paramLabel = "SIGMA",
      description = "Of the run time's logarithm. Default: 1.5.")
  private double spread = 1.5;

  @Option(names = "--users", paramLabel = "N", description = "Default: 20.")
  private int users = 20;

  @Option(names = "--seed", paramLabel = "N", description = "The random seed. Default: 1.")
  private long seed = 1;

  @Mixin private final WorkloadOptions input = new WorkloadOptions();
  @Mixin private final WorkloadOutput output = new WorkloadOutput();

  @Override
  public Integer call() throws IOException {
    output.write(WrongUsage.checked(spec.commandLine(), this::generate), spec.commandLine());
    return 0;
  }

  private Workload generate() {
    WorkloadModel model;
    if (like == null) {
      refuse(
          "is about the trace to fit; add --like FILE",
          "--columns",
          "--time-zone",
          "--skip-bad-rows",
          "--rules");
      model =
          WorkloadModel.typical(maxCpus, Times.duration(medianRuntime).toSeconds(), spread, users);
    } else {
      refuse(
          "has no effect with --like; leave one out",
          "--max-cpus",
          "--median-runtime",
          "--runtime-spread",
          "--users");
      Workload trace = input.read(like);
      WorkloadOutput.printNotes(trace, spec.commandLine().getErr());
      model = WorkloadModel.fit(trace);
    }
    return model
        .withJobsPerDay(jobsPerDay == null ? model.jobsPerDay() : jobsPerDay)
        .withMeanBurst(burst == null ? model.meanBurst() : burst)
        .generate(Times.duration(span).toSeconds(), seed);
  }

  private void refuse(String why, String... options) {
    Stream.of(options)
        .forEach(
            option ->
                checkArgument(
                    !spec.commandLine().getParseResult().hasMatchedOption(option),
                    "%s %s",
                    option,
                    why));
  }
}
