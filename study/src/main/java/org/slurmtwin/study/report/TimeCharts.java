package org.slurmtwin.study.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.study.internal.Words;

/** The charts of a run whose axis is time. */
@SuppressWarnings("EnumOrdinal") // the page knows a kind of span by its index
final class TimeCharts {
  private static final int LONGEST_NAME = 48;
  private static final int MOST_BOXES = 20_000;

  private final Recording run;
  private final Cluster cluster;
  private final Page page;
  private final List<Object> faults = new ArrayList<>();

  TimeCharts(Recording run, Cluster cluster, Page page) {
    this.run = run;
    this.cluster = cluster;
    this.page = page;
    for (Recording.Fault fault : run.faults) {
      faults.add(List.of(fault.time(), cut(fault.what(), 2 * LONGEST_NAME)));
    }
  }

  void addLevels() {
    page.heading("Over time");
    if (run.faultCount > 0) {
      page.note(
          "Triangles mark "
              + (run.faultCount > faults.size() ? "the first " + faults.size() + " of " : "")
              + Words.count(run.faultCount, "fault")
              + ". Point at one to read it.");
    }
    List<Object> series = new ArrayList<>();
    add(series, "Running", "blue", run.levels.means(Recording.RUNNING, run.end));
    add(series, "Waiting", "orange", run.levels.means(Recording.WAITING, run.end));
    stack("Jobs", run.levels, series);
    if (!run.nodes.isEmpty()) {
      for (NodeStates.Kind kind : NodeStates.Kind.values()) {
        add(series, kind.label, kind.colour, run.nodes.levels().means(kind.ordinal(), run.end));
      }
      stack("Nodes by state", run.nodes.levels(), series);
      return;
    }
    add(series, "CPUs in jobs", "blue", run.levels.means(Recording.BUSY_CPUS, run.end));
    stack("CPUs in jobs, of " + Words.number((double) cluster.cpus()), run.levels, series);
    add(series, "Powered on", "sky", run.levels.means(Recording.POWERED, run.end));
    stack("Nodes that power saving has on", run.levels, series);
    page.note("Nodes by state are shown for a small run, or with --node-states.");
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
  private void stack(String title, Levels levels, List<Object> series) {
    if (!series.isEmpty()) {
      page.chart(
          "stack",
          title,
          Map.of(
              "step",
              levels.width(run.end),
              "end",
              run.end,
              "series",
              List.copyOf(series),
              "faults",
              faults));
      series.clear();
    }
  }

  void addTimelines() {
    List<Recording.Kept> kept = new ArrayList<>(run.largest);
    if (kept.isEmpty()) {
      return;
    }
    page.heading("Timelines");
    if (kept.size() < run.runs) {
      page.note(
          "Of "
              + Words.count(run.runs, "run")
              + " of jobs, these show only the "
              + Words.number(kept.size())
              + " that took the most CPU time.");
    }
    kept.sort(Collections.reverseOrder());
    nodeTimeline(kept);
    kept.sort((a, b) -> Long.compare(a.run().submit(), b.run().submit()));
    jobTimeline(kept);
  }

  private void nodeTimeline(List<Recording.Kept> kept) {
    var rows = new NodeRows(cluster);
    List<Object> spans = new ArrayList<>();
    List<Object> kinds = new ArrayList<>();
    for (NodeStates.Kind kind : NodeStates.Kind.values()) {
      kinds.add(List.of(kind.label, kind.colour));
    }
    for (NodeStates.Span span : run.nodes.spans()) {
      spans.add(box(rows.of(span.node()), 1, span.from(), span.to(), span.kind().ordinal(), -1));
    }
    List<String> names = new ArrayList<>();
    int most = spans.size() + MOST_BOXES;
    for (Recording.Kept job : kept) {
      if (spans.size() >= most || rows.isTired()) {
        break;
      }
      for (int[] range : rows.ranges(job.run().share().nodes())) {
        spans.add(box(range[0], range[1], job.run().start(), job.end(), 0, names.size()));
      }
      names.add(describe(job.run()));
    }
    if (!spans.isEmpty()) {
      String title =
          "Nodes"
              + (names.size() < kept.size() ? ", with the " + names.size() + " largest jobs" : "")
              + (run.nodes.isCut() ? "; later changes of state are left out" : "");
      spans(title, rows.names(), kinds, spans, names);
    }
  }

  private void jobTimeline(List<Recording.Kept> kept) {
    List<String> rows = new ArrayList<>();
    List<Object> spans = new ArrayList<>();
    for (Recording.Kept job : kept) {
      JobRun one = job.run();
      int kind = one.state() == JobState.COMPLETED || !one.state().hasEnded() ? 1 : 2;
      spans.add(box(rows.size(), 1, Recording.waitsFrom(one, one.start()), one.start(), 0, -1));
      spans.add(box(rows.size(), 1, one.start(), job.end(), kind, -1));
      rows.add(cut(one.name(), LONGEST_NAME));
    }
    List<Object> kinds =
        List.of(
            List.of("Waiting", "orange"),
            List.of("Running", "blue"),
            List.of("Ran, but did not complete", "red"));
    spans("Jobs, in order of submission", rows, kinds, spans, List.of());
  }

  private void spans(
      String title, List<String> rows, List<Object> kinds, List<Object> spans, List<String> names) {
    page.chart(
        "spans",
        title,
        Map.of(
            "end", run.end, "rows", rows, "kinds", kinds, "spans", spans, "names", names, "faults",
            faults));
  }

  private static double[] box(int row, int rows, long from, long to, int kind, int name) {
    return new double[] {
      row, rows, (double) Math.max(0, from), (double) Math.max(0, to), kind, name
    };
  }

  private static String describe(JobRun run) {
    return cut(run.name(), LONGEST_NAME)
        + " of "
        + cut(run.job().user(), LONGEST_NAME / 2)
        + ", "
        + Words.count(run.share().cpus(), "CPU");
  }

  private static String cut(String text, int length) {
    return text.length() <= length
        ? text
        : text.substring(0, text.offsetByCodePoints(length, -1)) + "…";
  }
}
