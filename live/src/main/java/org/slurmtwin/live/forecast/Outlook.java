package org.slurmtwin.live.forecast;

import static org.slurmtwin.model.Job.History.NEVER;

import java.util.Arrays;

/**
 * What the runs say of one waiting job. Times are seconds from now, or {@code NEVER}.
 *
 * <p>The runs know nothing of a rule that the files lack, such as a site's own priority plugin. So
 * they are mixed with a rule of thumb that needs no model: seen at a random moment of its wait, a
 * job has as likely done any share of it as any other. Its remaining wait is then from a ninth to
 * nine times its wait so far, four times in five.
 */
public final class Outlook {
  /** How often the range is to hold. */
  public static final double COVERAGE = 0.8;

  /** The rule of thumb is taken at so many equally likely points. */
  private static final int POINTS = 20;

  /** A job's start: one time in ten it is before the first, and one time in ten after the last. */
  public record Range(long earliest, long likely, long latest) {
    boolean holds(long start) {
      return earliest <= start && start <= latest;
    }
  }

  private final long[] starts;
  private final long byLimits;
  private final long soonest;
  private final long waited;
  private final String reason;

  /**
   * @param starts in each run with drawn run times, least first
   * @param soonest if every job ended at once, so that only dates and reservations hold it back
   */
  Outlook(long[] starts, long byLimits, long soonest, long waited, String reason) {
    this.starts = starts;
    this.byLimits = byLimits;
    this.soonest = Math.min(soonest, starts[0]);
    this.waited = waited;
    this.reason = reason;
  }

  /**
   * Returns a time past which a run's start, whatever it is, does not change whether the range
   * holds the true one. The rule of thumb's least point is over a fortieth of the runs' median.
   */
  static long horizonOf(long trueStart) {
    return 2 * POINTS * (trueStart + 1);
  }

  /** The start if every job uses its whole time limit and no other comes. */
  public long byLimits() {
    return byLimits;
  }

  /** Why it does not start by the time limits; empty if it does. */
  public String reason() {
    return reason;
  }

  /** From the least start of any run to the greatest. */
  public Range ofAllRuns() {
    return new Range(
        Math.min(starts[0], byLimits), median(), Math.max(starts[starts.length - 1], byLimits));
  }

  private long median() {
    return starts[starts.length / 2];
  }

  /** {@code doubt} is the weight of the rule of thumb, from 0 to 1. */
  public Range range(double doubt) {
    if (median() == NEVER) {
      return ofAllRuns();
    }
    // A job that has only just come has not waited long enough to tell anything.
    double scale = (double) Math.max(waited, median() - soonest);
    long[] guesses = new long[POINTS];
    Arrays.setAll(guesses, k -> soonest + Math.round(scale * (k + 0.5) / (POINTS - k - 0.5)));
    double tail = (1 - COVERAGE) / 2;
    return new Range(
        quantile(tail, guesses, doubt),
        quantile(0.5, guesses, doubt),
        quantile(1 - tail, guesses, doubt));
  }

  /** Goes through both sorted arrays at once, until their weights add up to the share. */
  private long quantile(double share, long[] guesses, double doubt) {
    int runs = 0;
    int points = 0;
    long time = 0;
    while ((1 - doubt) * runs / starts.length + doubt * points / POINTS < share - 1e-9) {
      boolean isRun = points == POINTS || (runs < starts.length && starts[runs] <= guesses[points]);
      time = isRun ? starts[runs++] : guesses[points++];
    }
    return time;
  }
}
