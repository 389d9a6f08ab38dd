package org.slurmtwin.simulator;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.slurmtwin.simulator.RecordedScenario.Score;

/** Scores as a Markdown table, in percent, with Slurm's agreement with itself in brackets. */
final class FidelityTable {
  private static final String HEADER =
      """
      | Scenario | Starts within 5 s | Within 30 s | Same final state | Error of mean wait | Error of powered time |
      |---|--:|--:|--:|--:|--:|
      """;
  private static final List<ToDoubleFunction<Score>> FIGURES =
      List.of(Score::within5, Score::within30, Score::sameEnd, Score::waitError, Score::powerError);

  private FidelityTable() {}

  static String of(List<RecordedScenario> all) {
    var table = new StringBuilder(HEADER);
    for (RecordedScenario one : all) {
      table.append(row(one.name() + (one.isRepeatable() ? "" : " †"), List.of(one), "%.0f"));
    }
    List<RecordedScenario> repeatable =
        all.stream().filter(RecordedScenario::isRepeatable).toList();
    table.append(row("Mean of all " + all.size(), all, "%.1f"));
    if (repeatable.size() < all.size()) {
      table.append(row("Mean of the " + repeatable.size() + " without †", repeatable, "%.1f"));
    }
    return table.toString();
  }

  private static String row(String name, List<RecordedScenario> scenarios, String format) {
    return FIGURES.stream()
        .map(
            figure ->
                percent(format, mean(scenarios, RecordedScenario::ours, figure))
                    + " ("
                    + percent(format, mean(scenarios, RecordedScenario::slurms, figure))
                    + ")")
        .collect(joining(" | ", "| " + name + " | ", " |\n"));
  }

  /** Each scenario has the same weight, however often it was recorded. */
  static double mean(
      List<RecordedScenario> scenarios,
      Function<RecordedScenario, List<Score>> side,
      ToDoubleFunction<Score> figure) {
    return scenarios.stream()
        .map(side)
        .filter(scores -> !scores.isEmpty())
        .mapToDouble(scores -> RecordedScenario.mean(scores, figure))
        .average()
        .orElse(Double.NaN);
  }

  private static String percent(String format, double share) {
    return Double.isNaN(share) ? "-" : String.format(Locale.ROOT, format, 100 * share);
  }
}
