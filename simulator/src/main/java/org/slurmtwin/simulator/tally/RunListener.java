package org.slurmtwin.simulator.tally;

import org.slurmtwin.simulator.event.JobRun;

/** Hears of each row of jobs.csv, with the work that it stands for. */
public interface RunListener {
  /** {@code work} is overwritten for the next run. */
  void ended(JobRun run, RunWork work);
}
