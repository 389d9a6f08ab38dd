package org.slurmtwin.study.plan;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmtwin.model.InputException;
import org.slurmtwin.simulator.Times;
import org.slurmtwin.simulator.result.GroupKind;
import org.slurmtwin.study.Sample;
import org.slurmtwin.study.internal.GroupFigures;
import org.slurmtwin.study.internal.Refusals;
import org.slurmtwin.study.internal.Words;

/**
 * A bound on the mean of a figure over the seeds.
 *
 * @param figure as {@link org.slurmtwin.study.Outcome} names it
 * @param relative whether {@code bound} is a multiple of the baseline's figure
 */
public record Goal(String figure, boolean atMost, double bound, boolean relative) {
  private static final Pattern FORM = Pattern.compile("([^<>=]+)([<>])=?([^<>=]+)");
  private static final Pattern OF_PARTITION = Pattern.compile("(\\w+)\\[(.+)]");
  private static final Set<String> SPANS =
      Set.of(
          "mean_wait",
          "p50_wait",
          "p95_wait",
          "max_wait",
          "mean_turnaround",
          "makespan",
          "mean_recovery",
          "max_recovery");

  public Goal {
    checkArgument(Double.isFinite(bound), "a goal needs a number as its bound");
  }

  /**
   * Reads a goal such as {@code p95_wait<=15m}, {@code p95_wait[gpu]<=baseline}, {@code
   * cost<=0.8*baseline} or {@code utilization>=70%}.
   *
   * @throws InputException for other text
   */
  public static Goal parse(String text) {
    Matcher parts = FORM.matcher(text.replaceAll("\\s", ""));
    if (!parts.matches()) {
      throw Refusals.of(
          "bad-goal",
          text,
          "this is no goal",
          "write it, in quotes, as 'p95_wait<=15m' or 'cost<=0.8*baseline'");
    }
    String figure = figureNamed(parts.group(1));
    String bound = Ascii.toLowerCase(parts.group(3));
    boolean atMost = parts.group(2).equals("<");
    try {
      if (bound.contains("baseline")) {
        String factor = bound.replaceFirst("\\*?baseline$|^baseline\\*", "");
        return new Goal(figure, atMost, factor.isEmpty() ? 1 : number(factor), true);
      }
      return new Goal(
          figure,
          atMost,
          Words.isSpan(figure) ? (double) Times.duration(bound).toSeconds() : number(bound),
          false);
    } catch (IllegalArgumentException e) {
      throw Refusals.of(
          "bad-goal",
          text,
          "'" + parts.group(3) + "' is no bound on " + parts.group(1),
          "give "
              + (Words.isSpan(figure) ? "a time such as 15m" : "a number")
              + ", baseline or 0.8*baseline");
    }
  }

  private static double number(String text) {
    checkArgument(text.matches("(\\d{1,15}\\.?\\d*|\\.\\d+)%?"));
    return text.endsWith("%")
        ? Double.parseDouble(text.replace("%", "")) / 100
        : Double.parseDouble(text);
  }

  /**
   * A time may go without its {@code _s}, and a partition, or another group such as {@code
   * account.NAME}, may follow in brackets.
   */
  static String figureNamed(String name) {
    Matcher partition = OF_PARTITION.matcher(name);
    if (partition.matches()) {
      String group = partition.group(2);
      boolean hasKind = GroupFigures.isOfGroup(group + ".");
      return (hasKind ? "" : GroupKind.PARTITION.key() + ".")
          + group
          + "."
          + figureNamed(partition.group(1));
    }
    return SPANS.contains(name.substring(name.lastIndexOf('.') + 1)) ? name + "_s" : name;
  }

  double limit(Sample baseline) {
    return relative ? bound * baseline.mean(figure) : bound;
  }

  /** Returns the logarithm of how far the sample is past the limit; at most 0 if it meets it. */
  double excess(Sample sample, Sample baseline) {
    double limit = limit(baseline);
    double cushion = limit == 0 ? 1 : Math.abs(limit) / 10;
    double excess =
        StrictMath.log((Math.max(0, sample.mean(figure)) + cushion) / (limit + cushion));
    return Double.isNaN(excess) ? 1 : atMost ? excess : -excess;
  }

  boolean isMetBy(Sample sample, Sample baseline) {
    return excess(sample, baseline) <= 0;
  }

  /** Returns text such as {@code p95 wait at most 15.0 min}. */
  String describe(Sample baseline) {
    return Words.label(figure)
        + (atMost ? " at most " : " at least ")
        + Words.value(figure, limit(baseline));
  }
}
