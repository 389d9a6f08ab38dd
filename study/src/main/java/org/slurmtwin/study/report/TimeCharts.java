package org.slurmtwin.study.report;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.simulator.tally.Figures;
import org.slurmtwin.study.internal.Json;
import org.slurmtwin.study.internal.Words;

/** The charts of a run whose axis is time. */
@SuppressWarnings("EnumOrdinal") // kinds index the levels
final class TimeCharts {
  static final int LONGEST_NAME = 48;
  private static final int MOST_GPU_TYPES = 4;

  private final Recording run;
  private final Cluster cluster;
  private final Page page;
  final List<Object> faults = new ArrayList<>();

  TimeCharts(Recording run, Cluster cluster, Page page) {
    this.run = run;
    this.cluster = cluster;
    this.page = page;
    for (Recording.Fault fault : run.faults) {
      faults.add(List.of(fault.time(), cut(fault.what(), 2 * LONGEST_NAME)));
    }
  }

  void addLevels() {
    page.heading("CPUs and jobs");
    if (run.faultCount > 0) {
      page.note(
          "Triangles mark "
              + (run.faultCount > faults.size() ? "the first " + faults.size() + " of " : "")
              + Words.count(run.faultCount, "fault")
              + ". Point at one to read it.");
    }
    List<Object> series = new ArrayList<>();
    double[] busy = run.levels.means(Recording.BUSY_CPUS, run.end);
    long cpus = cluster.cpus();
    double[] free = new double[busy.length];
    for (int i = 0; i < busy.length; i++) {
      free[i] = Math.max(0, (double) cpus - busy[i]);
    }
    add(series, "In use", "blue", busy);
    add(series, "Not in use", "faint", free);
    stack(Words.count(cpus, "CPU"), run.levels.width(run.end), series);
    add(series, "Running", "blue", run.levels.means(Recording.RUNNING, run.end));
    add(series, "Waiting", "orange", run.levels.means(Recording.WAITING, run.end));
    stack("Jobs", run.levels.width(run.end), series);
    if (run.nodes.isEmpty()) {
      add(series, "Powered on", "sky", run.levels.means(Recording.POWERED, run.end));
      stack("Nodes that power saving has on", run.levels.width(run.end), series);
    } else {
      for (NodeStates.Kind kind : NodeStates.Kind.values()) {
        add(series, kind.label, kind.colour, run.nodes.levels().means(kind.ordinal(), run.end));
      }
      stack("Nodes by state", run.nodes.levels().width(run.end), series);
    }
  }

  /** Draws the most numerous types among the summary's {@code gpu_types}. */
  void addGpus(Map<String, Object> types) {
    if (types.isEmpty()) {
      return;
    }
    page.heading("GPUs");
    page.note(
        "The colours between blue and grey are GPUs that stood idle while jobs waited for them, by cause."
            + (types.size() > MOST_GPU_TYPES ? " gpus.csv has the other types." : ""));
    List<String> names = new ArrayList<>(types.keySet());
    names.sort((a, b) -> Double.compare(figure(types, b, "gpus"), figure(types, a, "gpus")));
    List<Object> series = new ArrayList<>();
    for (String name : names.subList(0, Math.min(names.size(), MOST_GPU_TYPES))) {
      Levels levels = requireNonNull(run.gpus.byType.get(name));
      for (GpuLevels.State state : GpuLevels.State.values()) {
        add(series, state.label, state.colour, levels.means(state.ordinal(), run.gpus.lastSample));
      }
      stack(
          Words.number(figure(types, name, "gpus"))
              + " × "
              + name
              + ", "
              + Figures.percent(figure(types, name, "utilization"))
              + " in use",
          levels.width(run.gpus.lastSample),
          series);
    }
  }

  private static double figure(Map<String, Object> types, String type, String name) {
    return Json.number(Json.fields(types.get(type)).get(name));
  }

  private static void add(List<Object> series, String name, String colour, double[] values) {
    for (double value : values) {
      if (value > 1e-6) {
        series.add(List.of(name, colour, values));
        return;
      }
    }
  }

  /** Draws the series, if there are any, and empties their list. */
  private void stack(String title, long step, List<Object> series) {
    if (!series.isEmpty()) {
      page.chart(
          "stack",
          title,
          Map.of(
              "step",
              step,
              "end",
              run.end,
              "series",
              List.copyOf(series),
              "faults",
              faults,
              "lastSubmit",
              run.lastSubmit));
      series.clear();
    }
  }

  static String cut(String text, int length) {
    return text.length() <= length
        ? text
        : text.substring(0, text.offsetByCodePoints(length, -1)) + "…";
  }
}
