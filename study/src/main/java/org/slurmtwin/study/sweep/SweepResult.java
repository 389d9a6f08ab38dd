package org.slurmtwin.study.sweep;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slurmtwin.model.Internal;
import org.slurmtwin.study.Axis;
import org.slurmtwin.study.Outcome;
import org.slurmtwin.study.Sample;
import org.slurmtwin.study.Space;
import org.slurmtwin.study.internal.Words;
import org.slurmtwin.study.verdict.BestVariant;
import org.slurmtwin.study.verdict.GroupVerdict;
import org.slurmtwin.study.verdict.Samples;

/** The runs of a whole sweep, by variant and then by seed. */
public final class SweepResult {
  private static final int ROWS_PRINTED = 40;
  private static final String WAIT = "p95_wait_s";

  private final String cluster;
  private final boolean earlierMeanings;
  private final List<Axis> axes;
  private final List<Sample> samples;

  SweepResult(
      String cluster, Space space, int seeds, List<Outcome> outcomes, boolean earlierMeanings) {
    this.earlierMeanings = earlierMeanings;
    this.cluster = cluster;
    axes = space.axes();
    List<List<Outcome>> byVariant = Lists.partition(outcomes, seeds);
    samples =
        IntStream.range(0, byVariant.size())
            .mapToObj(i -> Sample.of(space.settings(space.point(i)), byVariant.get(i)))
            .toList();
  }

  public String cluster() {
    return cluster;
  }

  public List<Axis> axes() {
    return axes;
  }

  public List<Sample> samples() {
    return samples;
  }

  /** The variants that had no failed run, and finished as many jobs as any with the same load. */
  public List<Sample> whole() {
    return BestVariant.candidates(samples);
  }

  /** The result in words, a sentence an item. */
  public List<String> answer() {
    List<Sample> whole = whole();
    if (whole.isEmpty()) {
      return List.of("Every variant had a run that failed.");
    }
    List<String> answer = new ArrayList<>();
    String price = Samples.price(whole);
    String opening =
        whole.size() == samples.size() || whole.size() == 1
            ? "Of " + Words.count(samples.size(), "variant") + ", "
            : "Of the " + Words.count(whole.size(), "variant") + " that do the most jobs, ";
    if (whole.size() == 1) {
      Sample only = whole.get(0);
      answer.add(
          opening
              + only.name()
              + (samples.size() == 1 ? " has" : " alone does the most jobs, with")
              + " p95 wait "
              + only.text(WAIT)
              + (price.equals("utilization")
                  ? ""
                  : " and " + Words.label(price) + " " + only.text(price))
              + ".");
    } else if (price.equals("utilization")) {
      answer.add(opening + BestVariant.verdict(whole, WAIT, List.of()));
    } else {
      answer.add(opening + BestVariant.verdict(whole, price, List.of(WAIT)));
      answer.add(
          BestVariant.verdict(whole, WAIT, List.of(price)).replaceFirst("^none is ", "None is "));
    }
    for (Sample winner : winners()) {
      GroupVerdict.worseOff(whole.get(0), winner)
          .ifPresent(
              losers ->
                  answer.add(
                      "With "
                          + winner.name()
                          + " in place of "
                          + whole.get(0).name()
                          + ", "
                          + Character.toLowerCase(losers.charAt(0))
                          + losers.substring(1)));
    }
    long failed = samples.stream().filter(one -> one.error().isPresent()).count();
    long fewer = samples.size() - failed - whole.size();
    if (fewer > 0) {
      answer.add(
          "Left out of this choice for completing fewer jobs than others: "
              + Words.count(fewer, "variant")
              + ".");
    }
    Samples.leftOut(samples).ifPresent(answer::add);
    if (failed > 0) {
      answer.add("Runs failed in " + Words.count(failed, "variant") + ".");
    }
    answer.add(Samples.onSeeds(whole.get(0).runs().size()));
    if (earlierMeanings) {
      answer.add(
          "Release 0.1 made these runs: its waits end at a job's first start and include"
              + " dependencies, and its utilization includes lost work and the drain. Run the sweep"
              + " again for today's figures.");
    }
    return answer;
  }

  /**
   * The variants that are clearly the least in cost or in p95 wait. A sweep has no baseline, so
   * these are set against the first of {@link #whole}, which is left out.
   */
  @Internal
  public List<Sample> winners() {
    List<Sample> whole = whole();
    return Stream.of(Samples.price(whole), WAIT)
        .filter(figure -> !whole.isEmpty() && !figure.equals("utilization"))
        .map(figure -> BestVariant.leastIn(figure, whole))
        .filter(alike -> alike.size() == 1 && !alike.get(0).equals(whole.get(0)))
        .map(alike -> alike.get(0))
        .distinct()
        .toList();
  }

  /** The answer, the first variants and the caveats. */
  @Override
  public String toString() {
    int shown = Math.min(samples.size(), ROWS_PRINTED);
    String more = shown < samples.size() ? "and " + (samples.size() - shown) + " more\n" : "";
    return Samples.text(
        answer(),
        Samples.table(samples.subList(0, shown), Samples.headlines(samples)) + more,
        samples);
  }
}
