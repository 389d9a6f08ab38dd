package org.slurmtwin.simulator.controller.state;

import org.slurmtwin.simulator.event.JobRun;

/**
 * How long one run of a job has been eligible and not running. A hold or a dependency stops the
 * clock; a suspension starts it again.
 *
 * @param eligible when the clock first started, or {@link JobRun#NEVER}
 * @param since when it last started; {@link JobRun#NEVER} while it stands still
 * @param before the seconds that it had counted by then
 */
public record WaitClock(long eligible, long since, long before) {
  public static final WaitClock UNSTARTED = new WaitClock(JobRun.NEVER, JobRun.NEVER, 0);

  public boolean isRunning() {
    return since != JobRun.NEVER;
  }

  public WaitClock started(long time) {
    return isRunning()
        ? this
        : new WaitClock(eligible == JobRun.NEVER ? time : eligible, time, before);
  }

  public WaitClock stopped(long time) {
    return isRunning() ? new WaitClock(eligible, JobRun.NEVER, secondsAt(time)) : this;
  }

  public long secondsAt(long time) {
    return before + (isRunning() ? Math.max(0, time - since) : 0);
  }
}
