package org.slurmtwin.study.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.slurmtwin.simulator.event.WaitCause;
import org.slurmtwin.simulator.tally.CauseWords;
import org.slurmtwin.simulator.tally.Figures;
import org.slurmtwin.study.internal.Grid;
import org.slurmtwin.study.internal.Json;
import org.slurmtwin.study.internal.Words;

/** The tables of a run's page. */
final class RunTables {
  private static final double LEAST_SHARE = 0.005;

  /** A part of a whole, with any cells that stand before its share. */
  private record Part(String name, double share, List<String> amounts) implements Comparable<Part> {
    @Override
    public int compareTo(Part other) {
      return Double.compare(other.share, share);
    }
  }

  private RunTables() {}

  static void waits(GroupTables groups, Recording run, Page page) {
    if (run.waited == 0) {
      return;
    }
    page.heading("Who waited");
    page.note(
        "A job waits while it is eligible and not running. Slowdown is turnaround over run time. Got is a group's"
            + " share of all use, and Owed is what its fair shares give it among those with jobs.");
    groups.addTo(page);
    List<Part> parts = new ArrayList<>();
    for (Map.Entry<String, Double> reason : run.reasons.seconds(run.waited).entrySet()) {
      parts.add(new Part(reason.getKey(), reason.getValue() / run.waited, List.of()));
    }
    add("By Slurm's pending reason", new Grid("Reason", "Of all waiting"), parts, page);
  }

  static void gpuWaits(Map<String, Object> figures, Page page) {
    Map<String, Object> waits = Json.fields(figures.get("gpu_wait_by_cause"));
    List<Part> parts = new ArrayList<>();
    for (WaitCause cause : WaitCause.values()) {
      if (waits.get(cause.key()) instanceof Number share) {
        parts.add(
            new Part(Words.capital(CauseWords.awaited(cause)), share.doubleValue(), List.of()));
      }
    }
    add("What GPU jobs waited for", new Grid("Cause", "Of their time in the queue"), parts, page);
  }

  static void money(Map<String, Object> figures, Page page) {
    String prefix = "cost_";
    double total = Json.number(figures.get("cost"));
    List<Part> parts = new ArrayList<>();
    long millionths = 0;
    long cents = 0;
    for (Map.Entry<String, Object> figure : figures.entrySet()) {
      if (figure.getKey().startsWith(prefix)
          && figure.getValue() instanceof Number part
          && part.doubleValue() > 0) {
        // With a carry, as in the printed summary, so that the parts add up to the bill.
        millionths += Math.round(1e6 * part.doubleValue());
        long own = (millionths + 5000) / 10_000 - cents;
        cents += own;
        String name = figure.getKey().substring(prefix.length()).replace('_', ' ');
        parts.add(
            new Part(
                Words.capital(name),
                part.doubleValue() / total,
                List.of(Words.money(own / 100.0))));
      }
    }
    add(
        "Where the money went",
        new Grid("Paid for", String.valueOf(figures.get("currency")), "Of the bill"),
        parts,
        page);
  }

  /**
   * Adds the parts of a whole, the largest first, or nothing if there are none. One alone is
   * folded.
   */
  private static void add(String heading, Grid grid, List<Part> parts, Page page) {
    Collections.sort(parts);
    List<Double> bars = new ArrayList<>();
    for (Part part : parts) {
      if (part.share >= LEAST_SHARE || !part.amounts.isEmpty()) {
        List<String> cells = new ArrayList<>(List.of(part.name));
        cells.addAll(part.amounts);
        cells.add(Figures.percent(part.share));
        grid.add(cells);
        bars.add(part.share);
      }
    }
    if (!bars.isEmpty()) {
      page.table(heading, bars.size() > 1, grid, bars);
    }
  }

  /** Sets the replay beside the summary's {@code history}, if it has one. */
  static void history(Map<String, Object> history, Page page) {
    if (history.isEmpty()) {
      return;
    }
    page.heading("The replay beside history");
    Map<String, Object> days = Json.fields(history.get("by_day"));
    if (days.size() > 1) {
      double[] x = new double[days.size()];
      double[] real = new double[days.size()];
      double[] replayed = new double[days.size()];
      int i = 0;
      for (Map.Entry<String, Object> day : days.entrySet()) {
        x[i] = Double.parseDouble(day.getKey());
        real[i] = Json.number(Json.fields(day.getValue()).get("true_mean_wait_s"));
        replayed[i++] = Json.number(Json.fields(day.getValue()).get("replayed_mean_wait_s"));
      }
      List<Object> series = List.of(List.of("History", real), List.of("Replay", replayed));
      page.chart(
          "lines",
          "Mean wait by day of submission",
          Map.of("x", x, "xName", "Day", "unit", "span", "series", series));
    }
    var grid =
        new Grid("Group", "Jobs", "True mean wait", "Replayed", "Error of one job", "Within 1 min");
    historyRow("All", history, grid);
    for (String groups : List.of("by_partition", "by_size")) {
      for (Map.Entry<String, Object> group : Json.fields(history.get(groups)).entrySet()) {
        historyRow(group.getKey(), Json.fields(group.getValue()), grid);
      }
    }
    page.table(grid);
    List<String> misses = new ArrayList<>();
    if (history.get("worst_misses") instanceof List<?> worst) {
      for (Object one : worst) {
        Map<String, Object> miss = Json.fields(one);
        misses.add("job " + miss.get("job") + ": " + miss.get("likely_cause"));
      }
    }
    page.list("The worst misses", misses);
  }

  private static void historyRow(String name, Map<String, Object> waits, Grid grid) {
    grid.add(
        name,
        Words.number(Json.number(waits.get("jobs"))),
        Figures.span(Json.number(waits.get("true_mean_wait_s"))),
        Figures.span(Json.number(waits.get("replayed_mean_wait_s"))),
        Figures.span(Json.number(waits.get("mean_absolute_error_s"))),
        Math.round(100 * Json.number(waits.get("within_1_min"))) + "%");
  }

  static void allFigures(Map<String, Object> figures, Page page) {
    var grid = new Grid("Name in summary.json", "Value");
    for (Map.Entry<String, Object> figure : figures.entrySet()) {
      if (figure.getValue() instanceof Number value) {
        grid.add(figure.getKey(), Words.exact(value.doubleValue()));
      }
    }
    page.folded("All figures", grid);
  }
}
