package org.slurmtwin.commands.sacct;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import org.slurmtwin.commands.sacct.RepeatedHour.Times;
import org.slurmtwin.model.Job.History;

/** Reads the four times of each row of one export, across changes of the clocks. */
final class RowTimes {
  private static final long NEVER = History.NEVER;
  private static final long HOUR = 3600;

  private final Row row;
  private final Timestamps clock;
  private long highestId;
  private long submitOfHighestId;
  private boolean unsettled;

  RowTimes(Row row) {
    this.row = row;
    this.clock = row.timestamps;
  }

  /**
   * Reads the current row's.
   *
   * @param elapsed in seconds, or -1 if it is not known
   */
  Times read(String id, long elapsed) {
    long submit = row.time(row.header.has(Column.SUBMIT) ? Column.SUBMIT : Column.ELIGIBLE);
    long eligible = row.header.has(Column.ELIGIBLE) ? row.time(Column.ELIGIBLE) : submit;
    var times = new Times(submit, eligible, row.time(Column.START), row.time(Column.END));
    unsettled = false;
    if (clock.pollRepeatedTime()) {
      return settle(times, Sacct.number(id), held(elapsed));
    }
    if (clock.isZoneAssumed() && elapsed >= 0 && times.start() != NEVER && times.end() != NEVER) {
      long surplus = times.end() - times.start() - elapsed;
      // A suspension of exactly an hour is far rarer than a job that runs through a clock change.
      checkArgument(
          Math.abs(surplus) != HOUR || held(elapsed) > elapsed,
          "End minus Start is an hour off the elapsed time, so the clocks changed while this job ran; name the cluster's zone with --time-zone");
    }
    return times;
  }

  /** Whether the last row read could as well be an hour later, in part or in whole. */
  boolean isUnsettled() {
    return unsettled;
  }

  private long held(long elapsed) {
    return elapsed < 0 ? -1 : elapsed + Math.max(0, row.seconds(Column.SUSPENDED));
  }

  private Times settle(Times first, long id, long held) {
    // A requeued job keeps its id and gets a new Submit, so only the first row of an id is in
    // order.
    boolean newest = id > highestId;
    List<Times> best =
        RepeatedHour.bestReadings(first, held, id >= highestId ? submitOfHighestId : 0, clock);
    unsettled = best.size() > 1;
    if (newest) {
      highestId = id;
      submitOfHighestId = best.get(0).submit();
    }
    return best.get(0);
  }
}
