package org.slurmtwin.simulator.controller;

import org.slurmtwin.simulator.event.JobRun;

/**
 * How long one run of a job has been eligible and not running. A hold or a dependency stops the
 * clock; a suspension starts it again.
 *
 * @param eligible when the clock first started, or {@link JobRun#NEVER}
 * @param since when it last started; {@link JobRun#NEVER} while it stands still
 * @param before the seconds that it had counted by then
 */
record WaitClock(long eligible, long since, long before) {
  static final WaitClock UNSTARTED = new WaitClock(JobRun.NEVER, JobRun.NEVER, 0);

  WaitClock started(long time) {
    return since != JobRun.NEVER
        ? this
        : new WaitClock(eligible == JobRun.NEVER ? time : eligible, time, before);
  }

  WaitClock stopped(long time) {
    return since == JobRun.NEVER ? this : new WaitClock(eligible, JobRun.NEVER, secondsAt(time));
  }

  long secondsAt(long time) {
    return before + (since == JobRun.NEVER ? 0 : Math.max(0, time - since));
  }
}
