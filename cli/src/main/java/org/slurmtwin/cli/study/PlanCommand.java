package org.slurmtwin.cli.study;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.study.Axis;
import org.slurmtwin.study.plan.Goal;
import org.slurmtwin.study.plan.PlanResult;
import org.slurmtwin.study.plan.Planner;
import org.slurmtwin.study.report.StudyReport;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "plan",
    description = "Search for the cheapest variant that meets some goals. Exits 1 if none does.",
    footer = {
      "%nExamples:",
      "  slurmtwin plan scenario.yaml --vary nodes.gpu=1..64 --minimize cost --require 'p95_wait[gpu]<=15m'",
      "  slurmtwin plan scenario.yaml --vary SuspendTime=30..1800:30 --minimize p95_wait --require 'cost<=0.8*baseline'"
    })
public final class PlanCommand implements Callable<Integer> {
  private static final int USUAL_SEEDS = 4;

  @Spec private CommandSpec spec = CommandSpec.create();
  @Mixin private StudyOptions options = new StudyOptions();

  @Option(
      names = "--vary",
      required = true,
      paramLabel = "NAME=VALUES",
      description = SweepCommand.VARY)
  private List<String> axes = new ArrayList<>();

  @Option(
      names = "--minimize",
      paramLabel = "FIGURE",
      description = "A figure of runs.csv. Default: ${DEFAULT-VALUE}.")
  private String objective = "cost";

  @Option(
      names = "--require",
      paramLabel = "GOAL",
      description =
          "Such as 'p95_wait<=15m', 'p95_wait[gpu]<=baseline' or 'cost<=0.8*baseline'. May be repeated.")
  private List<String> goals = new ArrayList<>();

  @Option(
      names = "--budget",
      paramLabel = "N",
      description = "The most variants to try. Default: under a fifth of them, from 16 to 200.")
  private @Nullable Integer budget;

  @Mixin private ReportOption report = new ReportOption();

  @Override
  public Integer call() throws IOException {
    report.check();
    CommandLine line = spec.commandLine();
    List<Axis> varied = StudyOptions.parseAll(axes, Axis::parse);
    List<Goal> required = StudyOptions.parseAll(goals, Goal::parse);
    Planner planner =
        Planner.of(options.baseline(line), varied, objective)
            .seeds(options.seeds(line, USUAL_SEEDS));
    for (Goal goal : required) {
      planner = planner.require(goal);
    }
    if (budget != null) {
      planner =
          planner.budget(StudyOptions.within(line, "--budget", budget, Planner.MOST_VARIANTS));
    }
    PlanResult plan = planner.run(options.runner(line));
    report.write(folder -> StudyReport.write(plan, folder));
    line.getOut().println(plan);
    return plan.best().isPresent() ? 0 : 1;
  }
}
