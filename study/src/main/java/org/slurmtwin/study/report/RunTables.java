package org.slurmtwin.study.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slurmtwin.simulator.result.Group;
import org.slurmtwin.simulator.result.GroupKind;
import org.slurmtwin.simulator.result.Summary;
import org.slurmtwin.simulator.tally.Figures;
import org.slurmtwin.study.internal.Grid;
import org.slurmtwin.study.internal.Json;
import org.slurmtwin.study.internal.Words;

/** The tables of a run's page. */
final class RunTables {
  private static final int MOST_ROWS = 50;

  private RunTables() {}

  static void waits(Summary summary, Recording run, Page page) {
    page.heading("Who waited, and why");
    page.note(
        "A job waits while it is eligible and not running: in the queue, for a boot, after a requeue"
            + " or suspended. A dependency, a later start time or a hold is not waiting.");
    for (GroupKind kind : GroupKind.values()) {
      if (summary.groups(kind).size() > 1 || kind == GroupKind.PARTITION) {
        waits(Words.capital(Words.label(kind.key())), summary.groups(kind), page);
      }
    }
    shares("Pending reason", "Time waited", "wait_s", run.reasons.seconds(run.waited), page);
  }

  private static void waits(String kind, List<Group> groups, Page page) {
    var grid = new Grid(kind, "Jobs", "Mean", "Median", "Longest", "p95");
    List<Double> bars = new ArrayList<>();
    List<Group> rows = new ArrayList<>(groups);
    if (rows.size() > MOST_ROWS) {
      page.note("Of " + Words.number(rows.size()) + ", these have the longest mean wait.");
      rows.sort(Comparator.comparingDouble(group -> -group.meanWait()));
    }
    for (Group group : rows.subList(0, Math.min(rows.size(), MOST_ROWS))) {
      if (group.started() > 0) {
        grid.add(
            group.name(),
            Words.number((double) group.started()),
            Figures.span(group.meanWait()),
            Figures.span((double) group.p50Wait()),
            Figures.span((double) group.maxWait()),
            Figures.span((double) group.p95Wait()));
        bars.add((double) group.p95Wait());
      }
    }
    if (!bars.isEmpty()) {
      page.table(grid, bars);
    }
  }

  /** Adds the parts of a whole, the largest first; their unit is that of {@code figure}. */
  static void shares(
      String kind, String amount, String figure, Map<String, Double> parts, Page page) {
    List<Map.Entry<String, Double>> sorted = new ArrayList<>(parts.entrySet());
    sorted.sort(Collections.reverseOrder(Map.Entry.comparingByValue()));
    double total = 0;
    for (double part : parts.values()) {
      total += part;
    }
    var grid = new Grid(kind, amount, "Share");
    List<Double> bars = new ArrayList<>();
    for (Map.Entry<String, Double> part : sorted) {
      if (part.getValue() > 0 && bars.size() < MOST_ROWS) {
        String share = Words.decimals(100 * part.getValue() / total, 1) + "%";
        grid.add(part.getKey(), Words.value(figure, part.getValue()), share);
        bars.add(part.getValue());
      }
    }
    if (!bars.isEmpty()) {
      page.table(grid, bars);
    }
  }

  static void money(Map<String, Object> figures, Page page) {
    String prefix = "cost_";
    Map<String, Double> parts = new LinkedHashMap<>();
    for (Map.Entry<String, Object> figure : figures.entrySet()) {
      if (figure.getKey().startsWith(prefix) && figure.getValue() instanceof Number part) {
        parts.put(
            Words.capital(figure.getKey().substring(prefix.length()).replace('_', ' ')),
            part.doubleValue());
      }
    }
    if (!parts.isEmpty()) {
      page.heading("Where the money went");
      shares("Paid for", String.valueOf(figures.get("currency")), "cost", parts, page);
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
