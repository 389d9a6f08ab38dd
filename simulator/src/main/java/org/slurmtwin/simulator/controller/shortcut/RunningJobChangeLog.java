package org.slurmtwin.simulator.controller.shortcut;

import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.state.JobsByEnd;
import org.slurmtwin.simulator.controller.state.RunningJob;

/**
 * The running jobs that backfill looks ahead from, and the last ones to come and go. Few do between
 * two cycles, so what one cycle worked out can be corrected for the next.
 */
final class RunningJobChangeLog {
  private static final int CHANGES_KEPT = 128;

  final JobsByEnd jobs = new JobsByEnd();

  private final RunningJob[] changed = new RunningJob[CHANGES_KEPT];
  private final boolean[] came = new boolean[CHANGES_KEPT];
  private long changes;
  private @Nullable JobsByEnd source;
  private long sourceVersion;

  /**
   * Takes these as the jobs, and returns false if they were already. Those that went are logged
   * before those that came.
   */
  boolean moveTo(JobsByEnd next) {
    if (next == source && next.version() == sourceVersion) {
      return false;
    }
    source = next;
    sourceVersion = next.version();
    int common = Math.min(jobs.size(), next.size());
    int head = 0;
    while (head < common && jobs.get(head) == next.get(head)) {
      head++;
    }
    int tail = 0;
    while (head + tail < common
        && jobs.get(jobs.size() - 1 - tail) == next.get(next.size() - 1 - tail)) {
      tail++;
    }
    logMissing(jobs, next, head, tail, false);
    logMissing(next, jobs, head, tail, true);
    jobs.setTo(next);
    return true;
  }

  /** The number of changes so far. */
  long changes() {
    return changes;
  }

  boolean remembersSince(long earlier) {
    return changes - earlier <= CHANGES_KEPT;
  }

  RunningJob changed(long number) {
    return changed[slot(number)];
  }

  boolean came(long number) {
    return came[slot(number)];
  }

  /** Logs those of these that are not among the others. Both begin and end alike for so many. */
  private void logMissing(JobsByEnd these, JobsByEnd others, int head, int tail, boolean arrived) {
    int othersEnd = others.size() - tail;
    for (int i = head, other = head; i < these.size() - tail; i++) {
      RunningJob job = these.get(i);
      while (other < othersEnd && others.get(other) != job && others.get(other).isBefore(job)) {
        other++;
      }
      if (other < othersEnd && others.get(other) == job) {
        other++;
      } else {
        changed[slot(changes)] = job;
        came[slot(changes++)] = arrived;
      }
    }
  }

  private static int slot(long number) {
    return (int) number & (CHANGES_KEPT - 1);
  }
}
