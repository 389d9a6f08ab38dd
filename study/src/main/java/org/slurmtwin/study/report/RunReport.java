package org.slurmtwin.study.report;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Cluster;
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

  private final Scenario scenario;
  private final Recording recording;

  private RunReport(Scenario scenario) {
    this.scenario = scenario;
    boolean small =
        scenario.cluster().nodes().size() <= SMALL_CLUSTER
            && scenario.workload().size() <= SMALL_WORKLOAD;
    recording = new Recording(small);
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
    Cluster cluster = scenario.cluster();
    var groups = new GroupTables(summary);
    var page =
        new Page("A simulated run of " + cluster.name(), RunAnswer.of(summary, cluster, groups));
    page.tiles(tiles(summary));
    page.note(
        "In use means held by jobs, over the "
            + Figures.span(Json.number(figures.get("utilization_span_s")))
            + " "
            + figures.get("utilization_span")
            + ".");
    RunTables.money(figures, page);
    var charts = new TimeCharts(recording, cluster, page);
    boolean gpusFirst = RunAnswer.isMostlyGpuWork(summary);
    if (!gpusFirst) {
      charts.addLevels();
    }
    charts.addGpus(Json.fields(figures.get("gpu_types")));
    RunTables.gpuWaits(figures, page);
    if (gpusFirst) {
      charts.addLevels();
    }
    RunTables.waits(groups, recording, page);
    RunTables.history(Json.fields(figures.get("history")), page);
    new Timelines(recording, cluster, page, charts.faults).add();
    page.caveats(Caveats.assumed(summary), summary.notModelled(), summary.warnings());
    RunTables.allFigures(figures, page);
    return page.html();
  }

  public SimulationListener listener() {
    return recording;
  }

  private static Map<String, String> tiles(Summary summary) {
    Map<String, Object> figures = summary.figures();
    Map<String, String> tiles = new LinkedHashMap<>();
    if (figures.get("cost") instanceof Number cost) {
      tiles.put("Cost, " + figures.get("currency"), Words.money(cost.doubleValue()));
    }
    tiles.put("Mean wait", Figures.span(summary.meanWait()));
    tiles.put("p95 wait", Figures.span((double) summary.p95Wait()));
    addShare("GPUs in use", figures.get("gpu_utilization"), tiles);
    addShare("CPUs in use", figures.get("utilization"), tiles);
    addShare("Memory in use", figures.get("memory_utilization"), tiles);
    if (figures.get("availability") instanceof Number share) {
      tiles.put("Availability", Words.value("availability", share.doubleValue()));
    }
    return tiles;
  }

  private static void addShare(String name, @Nullable Object figure, Map<String, String> tiles) {
    if (figure instanceof Number share) {
      tiles.put(name, Figures.percent(share.doubleValue()));
    }
  }
}
