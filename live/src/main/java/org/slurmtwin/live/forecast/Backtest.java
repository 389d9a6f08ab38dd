package org.slurmtwin.live.forecast;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;
import static org.slurmtwin.model.Job.History.NEVER;

import com.google.common.collect.Maps;
import com.google.common.math.Quantiles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.workload.Workload;

/** Forecasts at moments of a history, from what was known at each, and counts the hits. */
public final class Backtest {
  /** As much history as a snapshot has by default. */
  private static final long KNOWN = 7 * PastJobs.DAY;

  /** Between shorter waits than this, a factor of two matters to nobody. */
  private static final long SHORT_WAIT = 300;

  /** How often something held: with each moment weighing the same, and with each job. */
  private static final class Hits {
    private double ofMoments;
    private long ofJobs;

    private void add(boolean hit, int jobsAtMoment) {
      ofMoments += hit ? 1.0 / jobsAtMoment : 0;
      ofJobs += hit ? 1 : 0;
    }
  }

  private final Hits inRange = new Hits();
  private final Hits likely = new Hits();
  private final Hits byLimits = new Hits();
  private final Hits beforeLimits = new Hits();
  private final List<Double> widths = new ArrayList<>();
  private long jobs;

  private Backtest() {}

  /**
   * The scenario's events are left out, and fair-share usage stays as at time 0.
   *
   * @throws IllegalArgumentException if the jobs have no true starts, or none waits at any moment
   */
  public static Backtest of(Scenario recorded, Duration every, int runs) {
    checkArgument(
        recorded.workload().hasTrueStarts(),
        "these jobs have no true start times; give a sacct export, or a snapshot's replay.yaml");
    checkArgument(
        every.toMinutes() > 0, "the moments must be at least a minute apart, as in --every 12h");
    Scenario bare =
        Scenario.of(recorded.cluster(), Workload.of(List.of()))
            .withStart(recorded.start())
            .withCloud(recorded.cloud());
    Scenario site = recorded.accounts().map(bare::withAccounts).orElse(bare);
    PastJobs history = PastJobs.of(recorded.workload(), 0);
    var test = new Backtest();
    for (long second = KNOWN; second < history.lastSubmit(); second += every.toSeconds()) {
      Map<String, Long> truth =
          Map.copyOf(Maps.filterValues(history.waitsAfter(second), wait -> wait != NEVER));
      if (!truth.isEmpty()) {
        test.add(Moment.within(site, history, second, KNOWN), truth, runs, recorded.seed());
      }
    }
    checkArgument(
        test.jobs > 0,
        "no job was waiting at any moment after the first week; give a longer history, or a shorter --every");
    return test;
  }

  private void add(Moment moment, Map<String, Long> truth, int runs, long seed) {
    double doubt = Calibration.of(moment, seed).doubt();
    List<Double> factors = new ArrayList<>();
    moment
        .outlooks(truth.keySet(), runs, seed, note -> {})
        .forEach(
            (job, outlook) -> {
              long start = requireNonNull(truth.get(job));
              Outlook.Range range = outlook.range(doubt);
              inRange.add(range.holds(start), truth.size());
              likely.add(factor(range.likely(), start) <= 2, truth.size());
              byLimits.add(factor(outlook.byLimits(), start) <= 2, truth.size());
              beforeLimits.add(start <= outlook.byLimits(), truth.size());
              factors.add(factor(range.earliest(), range.latest()));
            });
    widths.add(Quantiles.median().compute(factors));
    jobs += truth.size();
  }

  private static double factor(long one, long other) {
    return (double) Math.max(SHORT_WAIT, Math.max(one, other))
        / Math.max(SHORT_WAIT, Math.min(one, other));
  }

  /** The share of true starts in the range, with each moment weighing the same. */
  public double coverage() {
    return inRange.ofMoments / widths.size();
  }

  @Override
  public String toString() {
    return String.join(
        "\n",
        "%s forecasts at %s moments. The range spans a factor of %s in the median."
            .formatted(jobs, widths.size(), Math.round(Quantiles.median().compute(widths))),
        row("The true start was", "By moment", "By job"),
        row("in the range", inRange),
        row("within a factor of two of LIKELY", likely),
        row("no later than BY LIMITS", beforeLimits),
        row("within a factor of two of BY LIMITS", byLimits));
  }

  private String row(String what, Hits hits) {
    return row(
        what,
        Math.round(100 * hits.ofMoments / widths.size()) + "%",
        Math.round(100.0 * hits.ofJobs / jobs) + "%");
  }

  private static String row(String what, String byMoment, String byJob) {
    return String.format(Locale.ROOT, "%-36s %9s %7s", what, byMoment, byJob);
  }
}
