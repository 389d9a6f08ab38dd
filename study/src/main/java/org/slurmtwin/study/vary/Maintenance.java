package org.slurmtwin.study.vary;

import static com.google.common.base.Preconditions.checkArgument;

import java.time.Duration;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.simulator.Times;
import org.slurmtwin.study.internal.Submissions;

/** A maintenance window, written as {@code START+LENGTH} and announced at time 0. */
final class Maintenance {
  private Maintenance() {}

  static void add(Draft draft, String group, String value) {
    if (value.equalsIgnoreCase("none")) {
      return;
    }
    int plus = value.lastIndexOf('+');
    checkArgument(
        plus > 0,
        "this is no window; give its start and length, as in 3d+8h or 2026-03-10T08:00+8h, or none");
    String opening = value.substring(0, plus);
    Duration start =
        opening.matches("\\d{4}-\\d\\d-.*")
            ? Duration.between(draft.base().start(), Times.instant(opening))
            : Times.duration(opening);
    Duration length = Times.duration(value.substring(plus + 1));
    checkArgument(
        !start.isNegative(),
        "the window opens before time 0, which is %s; give a later start",
        draft.base().start());
    checkArgument(
        length.toMinutes() > 0,
        "the window lasts under a minute; give its length with a unit, as in 8h");
    checkArgument(
        draft.base().until().filter(until -> until.compareTo(start) <= 0).isEmpty(),
        "the run ends before the window opens; give an earlier start, or a later until");
    if (start.toSeconds() > Submissions.last(draft.base().workload())) {
      draft.assume(
          "the maintenance window opens after the last job is submitted, so it may hold up none");
    }
    String line =
        "scontrol create reservation ReservationName=maintenance%s StartTime=now+%s Duration=%s Nodes=%s Users=root Flags=maint,ignore_jobs"
            .formatted(
                group.isEmpty() ? "" : "-" + group,
                start.toSeconds(),
                new TimeLimit(length.toSeconds()),
                group.isEmpty() ? "ALL" : NodeParameters.group(draft, group));
    draft.change(scenario -> scenario.withEvent(Duration.ZERO, line));
    draft.step("at time 0, " + line);
  }
}
