package org.slurmtwin.live.recording;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableList;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** Draws a recording as SVG. It holds numbers and dates, and none of the file's text. */
final class Plot {
  private static final int LEFT = 60;
  private static final int TOP = 50;
  private static final int WIDTH = 780;
  private static final int HEIGHT = 360;

  private record Series(
      String name, String colour, ToDoubleFunction<Totals> part, ToDoubleFunction<Totals> whole) {}

  private static final ImmutableList<Series> SERIES =
      ImmutableList.of(
          new Series("free CPUs", "#0072b2", poll -> poll.freeCpus, poll -> poll.cpus),
          new Series("free GPUs", "#009e73", poll -> poll.freeGpus, poll -> poll.gpus),
          new Series("free memory", "#cc79a7", poll -> poll.freeMemory, poll -> poll.memory),
          new Series("idle nodes", "#e69f00", poll -> poll.idle, poll -> poll.nodes),
          new Series("bad nodes", "#d01c1c", poll -> poll.bad, poll -> poll.nodes));

  private final List<Totals> polls;
  private final long first;
  private final long span;
  private final StringBuilder svg = new StringBuilder();

  Plot(List<Totals> polls) {
    this.polls = polls.stream().sorted(Comparator.comparing(poll -> poll.time)).toList();
    first = this.polls.get(0).time.getEpochSecond();
    span = Math.max(60, this.polls.get(this.polls.size() - 1).time.getEpochSecond() - first);
  }

  String draw() {
    svg.append(
        """
        <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 900 470" font-family="sans-serif" font-size="12" role="img">
        <title>Free resources and node states over time</title>
        <rect width="900" height="470" fill="white"/>
        """);
    for (int quarter = 0; quarter <= 4; quarter++) {
      int y = TOP + HEIGHT - HEIGHT * quarter / 4;
      svg.append("<path d=\"M" + LEFT + " " + y + "h" + WIDTH + "\" stroke=\"#ddd\"/>\n");
      text(LEFT - 8, y + 4, "end", 25 * quarter + "%");
      text(
          LEFT + WIDTH * quarter / 4,
          TOP + HEIGHT + 20,
          "middle",
          Recording.TIME.format(Instant.ofEpochSecond(first + span * quarter / 4)));
    }
    text(LEFT + WIDTH / 2, TOP + HEIGHT + 44, "middle", "UTC");
    int legend = LEFT;
    for (Series series : SERIES) {
      String points = points(series);
      if (!points.isEmpty()) {
        svg.append(
            "<path d=\"M"
                + legend
                + " 24h20M"
                + points
                + "h0\" fill=\"none\" stroke-width=\"2\" stroke-linecap=\"round\" stroke=\""
                + series.colour
                + "\"/>\n");
        text(legend + 26, 28, "start", series.name);
        legend += 140;
      }
    }
    return svg.append("</svg>\n").toString();
  }

  /** Averages the polls that fall on one pixel, so that a year's plot is no larger than a day's. */
  private String points(Series series) {
    Map<Long, Double> byPixel =
        polls.stream()
            .filter(poll -> series.whole.applyAsDouble(poll) > 0)
            .collect(
                Collectors.groupingBy(
                    poll -> LEFT + WIDTH * (poll.time.getEpochSecond() - first) / span,
                    TreeMap::new,
                    Collectors.averagingDouble(
                        poll ->
                            Math.min(
                                1,
                                series.part.applyAsDouble(poll)
                                    / series.whole.applyAsDouble(poll)))));
    return byPixel.entrySet().stream()
        .map(point -> point.getKey() + " " + Math.round(TOP + HEIGHT * (1 - point.getValue())))
        .collect(joining(" "));
  }

  private void text(int x, int y, String anchor, String words) {
    svg.append(
        "<text x=\""
            + x
            + "\" y=\""
            + y
            + "\" text-anchor=\""
            + anchor
            + "\">"
            + words
            + "</text>\n");
  }
}
