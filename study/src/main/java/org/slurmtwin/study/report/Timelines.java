package org.slurmtwin.study.report;

import static org.slurmtwin.study.report.TimeCharts.LONGEST_NAME;
import static org.slurmtwin.study.report.TimeCharts.cut;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.study.internal.Words;

/** A small run's nodes and jobs, a row each. */
@SuppressWarnings("EnumOrdinal") // the page knows a kind of span by its index
final class Timelines {
  private static final int MOST_BOXES = 40_000;

  private final Recording run;
  private final Cluster cluster;
  private final Page page;
  private final List<Object> faults;

  Timelines(Recording run, Cluster cluster, Page page, List<Object> faults) {
    this.run = run;
    this.cluster = cluster;
    this.page = page;
    this.faults = faults;
  }

  void add() {
    List<Recording.Kept> kept = new ArrayList<>(run.allRuns());
    if (!kept.isEmpty()) {
      page.heading("Timelines");
      kept.sort((a, b) -> Long.compare(a.run().submit(), b.run().submit()));
      nodeTimeline(kept);
      jobTimeline(kept);
    }
  }

  /** Draws nothing if it cannot draw all. */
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
    for (Recording.Kept job : kept) {
      if (spans.size() >= MOST_BOXES || rows.isTired() || run.nodes.isCut()) {
        return;
      }
      for (int[] range : rows.ranges(job.run().share().nodes())) {
        spans.add(box(range[0], range[1], job.run().start(), job.end(), 0, names.size()));
      }
      names.add(describe(job.run()));
    }
    if (!spans.isEmpty()) {
      spans("Nodes", rows.names(), kinds, spans, names);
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
}
