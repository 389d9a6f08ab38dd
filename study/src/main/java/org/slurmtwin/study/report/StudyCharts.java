package org.slurmtwin.study.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slurmtwin.study.Axis;
import org.slurmtwin.study.Sample;
import org.slurmtwin.study.internal.Words;

/** Charts of many variants. */
final class StudyCharts {
  private static final int MOST_LINES = 6;
  private static final int MOST_POINTS = 5000;

  private StudyCharts() {}

  private static String unit(String figure) {
    return Words.isSpan(figure) ? "span" : Words.isShare(figure) ? "percent" : "";
  }

  /**
   * Plots two figures against each other.
   *
   * @param kinds the name, colour and sign of each kind of point
   */
  static void frontier(
      Page page,
      List<String> figures,
      List<Sample> samples,
      List<Sample> frontier,
      List<List<String>> kinds,
      ToIntFunction<Sample> kind) {
    String x = figures.get(0);
    String y = figures.get(1);
    List<?> points =
        Stream.concat(frontier.stream(), samples.stream())
            .distinct()
            .filter(one -> !Double.isNaN(one.mean(x) + one.mean(y)))
            .limit(MOST_POINTS)
            .map(one -> List.of(one.mean(x), one.mean(y), kind.applyAsInt(one), one.name()))
            .toList();
    if (!points.isEmpty()) {
      page.chart(
          "scatter",
          Words.capital(Words.label(y))
              + " against "
              + Words.label(x)
              + (frontier.isEmpty() ? "" : "; no variant on the line is beaten on both"),
          Map.of(
              "points", points,
              "frontier", frontier.stream().map(one -> List.of(one.mean(x), one.mean(y))).toList(),
              "kinds", kinds,
              "xName", Words.label(x),
              "yName", Words.label(y),
              "xUnit", unit(x),
              "yUnit", unit(y)));
    }
  }

  /** Plots a figure over one axis: a line for each combination of the others, or their mean. */
  static void along(Page page, Axis axis, String figure, List<Sample> samples) {
    boolean apart = samples.size() / axis.values().size() <= MOST_LINES;
    Map<String, Map<String, Double>> lines =
        samples.stream()
            .collect(
                Collectors.groupingBy(
                    one -> apart ? others(one, axis, figure) : "mean over the other settings",
                    LinkedHashMap::new,
                    Collectors.groupingBy(
                        one -> one.settings().getOrDefault(axis.name(), ""),
                        Collectors.averagingDouble(one -> one.mean(figure)))));
    List<Object> series = new ArrayList<>();
    lines.forEach(
        (name, line) ->
            series.add(
                List.of(
                    name,
                    axis.values().stream()
                        .mapToDouble(value -> line.getOrDefault(value, Double.NaN))
                        .toArray())));
    page.chart(
        "lines",
        Words.capital(Words.label(figure))
            + " by "
            + axis.name()
            + (apart ? "" : ", as a mean over the other settings"),
        Map.of(
            "x", IntStream.range(0, axis.values().size()).asDoubleStream().toArray(),
            "labels", axis.values(),
            "xName", axis.name(),
            "unit", unit(figure),
            "series", series));
  }

  private static String others(Sample sample, Axis axis, String figure) {
    Map<String, String> others = new LinkedHashMap<>(sample.settings());
    others.remove(axis.name());
    return others.isEmpty() ? Words.label(figure) : Sample.of(others, List.of()).name();
  }
}
