package org.slurmtwin.simulator.invariant;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.internal.Spelling;
import org.slurmtwin.simulator.Times;
import org.slurmtwin.simulator.result.Summary;

/** A bound on one of a run's figures. */
record Goal(String figure, String relation, double bound) {
  private static final Pattern FORM = Pattern.compile("([\\w.]+)\\s*(<=|>=|==?|<|>)\\s*\\$?(\\S+)");
  private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?%?");

  static Goal parse(String text) {
    Matcher parts = FORM.matcher(text.strip());
    checkArgument(
        parts.matches(),
        "'%s' is no goal; write a figure of summary.json and a bound, as in 'p95_wait_s < 10m'",
        text);
    String bound = parts.group(3);
    return new Goal(
        parts.group(1),
        parts.group(2),
        NUMBER.matcher(bound).matches()
            ? Double.parseDouble(bound.replace("%", "e-2"))
            : (double) Times.duration(bound).toSeconds());
  }

  void judge(Summary summary, RunState state) {
    Map<String, Number> figures = summary.numbers();
    Number found = figures.get(figure);
    if (found == null) {
      throw new InputException(
          Diagnostic.fatal(
              "unknown-figure",
              null,
              "a goal names the figure '" + figure + "', which this scenario does not give",
              "the nearest are "
                  + String.join(", ", Spelling.nearest(figure, figures.keySet(), 3))));
    }
    int order = Double.compare(found.doubleValue(), bound);
    if (!relation.contains(order < 0 ? "<" : order > 0 ? ">" : "=")) {
      throw new Breach("", figure + " is " + found);
    }
  }
}
