package org.slurmtwin.emulator.sacct;

import java.util.Optional;
import org.slurmtwin.emulator.command.Arguments;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.CommandFailure;
import org.slurmtwin.emulator.format.TimeText;
import org.slurmtwin.emulator.view.JobView;

/**
 * The Unix times between which sacct looks for jobs, both included.
 *
 * @param present whether it is this very moment, which no past run touches
 */
record TimeWindow(long from, long to, boolean present) {
  /** The defaults are those of the manual's "default time window". */
  static TimeWindow of(Call call, Arguments arguments, boolean byId, TimeText times, long now) {
    boolean byState = arguments.has("state");
    Optional<Long> start = arguments.value("starttime").map(text -> parse(text, times));
    Optional<Long> end = arguments.value("endtime").map(text -> parse(text, times));
    long from = start.orElse(byId ? 0 : byState ? now : times.midnightBefore(end.orElse(now)));
    long to = end.orElse(byState ? start.orElse(now) : now);
    if (from > to) {
      throw call.failure(
          1,
          "Start time ("
              + times.of(from, "")
              + ") requested is after end time ("
              + times.of(to, "")
              + ").");
    }
    return new TimeWindow(from, to, from == now && to == now);
  }

  private static long parse(String text, TimeText times) {
    return times.parsePast(text).orElseThrow(() -> new CommandFailure(1, TimeText.invalid(text)));
  }

  /** Takes 0 for a start that is not known, and for an end that has not come. */
  boolean overlaps(long start, long end) {
    return start != 0 && start <= to && (end == 0 || (end >= from && !present));
  }

  /** Whether the run was in that state at some time in the window. */
  boolean saw(JobView run, String state) {
    return switch (state) {
      case "PENDING" ->
          overlaps(run.eligibleTime(), run.hasNodes() ? run.startTime() : run.endTime());
      case "RUNNING" -> overlaps(run.startTime(), run.endTime());
      case "SUSPENDED" -> overlaps(run.suspendTime(), 0);
      default -> run.state().name().equals(state) && overlaps(run.endTime(), run.endTime());
    };
  }

  /** Moves a known time into the window. */
  long clamp(long time) {
    return time == 0 ? 0 : Math.max(from, Math.min(to, time));
  }
}
