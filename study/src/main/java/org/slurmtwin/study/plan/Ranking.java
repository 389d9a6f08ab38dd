package org.slurmtwin.study.plan;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.slurmtwin.study.Sample;
import org.slurmtwin.study.verdict.Samples;

/** Ranks variants by the goals and the figure to minimize, against a baseline on the same seeds. */
record Ranking(String objective, List<Goal> goals, Sample baseline) {
  /** Jobs that are refused or lost are not savings. */
  private static final List<Goal> ALWAYS =
      List.of(
          new Goal("completed", false, Samples.LEAST_COMPLETED, true),
          new Goal("finished", false, 1, true));

  boolean doesAllJobs(Sample sample) {
    return sample.error().isEmpty()
        && ALWAYS.stream().allMatch(goal -> goal.isMetBy(sample, baseline));
  }

  /** Returns the goals that are missed, the furthest first. */
  List<Goal> missed(Sample sample) {
    return Stream.concat(goals.stream(), ALWAYS.stream())
        .filter(goal -> !goal.isMetBy(sample, baseline))
        .sorted(Comparator.comparingDouble(goal -> -goal.excess(sample, baseline)))
        .toList();
  }

  /** How far the sample is inside the goal that it is nearest to missing. */
  double slack(Sample sample) {
    return -goals.stream()
        .mapToDouble(goal -> goal.excess(sample, baseline))
        .max()
        .orElse(Double.NaN);
  }

  boolean accepts(Sample sample) {
    return shortfall(sample) == 0;
  }

  private double shortfall(Sample sample) {
    if (sample.error().isPresent() || Double.isNaN(sample.mean(objective))) {
      return Double.POSITIVE_INFINITY;
    }
    return missed(sample).stream().mapToDouble(goal -> goal.excess(sample, baseline)).sum();
  }

  /**
   * Those that meet the goals first, then those that do all jobs, the nearest to the goals first.
   */
  Comparator<Sample> order() {
    return Comparator.comparing((Sample sample) -> !doesAllJobs(sample))
        .thenComparingDouble(this::shortfall)
        .thenComparingDouble(sample -> sample.mean(objective));
  }
}
