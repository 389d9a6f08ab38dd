package org.slurmtwin.simulator.history;

import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.event.JobRun;

/**
 * A run's real and replayed waits, counted alike: from becoming eligible to starting. An export has
 * a row for each run, and does not say when a run was suspended, so neither wait holds any time
 * after the start.
 *
 * @param replayed 0 if the run did not start in the replay
 */
record WaitPair(long really, long replayed) {
  static WaitPair of(JobRun run, Job.History history) {
    Job job = run.job();
    boolean recorded = history.eligible() != Job.History.NEVER && history.eligible() > job.submit();
    long trueEligible = recorded ? history.eligible() : job.submit();
    long replayedEligible;
    if (trueEligible < 0 || run.eligible() == JobRun.NEVER) {
      replayedEligible = trueEligible; // the replay did not play what came before time 0
    } else if (recorded) {
      replayedEligible = run.eligible();
    } else if (job.request().options().has("dependency")) {
      // When the dependency was really met is not known, so both waits count from submission.
      replayedEligible = trueEligible;
    } else {
      // A --begin falls on the same second in both.
      replayedEligible = run.eligible();
      trueEligible = replayedEligible;
    }
    return new WaitPair(
        Math.max(0, history.start() - trueEligible),
        run.started() ? Math.max(0, run.start() - replayedEligible) : 0);
  }
}
