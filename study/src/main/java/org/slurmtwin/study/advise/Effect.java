package org.slurmtwin.study.advise;

import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slurmtwin.simulator.result.GroupKind;
import org.slurmtwin.simulator.tally.Figures;
import org.slurmtwin.study.Estimate;
import org.slurmtwin.study.GroupChange;
import org.slurmtwin.study.Sample;
import org.slurmtwin.study.advise.candidate.Candidate;
import org.slurmtwin.study.internal.GroupFigures;
import org.slurmtwin.study.internal.Words;

/** What a change did to one slice, seed by seed. */
record Effect(Candidate candidate, Sample before, Sample after) {
  /** 1% of a job's time is worth this many percent of the bill. */
  private static final double WORTH_OF_TIME = 2;

  /** A job's time is its wait and its run, but a wait is felt even beside a run far over this. */
  private static final double LONGEST_RUN_COUNTED = 1200;

  /** A change of several settings must gain this much more for each further one. */
  private static final double PRICE_OF_A_SETTING = 1.1;

  /** The wait of a smaller group is mostly luck. One seed needs a larger one than several do. */
  private static final int SMALLEST_GROUP = 5;

  private static final int SMALLEST_UNTESTED_GROUP = 30;

  /** To starve, a wait must grow by as much as the jobs run, but by no less or more than these. */
  private static final double LEAST_STARVATION = 600;

  private static final double SURE_STARVATION = 4 * 3600;

  /** The seeds on which both sides were played to the end. */
  int seeds() {
    return (int)
        IntStream.range(0, after.runs().size())
            .filter(k -> !before.runs().get(k).failed() && !after.runs().get(k).failed())
            .count();
  }

  /** Adds the same change's effect on other seeds. */
  Effect and(Effect more) {
    return new Effect(candidate, joined(before, more.before), joined(after, more.after));
  }

  private static Sample joined(Sample one, Sample other) {
    return Sample.of(
        one.settings(), Stream.concat(one.runs().stream(), other.runs().stream()).toList());
  }

  Optional<String> failure() {
    return seeds() > 0 ? Optional.empty() : after.error().or(before::error);
  }

  Estimate gain(String figure) {
    return before.minus(after, figure);
  }

  /** The gain as a share of the figure plus {@code floor}; 0 if the runs lack the figure. */
  private double relativeGain(String figure, double floor) {
    double share = gain(figure).mean() / (before.mean(figure) + floor);
    return before.has(figure) && Double.isFinite(share) ? share : 0;
  }

  /** One number to rank by: the share of the jobs' time that is saved, and of the bill. */
  double merit() {
    double run = Math.min(LONGEST_RUN_COUNTED, before.mean(Ledger.MEAN_RUN));
    double mean = relativeGain(Measure.MEAN_WAIT.figure, run);
    double blend =
        mean / 2
            + relativeGain(Measure.USER_WAIT.figure, run) / 4
            + relativeGain(Measure.CPU_WAIT.figure, run) / 4;
    // Whether those who lose by a shorter mean wait lose too much is for starved() to say.
    double time =
        (mean > 0 ? Math.max(blend, mean / 2) : blend)
            + relativeGain(
                Ledger.LOST_RUN,
                before.mean(Ledger.MEAN_RUN) + before.mean(Measure.MEAN_WAIT.figure));
    // Jobs that could not run before make others wait, which is no fault of the change.
    time = letsJobsIn() ? Math.max(0, time) : time;
    double finished = relativeGain(Measure.UNFINISHED.figure, before.mean(Ledger.JOBS));
    finished = sparesVictims() ? Math.min(0, finished) : finished;
    double money =
        relativeGain(Measure.COST.figure, 0) + relativeGain(Measure.NODE_HOURS.figure, 0);
    return (WORTH_OF_TIME * (time + 2 * finished) + money)
        / Math.pow(PRICE_OF_A_SETTING, candidate.settings().size() - 1);
  }

  /** Returns the first measure in which the gain is large enough, and clear of the noise. */
  Optional<Measure> clearGain() {
    return Stream.of(Measure.values())
        .filter(measure -> gainsIn(measure) && !gain(measure.figure).includesZero())
        .findFirst();
  }

  /** Whether its gain would matter, but so few seeds leave it within the noise. */
  boolean isUndecided() {
    return merit() > 0
        && Stream.of(Measure.values())
            .filter(this::gainsIn)
            .findFirst()
            .filter(measure -> gain(measure.figure).includesZero())
            .isPresent();
  }

  boolean gainsIn(Measure measure) {
    return before.has(measure.figure)
        && measure.matters(gain(measure.figure).mean(), before.mean(measure.figure))
        && (measure != Measure.UNFINISHED
            || (gain(measure.figure).mean() >= before.mean(Ledger.JOBS) / 100 && !sparesVictims()))
        && (!measure.isSecondary() || gain(Measure.MEAN_WAIT.figure).mean() >= 0);
  }

  /**
   * A site that preempts means its victims to be ended, so preempting less is no gain in itself.
   */
  private boolean sparesVictims() {
    return candidate.area() == Candidate.Area.PREEMPTION;
  }

  private boolean letsJobsIn() {
    return gainsIn(Measure.UNFINISHED)
        && gain(Ledger.NEVER_RUN).mean() > gain(Measure.UNFINISHED.figure).mean() / 2;
  }

  /** Says who is starved, if anyone is. */
  Optional<String> starved() {
    Estimate lost = after.minus(before, Measure.UNFINISHED.figure);
    if (lost.mean() > 0
        && (!lost.includesZero() || lost.mean() > 0.002 * before.mean(Ledger.JOBS))) {
      return Optional.of(
          Words.count((long) Math.ceil(lost.mean()), "more job") + " would not finish");
    } else if (letsJobsIn()) {
      return Optional.empty();
    }
    Optional<String> group =
        GroupChange.worseOff(before, after).stream()
            .filter(this::isStarved)
            .findFirst()
            .map(one -> "it starves " + one);
    double longest = before.mean(Ledger.LONGEST_WAIT);
    Estimate longer = after.minus(before, Ledger.LONGEST_WAIT);
    return group.isEmpty()
            && (seeds() < 3 || !longer.includesZero())
            && longer.mean() > Math.max(2 * longest, SURE_STARVATION)
        ? Optional.of(
            "it starves some jobs: the longest wait goes from %s to %s"
                .formatted(Figures.span(longest), Figures.span(longest + longer.mean())))
        : group;
  }

  /**
   * Its wait doubles, and ends up twice that of today's average job: losing a privilege is not it.
   */
  private boolean isStarved(GroupChange group) {
    boolean isLargeEnough =
        seeds() > 2
            ? group.jobs() >= SMALLEST_GROUP
            : group.jobs() >= SMALLEST_UNTESTED_GROUP && group.kind() != GroupKind.USER;
    double run = before.mean(GroupFigures.figure(group.kind(), group.name(), Ledger.MEAN_RUN));
    double rise = group.waitChange().mean();
    return isLargeEnough
        && group.waitBefore() + rise
            > 2 * Math.max(group.waitBefore(), before.mean(Measure.MEAN_WAIT.figure))
        && rise > Math.max(LEAST_STARVATION, Math.min(run, SURE_STARVATION));
  }
}
