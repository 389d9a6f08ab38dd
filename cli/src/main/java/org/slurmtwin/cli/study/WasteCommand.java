package org.slurmtwin.cli.study;

import java.io.IOException;
import java.util.concurrent.Callable;
import org.slurmtwin.cli.common.WrongUsage;
import org.slurmtwin.study.report.StudyReport;
import org.slurmtwin.study.waste.Waste;
import org.slurmtwin.study.waste.WasteStudy;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "waste",
    description =
        "Show what overstated time limits, memory and CPUs cost in waiting, and who could help most.",
    footer = {
      "%nExamples:",
      "  slurmtwin waste scenario.yaml -o out",
      "  slurmtwin waste --conf slurm.conf --jobs sacct.txt --users 10 -o out"
    })
public final class WasteCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();
  @Mixin private StudyOptions options = new StudyOptions();

  @Option(
      names = "--margin",
      paramLabel = "FACTOR",
      description = "Cut each request to the job's use times this. Default: ${DEFAULT-VALUE}.")
  private double margin = WasteStudy.DEFAULT_MARGIN;

  @Option(
      names = "--users",
      paramLabel = "N",
      description =
          "Try this many users one by one, of those who leave most unused. Default: ${DEFAULT-VALUE}.")
  private int users = WasteStudy.DEFAULT_USERS;

  @Mixin private ReportOption report = new ReportOption();

  @Override
  public Integer call() throws IOException {
    report.check();
    CommandLine line = spec.commandLine();
    WasteStudy study =
        WasteStudy.of(options.baseline(line)).seeds(options.seeds(line, WasteStudy.DEFAULT_SEEDS));
    Waste waste =
        WrongUsage.checked(line, () -> study.margin(margin).users(users)).run(options.runner(line));
    report.write(folder -> StudyReport.write(waste, folder));
    line.getOut().println(waste);
    return StudyOptions.status(waste.samples());
  }
}
