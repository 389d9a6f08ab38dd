package org.slurmtwin.simulator.policy;

import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;

/**
 * Changes or rejects a job before Slurm checks it, as a job_submit plugin does. It is asked for
 * each component of a heterogeneous job, and again whenever sbatch tries again. Jobs that were
 * submitted before time 0 have passed it already.
 */
@FunctionalInterface
public interface SubmitFilter {
  /** What the filter makes of a job. */
  sealed interface Verdict {}

  /** The job goes on to Slurm's own checks, with this request in place of its own. */
  record Accept(JobRequest request) implements Verdict {}

  /** The job is refused, and its user is told this. */
  record Reject(String message) implements Verdict {}

  Verdict filter(Job job);

  static Verdict accept(JobRequest request) {
    return new Accept(request);
  }

  static Verdict reject(String message) {
    return new Reject(message);
  }
}
