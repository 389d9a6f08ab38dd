package org.slurmtwin.simulator.policy;

import java.time.Duration;
import org.slurmtwin.model.Job;

/**
 * Adds to a job's priority, as a site_factor plugin does. It is asked when the job joins the queue,
 * and again every PriorityCalcPeriod. As in Slurm, only priority/multifactor takes it.
 */
@FunctionalInterface
public interface SiteFactor {
  /**
   * Returns the points to add, on the scale of the PriorityWeight settings. They may be negative.
   *
   * @param partition one of those in which the job waits
   * @param sinceSubmission as of the last recalculation of priorities
   */
  int points(Job job, String partition, Duration sinceSubmission);
}
