package org.slurmtwin.study.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.io.JsonWriter;
import org.slurmtwin.study.GroupChange;
import org.slurmtwin.study.Sample;
import org.slurmtwin.study.internal.Grid;
import org.slurmtwin.study.internal.Words;
import org.slurmtwin.study.verdict.GroupVerdict;

/** One self-contained page. Every text that it is given stays text. */
final class Page {
  static final String FILE = "report.html";

  private static final String UPLOT = "META-INF/resources/webjars/uplot/1.6.30/";
  private static final String POLICY =
      "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";
  private static final int MOST_NOTES = 100;

  private final String title;
  private final StringBuilder body = new StringBuilder();
  private final List<Object> charts = new ArrayList<>();

  /** The first sentence of the answer is the headline. */
  Page(String title, List<String> answer) {
    this.title = title;
    element("p class=kicker", title);
    element("h1", answer.get(0));
    for (String sentence : answer.subList(1, answer.size())) {
      element("p class=answer", sentence);
    }
  }

  /** Shows figures large, each under its name. */
  void tiles(Map<String, String> figures) {
    body.append("<dl class=tiles>");
    for (Map.Entry<String, String> figure : figures.entrySet()) {
      body.append("<div>");
      element("dt", Words.capital(figure.getKey()));
      element("dd", figure.getValue());
      body.append("</div>");
    }
    body.append("</dl>\n");
  }

  void heading(String text) {
    element("h2", text);
  }

  void note(String text) {
    element("p class=note", text);
  }

  void code(String text) {
    element("pre", text);
  }

  /** Adds a heading and its items, or nothing if there are none. */
  void list(String heading, Collection<String> items) {
    if (!items.isEmpty()) {
      element("h3", heading);
      body.append("<ul>");
      for (String item : List.copyOf(items).subList(0, Math.min(items.size(), MOST_NOTES))) {
        element("li", item);
      }
      if (items.size() > MOST_NOTES) {
        element("li", "and " + (items.size() - MOST_NOTES) + " more");
      }
      body.append("</ul>\n");
    }
  }

  void caveats(
      Collection<String> assumptions, Collection<String> notModelled, Collection<String> warnings) {
    heading("Assumptions and limits");
    note("They come from a simulation of Slurm, and hold for these jobs.");
    list("Assumed", assumptions);
    list("Not modelled", notModelled);
    if (notModelled.isEmpty()) {
      note("No setting or option was met that is not modelled.");
    }
    list("Warnings", warnings);
  }

  void table(Grid grid) {
    table(grid, List.of());
  }

  /** Adds a table with a bar at the end of each row, as long as its value. */
  void table(Grid grid, List<Double> bars) {
    table(grid, bars, false);
  }

  /** With {@code signed}, a value above zero is a loss, and gets its own colour. */
  private void table(Grid grid, List<Double> bars, boolean signed) {
    double longest = 0;
    for (double bar : bars) {
      longest = Math.max(longest, Math.abs(bar));
    }
    body.append("<div class=scroll><table><thead><tr>");
    for (String heading : grid.headings()) {
      element("th", heading);
    }
    body.append(bars.isEmpty() ? "" : "<td>").append("</thead><tbody>");
    for (int i = 0; i < grid.rows().size(); i++) {
      body.append("\n<tr>");
      for (String cell : grid.rows().get(i)) {
        element("td", cell);
      }
      if (!bars.isEmpty()) {
        body.append(signed && bars.get(i) > 0 ? "<td class=\"bar loss\">" : "<td class=bar>")
            .append("<i style=\"width:")
            .append(longest > 0 ? Math.round(100 * Math.abs(bars.get(i)) / longest) : 0)
            .append("%\"></i>");
      }
    }
    body.append("</table></div>\n");
  }

  /** Adds a table of the groups that lose and gain most by {@code after}, if any do. */
  void groups(String heading, Sample before, Sample after) {
    List<GroupChange> changes = GroupVerdict.largest(before, after);
    if (!changes.isEmpty()) {
      element("h3", heading);
      table(
          GroupVerdict.table(changes),
          changes.stream()
              .map(change -> change.waitChange().mean())
              .map(change -> change.isNaN() ? 0 : change)
              .toList(),
          true);
    }
  }

  void folded(String heading, Grid grid) {
    table(heading, false, grid, List.of());
  }

  /** Adds a table under a heading that folds it. */
  void table(String heading, boolean open, Grid grid, List<Double> bars) {
    body.append(open ? "<details open>" : "<details>");
    element("summary", heading);
    table(grid, bars);
    body.append("</details>\n");
  }

  /** Adds a chart; report.js says what each {@code kind} needs. */
  void chart(String kind, String title, Map<String, Object> data) {
    Map<String, Object> chart = new TreeMap<>(data);
    chart.put("kind", kind);
    charts.add(chart);
    body.append("<figure>");
    element("figcaption", title);
    body.append("<div class=chart></div></figure>\n");
  }

  private void element(String opening, String text) {
    int space = opening.indexOf(' ');
    body.append('<').append(opening).append('>').append(escaped(text));
    body.append("</").append(opening, 0, space < 0 ? opening.length() : space).append('>');
  }

  private static String escaped(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }

  String html() {
    return "<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n"
        + ("<meta http-equiv=Content-Security-Policy content=\"" + POLICY + "\">\n")
        + "<meta name=viewport content=\"width=device-width,initial-scale=1\">\n"
        + "<link rel=icon href=\"data:,\">\n"
        + ("<title>" + escaped(title) + "</title>\n")
        + ("<style>" + uplot("dist/uPlot.min.css") + resource("report.css"))
        + "</style>\n<main><button id=theme>Light or dark</button>\n"
        + body
        + "<footer>Made by slurmtwin."
        + (charts.isEmpty() ? "" : " Drag across a chart to zoom, and double-click to go back.")
        + "</footer></main>\n<script type=application/json id=charts>"
        + JsonWriter.compact(charts).replace("<", "\\u003c")
        + ("</script>\n<script>/* uPlot: " + uplot("LICENSE") + "*/\n")
        + uplot("dist/uPlot.iife.min.js")
        + ("</script>\n<script>" + resource("report.js") + "</script>\n</html>\n");
  }

  private static String resource(String name) {
    return text(Page.class.getResourceAsStream(name), name);
  }

  /** On the module path a class sees only its own jar's files; its loader sees uPlot's too. */
  private static String uplot(String name) {
    return text(Page.class.getClassLoader().getResourceAsStream(UPLOT + name), name);
  }

  private static String text(@Nullable InputStream found, String name) {
    try (InputStream in = requireNonNull(found, name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
