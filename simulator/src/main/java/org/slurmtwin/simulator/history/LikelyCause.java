package org.slurmtwin.simulator.history;

import java.util.Set;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.JobState;

/** Says why a replay got a job's start wrong, as far as the replay itself shows it. */
final class LikelyCause {
  private static final String NOT_KNOWN = "not known";

  /** A job that starts this soon after it became eligible only waited for a scheduling pass. */
  private static final long AT_ONCE = 60;

  /** A job with one of these is not eligible, so they explain no wait. */
  private static final Set<String> OWN_CHOICE = Set.of("Dependency", "BeginTime", "JobHeldUser");

  private LikelyCause() {}

  static String ofNoStart(JobRun run, String lastReason) {
    if (run.state() == JobState.REJECTED) {
      return "refused (" + run.reason() + ")";
    }
    String last = run.reason().isEmpty() ? lastReason : run.reason();
    return "left " + run.state() + (last.isEmpty() ? "" : " with the reason " + last);
  }

  /**
   * For a job that waited longer in the replay.
   *
   * @param lastReason the last for which it waited in the replay; empty for none
   * @param overtaker a job of its partition that really started after it, and in the replay started
   *     while it waited; empty for none
   */
  static String ofLateStart(String lastReason, String overtaker) {
    if (lastReason.isEmpty() || OWN_CHOICE.contains(lastReason)) {
      return NOT_KNOWN;
    }
    boolean queued = lastReason.equals("Priority") || lastReason.equals("Resources");
    return "it waited in the replay with the reason "
        + lastReason
        + (queued && !overtaker.isEmpty()
            ? ", while job " + overtaker + ", which really started after it, went first"
            : "");
  }

  /**
   * An export does not record what a job waited for, so nothing shows why the real wait was longer.
   */
  static String ofEarlyStart(long replayedWait) {
    return replayedWait <= AT_ONCE ? NOT_KNOWN + ": nothing held it back in the replay" : NOT_KNOWN;
  }
}
