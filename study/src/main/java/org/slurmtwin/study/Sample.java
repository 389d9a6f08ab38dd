package org.slurmtwin.study;

import com.google.common.base.Joiner;
import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.slurmtwin.model.Internal;
import org.slurmtwin.model.internal.Spelling;
import org.slurmtwin.study.internal.Words;

/**
 * The replicates of one variant. Those at the same place in two samples had the same seed.
 *
 * @param settings what was varied; empty for a scenario as it was given
 */
public record Sample(String name, Map<String, String> settings, List<Outcome> runs) {
  public Sample {
    settings = ImmutableMap.copyOf(settings);
    runs = List.copyOf(runs);
  }

  /** Names the sample after its settings. */
  public static Sample of(Map<String, String> settings, List<Outcome> runs) {
    String name = Joiner.on(' ').withKeyValueSeparator('=').join(settings);
    return new Sample(name.isEmpty() ? "baseline" : name, settings, runs);
  }

  /**
   * Leaves out the runs that failed. The mean is NaN if no run has the figure, as with the cost of
   * a scenario without prices.
   *
   * @throws IllegalArgumentException if no scenario has a figure of that name
   */
  public Estimate estimate(String figure) {
    requireKnown(figure);
    return Estimate.of(
        runs.stream().mapToDouble(run -> run.figure(figure)).filter(Double::isFinite).toArray());
  }

  public double mean(String figure) {
    return estimate(figure).mean();
  }

  /** Returns this less the other, seed by seed, which cancels the noise that the two share. */
  public Estimate minus(Sample other, String figure) {
    requireKnown(figure);
    return minus(other, run -> run.figure(figure));
  }

  Estimate minus(Sample other, ToDoubleFunction<Outcome> figure) {
    return Estimate.of(
        IntStream.range(0, Math.min(runs.size(), other.runs.size()))
            .mapToDouble(
                i -> figure.applyAsDouble(runs.get(i)) - figure.applyAsDouble(other.runs.get(i)))
            .filter(Double::isFinite)
            .toArray());
  }

  /** Returns a figure's mean with its unit, such as {@code 12.5 min} or {@code 310.2 USD}. */
  @Internal
  public String text(String figure) {
    String currency = figure.startsWith("cost") && !runs.isEmpty() ? runs.get(0).currency() : "";
    return (Words.value(figure, mean(figure)) + " " + currency).strip();
  }

  /** Whether any run reported the figure. */
  public boolean has(String figure) {
    return runs.stream().anyMatch(run -> run.figures().containsKey(figure));
  }

  /** Returns why the first run that failed did so. */
  public Optional<String> error() {
    return runs.stream().filter(Outcome::failed).map(Outcome::error).findFirst();
  }

  private void requireKnown(String figure) {
    if (has(figure) || Outcome.mayBeAbsent(figure)) {
      return;
    }
    for (Outcome run : runs) {
      if (!run.failed()) {
        throw new IllegalArgumentException(
            "there is no figure '"
                + figure
                + "'; the nearest are "
                + String.join(", ", Spelling.nearest(figure, run.figures().keySet(), 3)));
      }
    }
  }
}
