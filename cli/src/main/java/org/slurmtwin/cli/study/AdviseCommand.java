package org.slurmtwin.cli.study;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cli.common.WrongUsage;
import org.slurmtwin.simulator.Times;
import org.slurmtwin.study.Baseline;
import org.slurmtwin.study.advise.Advice;
import org.slurmtwin.study.advise.Advisor;
import org.slurmtwin.study.report.AdviceReport;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "advise",
    description = "Find the settings that are worth changing, from a cluster and its history.",
    footer = {
      "%nExamples:",
      "  slurmtwin advise scenario.yaml -o out",
      "  slurmtwin advise --conf slurm.conf --jobs sacct.txt --budget 30m -o out"
    })
public final class AdviseCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();
  @Mixin private StudyOptions options = new StudyOptions();

  @Option(
      names = "--budget",
      paramLabel = "DURATION",
      description =
          "The most time to take once the files are read, such as 90s or 1h. Default: 8m.")
  private @Nullable String budget;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      description = "Write advice.json and report.html there.")
  private @Nullable Path output;

  @Override
  public Integer call() throws IOException {
    if (output != null) {
      AdviceReport.checkFolder(output);
    }
    CommandLine line = spec.commandLine();
    Duration most =
        WrongUsage.checked(
            line,
            "--budget",
            () -> Optional.ofNullable(budget).map(Times::duration).orElse(Advisor.DEFAULT_BUDGET));
    Baseline baseline = options.baseline(line);
    int seeds = options.seeds(line, Advisor.usualSeeds(baseline));
    Advisor advisor = Advisor.of(baseline);
    Advice advice =
        WrongUsage.checked(line, () -> advisor.budget(most).seeds(seeds)).run(options.runner(line));
    if (output != null) {
      AdviceReport.write(advice, output);
    }
    line.getOut().println(advice);
    return 0;
  }
}
