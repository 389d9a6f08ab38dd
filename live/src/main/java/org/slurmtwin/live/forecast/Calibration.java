package org.slurmtwin.live.forecast;

import static java.util.Objects.requireNonNull;
import static org.slurmtwin.model.Job.History.NEVER;

import com.google.common.collect.Maps;
import java.util.Map;

/**
 * How far the runs are to be doubted on this cluster. The forecast is made again at moments of its
 * history, and the doubt is the least with which the range then holds as often as it should.
 *
 * @param moments how many of those moments had a waiting job
 */
public record Calibration(double doubt, int moments) {
  private static final int MOMENTS = 10;

  /** So few runs give too narrow a range, which makes up for how little one week shows. */
  private static final int RUNS = 5;

  private static final int STEPS = 10;

  /** What a cluster with a guessed configuration needed. It counts as one more moment. */
  private static final double USUAL_DOUBT = 0.7;

  /** Needs at least a day of history. */
  public static Calibration of(Moment now, long seed) {
    long span = now.past().days() * PastJobs.DAY;
    double[] hits = new double[STEPS + 1];
    int moments = 0;
    for (int k = 1; k <= MOMENTS; k++) {
      // With a step of an eleventh, the moments fall on different times of day.
      long ago = k * span / (MOMENTS + 1);
      Map<String, Long> truth = now.past().waitsAfter(-ago);
      moments += truth.isEmpty() ? 0 : 1;
      Moment.within(now.site(), now.past(), -ago, span)
          .outlooksUpTo(Maps.transformValues(truth, start -> horizon(start, ago)), RUNS, seed)
          .forEach(
              (job, outlook) -> {
                for (int step = 0; step <= STEPS; step++) {
                  Outlook.Range range = outlook.range((double) step / STEPS);
                  hits[step] += hit(range, requireNonNull(truth.get(job)), ago) / truth.size();
                }
              });
    }
    int step = 0;
    while (step < STEPS && hits[step] < moments * Outlook.COVERAGE) {
      step++;
    }
    return new Calibration(
        ((double) step / STEPS * moments + USUAL_DOUBT) / (moments + 1), moments);
  }

  /** How far a run must follow a job. Any later start gives the same {@link #hit}. */
  static long horizon(long start, long ago) {
    return start == NEVER ? ago : Outlook.horizonOf(start);
  }

  /** A job that still waits is a miss if its range is over, and otherwise tells nothing yet. */
  static double hit(Outlook.Range range, long start, long ago) {
    if (start == NEVER) {
      return range.latest() < ago ? 0 : Outlook.COVERAGE;
    }
    return range.holds(start) ? 1 : 0;
  }
}
