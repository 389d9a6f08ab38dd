package org.slurmtwin.cli.study;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.study.report.StudyReport;
import org.slurmtwin.study.sweep.Sweep;
import org.slurmtwin.study.sweep.SweepResult;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "merge",
    description =
        "Join a sweep's shards into the runs.csv and report.html that one machine writes.",
    footer = {"%nExamples:", "  slurmtwin merge out", "  slurmtwin merge from-a from-b -o out"})
public final class MergeCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();

  @Parameters(arity = "1..*", paramLabel = "DIR", description = "The folders of the shards.")
  private List<Path> folders = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      description = "The result folder. Default: the first DIR.")
  private @Nullable Path output;

  @Override
  public Integer call() throws IOException {
    SweepResult result = Sweep.merge(folders);
    StudyReport.write(result, output != null ? output : folders.get(0));
    spec.commandLine().getOut().println(result);
    return StudyOptions.status(result.samples());
  }
}
