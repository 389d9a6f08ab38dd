package org.slurmtwin.commands.sacct;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.slurmtwin.model.Job.History;

/**
 * Settles the local times of the hour that passes twice when clocks are put back. A row's times
 * must be in order, End minus Start must be the time that the job held its nodes, and a job with a
 * higher id cannot have been submitted earlier.
 */
final class RepeatedHour {
  private static final long NEVER = History.NEVER;

  /** A row's times in seconds since 1970, or {@link History#NEVER}. */
  record Times(long submit, long eligible, long start, long end) {}

  private RepeatedHour() {}

  /**
   * Returns the readings of a row that fit best, the earliest first. There are several if the row
   * cannot be settled.
   *
   * @param first the row with each time taken at its first occurrence
   * @param held seconds from start to end, or -1 if they are not known
   * @param previousSubmit of a job with a lower id, or 0
   */
  static List<Times> bestReadings(Times first, long held, long previousSubmit, Timestamps clock) {
    List<Times> readings = new ArrayList<>();
    for (long submit : clock.occurrences(first.submit)) {
      for (long eligible :
          first.eligible == first.submit ? List.of(submit) : clock.occurrences(first.eligible)) {
        for (long start : clock.occurrences(first.start)) {
          for (long end : clock.occurrences(first.end)) {
            readings.add(new Times(submit, eligible, start, end));
          }
        }
      }
    }
    Comparator<Times> fit =
        Comparator.comparingInt(RepeatedHour::stepsBack)
            .thenComparingLong(times -> misfit(times, held))
            .thenComparing(times -> times.submit < previousSubmit);
    readings.sort(fit);
    return readings.stream().filter(each -> fit.compare(each, readings.get(0)) == 0).toList();
  }

  private static int stepsBack(Times times) {
    int steps = 0;
    long latest = times.submit;
    for (long time : new long[] {times.eligible, times.start, times.end}) {
      if (time != NEVER) {
        steps += time < latest ? 1 : 0;
        latest = time;
      }
    }
    return steps;
  }

  /** A job that was suspended held its nodes for longer than Elapsed, but none did for less. */
  private static long misfit(Times times, long held) {
    if (held < 0 || times.start == NEVER || times.end == NEVER) {
      return 0;
    }
    long surplus = times.end - times.start - held;
    return surplus >= 0 ? surplus : Integer.MAX_VALUE - surplus;
  }
}
