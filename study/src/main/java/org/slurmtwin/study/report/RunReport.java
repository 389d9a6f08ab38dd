package org.slurmtwin.study.report;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.slurmtwin.simulator.ResultFolder;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.event.SimulationListener;
import org.slurmtwin.simulator.result.Summary;
import org.slurmtwin.simulator.tally.Figures;
import org.slurmtwin.study.internal.Caveats;
import org.slurmtwin.study.internal.Json;
import org.slurmtwin.study.internal.Words;

/**
 * The page of one run.
 *
 * <pre>{@code
 * Summary summary = RunReport.write(ResultFolder.at(out), scenario);
 * }</pre>
 */
public final class RunReport {
  private static final int SMALL_CLUSTER = 1000;
  private static final int SMALL_WORKLOAD = 10_000;
  private static final int RUNS_SHOWN_IF_SMALL = 4000;
  private static final int RUNS_SHOWN_IF_LARGE = 300;
  private static final List<String> TILES =
      List.of(
          "cost",
          "completed",
          "mean_wait_s",
          "p95_wait_s",
          "utilization",
          "gpu_utilization",
          "availability");

  private final Scenario scenario;
  private final Recording recording;

  private RunReport(Scenario scenario) {
    this.scenario = scenario;
    boolean small =
        scenario.cluster().nodes().size() <= SMALL_CLUSTER
            && scenario.workload().size() <= SMALL_WORKLOAD;
    recording = new Recording(small ? RUNS_SHOWN_IF_SMALL : RUNS_SHOWN_IF_LARGE, small);
  }

  /** Begins a page, for a run that is given its {@link #listener}. */
  public static RunReport of(Scenario scenario) {
    return new RunReport(scenario);
  }

  /** Plays the scenario into its result folder, with report.html among the files. */
  public static Summary write(ResultFolder results, Scenario scenario) throws IOException {
    RunReport report = of(scenario);
    return results.listen(report.listener()).withFile(Page.FILE, report::html).write(scenario);
  }

  /** Returns the page, once the run has finished. */
  public String html(Summary summary) {
    Map<String, Object> figures = summary.figures();
    var page = new Page("A simulated run of " + scenario.cluster().name(), answer(summary));
    page.tiles(TILES, figures, String.valueOf(figures.get("currency")));
    var charts = new TimeCharts(recording, scenario.cluster(), page);
    charts.addLevels();
    RunTables.waits(summary, recording, page);
    RunTables.money(figures, page);
    RunTables.history(Json.fields(figures.get("history")), page);
    charts.addTimelines();
    page.caveats(Caveats.assumed(summary), summary.notModelled(), summary.warnings());
    RunTables.allFigures(figures, page);
    return page.html();
  }

  public SimulationListener listener() {
    return recording;
  }

  private List<String> answer(Summary summary) {
    List<String> answer = new ArrayList<>();
    answer.add(
        Words.number((double) summary.completed())
            + " of "
            + Words.count(summary.jobs(), "job")
            + " completed"
            + (recording.runs == 0
                ? "."
                : ", and 95% of those that ran waited at most "
                    + Figures.span((double) summary.p95Wait())
                    + "."));
    List<String> others = new ArrayList<>();
    for (Map.Entry<String, Object> state :
        Json.fields(summary.figures().get("states")).entrySet()) {
      if (!state.getKey().equals("COMPLETED")) {
        others.add(Words.number(Json.number(state.getValue())) + " " + state.getKey());
      }
    }
    String rest = others.isEmpty() ? "" : "The others: " + Words.and(others) + ". ";
    answer.add(
        rest
            + "Jobs used "
            + Words.value("utilization", summary.utilization())
            + " of "
            + Words.count(scenario.cluster().cpus(), "CPU")
            + (summary.gpuUtilization().isEmpty()
                ? ""
                : " and "
                    + Words.value("utilization", summary.gpuUtilization().getAsDouble())
                    + " of "
                    + Words.count(scenario.cluster().gpus(), "GPU"))
            + " over the "
            + Figures.span(Json.number(summary.figures().get("utilization_span_s")))
            + " "
            + summary.figures().get("utilization_span")
            + ".");
    if (summary.lostCpuHours() > 0) {
      double gpuHours = Json.number(summary.figures().get("lost_gpu_hours"));
      answer.add(
          "Preemption and failures destroyed "
              + Words.number(summary.lostCpuHours())
              + " CPU-hours"
              + (gpuHours > 0 ? " and " + Words.number(gpuHours) + " GPU-hours" : "")
              + " of work, which is not counted as use.");
    }
    if (summary.figures().get("cost") instanceof Number cost) {
      answer.add(
          "The bill is "
              + Words.number(cost.doubleValue())
              + " "
              + summary.figures().get("currency")
              + ".");
    }
    return answer;
  }
}
