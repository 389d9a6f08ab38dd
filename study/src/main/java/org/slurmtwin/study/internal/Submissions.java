package org.slurmtwin.study.internal;

import java.util.LongSummaryStatistics;
import org.slurmtwin.simulator.workload.Workload;

/** When a workload's jobs come. */
public final class Submissions {
  private Submissions() {}

  /** The second of the last submission, or 0 if there is none after time 0. Reads all the jobs. */
  public static long last(Workload jobs) {
    var seconds = new LongSummaryStatistics();
    jobs.forEach(job -> seconds.accept(job.submit()));
    return Math.max(0, seconds.getMax());
  }
}
