package org.slurmtwin.simulator.workload.read;

import java.util.Objects;
import org.slurmtwin.commands.sacct.Sacct;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.workload.store.JobCursor;
import org.slurmtwin.simulator.workload.store.PackedJobs;

/**
 * Chooses an export's time 0 from its jobs alone, so that no time zone and no hour of the day is
 * guessed.
 *
 * <p>sacct leaves out the jobs that ended before its window opened. The window was open by the
 * first End in the export, so from then on the export holds all that the cluster did. Earlier, the
 * cluster may have been fuller than the export shows.
 */
final class ExportWindow {
  private static final long NEVER = Job.History.NEVER;

  /** A job that starts within two scheduling passes waited for no other job. */
  private static final long NO_WAIT = 120;

  private ExportWindow() {}

  /**
   * Returns the first submission if nothing shows that jobs are missing, and otherwise the second
   * before the first end.
   *
   * @param hasIds whether the jobs are named by Slurm's ids
   */
  static long timeZero(PackedJobs jobs, long firstSubmit, long firstEnd, boolean hasIds) {
    return firstEnd != NEVER && lacksJobsBefore(jobs, firstEnd, hasIds)
        ? Math.max(firstSubmit, firstEnd - 1)
        : firstSubmit;
  }

  private static boolean lacksJobsBefore(PackedJobs source, long firstEnd, boolean hasIds) {
    boolean waitedForMissingJob = false;
    long count = 0;
    long lowestId = Long.MAX_VALUE;
    long highestId = 0;
    long firstStart = NEVER;
    long firstEligible = NEVER;
    JobCursor jobs = source.open();
    for (Job job = jobs.next(); job != null && job.submit() < firstEnd; job = jobs.next()) {
      Job.History past = Objects.requireNonNull(job.history());
      waitedForMissingJob |= past.start() < firstEnd && past.start() - past.eligible() > NO_WAIT;
      if (past.started()) {
        firstStart = Math.min(firstStart, past.start());
        firstEligible = Math.min(firstEligible, past.eligible());
      }
      long id = Sacct.number(job.name());
      lowestId = Math.min(lowestId, id);
      highestId = Math.max(highestId, id);
      count++;
    }
    if (hasIds && count > 0 && highestId - lowestId >= count) {
      return true;
    }
    boolean beginsWithClustersFirstJob = hasIds && lowestId <= 1;
    boolean waitedOnEmptyCluster = firstStart - firstEligible > NO_WAIT;
    return !beginsWithClustersFirstJob && (waitedForMissingJob || waitedOnEmptyCluster);
  }
}
