package org.slurmtwin.study.verdict;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.slurmtwin.study.Sample;
import org.slurmtwin.study.internal.Words;

/** Says which of several variants is the least in a figure. */
public final class BestVariant {
  private static final int MOST_NAMED = 4;

  private BestVariant() {}

  /** The variants that had no failed run, and finished as many jobs as any with the same load. */
  public static List<Sample> candidates(List<Sample> samples) {
    List<Sample> played = samples.stream().filter(one -> one.error().isEmpty()).toList();
    return reaching("completed", Samples.LEAST_COMPLETED, reaching("finished", 1, played));
  }

  private static List<Sample> reaching(String figure, double share, List<Sample> samples) {
    Map<Double, Double> most = new HashMap<>();
    samples.forEach(one -> most.merge(one.mean("jobs"), one.mean(figure), Math::max));
    return samples.stream()
        .filter(one -> one.mean(figure) >= share * most.getOrDefault(one.mean("jobs"), 0.0))
        .toList();
  }

  /** Names a winner only if its seeds set it apart from every other variant. */
  public static String verdict(List<Sample> whole, String figure, List<String> beside) {
    Comparator<Sample> order = Comparator.comparingDouble(one -> one.mean(figure));
    Sample least = Collections.min(whole, order);
    Sample most = Collections.max(whole, order);
    String label = Words.label(figure);
    if (least.mean(figure) == most.mean(figure)) {
      return label + " is the same in all: " + least.text(figure) + ".";
    } else if (least.runs().size() == 1) {
      return label
          + " ranges from "
          + least.text(figure)
          + " to "
          + most.text(figure)
          + ", untested.";
    }
    List<String> alike = leastIn(figure, whole).stream().map(Sample::name).toList();
    if (alike.size() > 1) {
      String who =
          alike.size() > MOST_NAMED ? Words.count(alike.size(), "variant") : Words.and(alike);
      return "none is clearly best in "
          + label
          + ": "
          + who
          + " are within the noise of the lowest, "
          + least.text(figure)
          + ".";
    }
    return least.name()
        + " has the least "
        + label
        + ", "
        + least.text(figure)
        + beside.stream()
            .map(other -> ", with " + Words.label(other) + " " + least.text(other))
            .collect(Collectors.joining())
        + ".";
  }

  /** Those that the seeds cannot tell from the least. With one seed, that is all. */
  public static List<Sample> leastIn(String figure, List<Sample> whole) {
    Sample least = Collections.min(whole, Comparator.comparingDouble(one -> one.mean(figure)));
    return whole.stream().filter(one -> one.minus(least, figure).includesZero()).toList();
  }
}
