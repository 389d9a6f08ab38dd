package org.slurmtwin.simulator.controller.accounting;

import com.google.common.base.CaseFormat;
import org.slurmtwin.model.accounts.Limit;
import org.slurmtwin.simulator.controller.reason.JobReason;

/**
 * One limit of a QOS or an association, and the usage that it is held against.
 *
 * @param resource its {@link TresIndex}, if the limit is one on a resource
 * @param owner such as {@code QOS normal} or {@code account physics}
 */
record LimitBound(
    Limit kind,
    int resource,
    double amount,
    Usage usage,
    JobReason reason,
    String owner,
    String resourceName) {

  /** Such as {@code MaxTRESPerUser=gres/gpu=32 of QOS normal}. */
  String describe() {
    String key =
        CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.UPPER_CAMEL, kind.name()).replace("Tres", "TRES");
    String named = owner.startsWith("QOS ") ? key : key.replace("PerUser", "");
    return named
        + "="
        + (resourceName.isEmpty() ? "" : resourceName + "=")
        + (long) amount
        + " of "
        + owner;
  }

  /**
   * Whether a job that needs these amounts for so many minutes may not start now.
   *
   * @param used this bound's usage, or an empty one to judge the job alone
   * @param safe whether the job must also be able to finish within the limit
   */
  boolean isExceeded(TresCounts amounts, double minutes, Usage used, boolean safe) {
    double need = (double) amounts.get(resource);
    return switch (kind) {
      case GRP_JOBS, MAX_JOBS_PER_USER, MAX_JOBS_PER_ACCOUNT -> used.running >= amount;
      case MAX_WALL_PER_JOB -> minutes > amount;
      case GRP_WALL -> used.wallMinutesSpent() + (safe ? minutes : 0) >= amount;
      case MAX_TRES_PER_JOB -> need > amount;
      case MIN_TRES_PER_JOB -> need < amount;
      case MAX_TRES_PER_NODE -> need / Math.max(1, amounts.get(TresIndex.NODE)) > amount;
      case MAX_TRES_MINS_PER_JOB -> need * minutes > amount;
      case GRP_TRES, MAX_TRES_PER_USER, MAX_TRES_PER_ACCOUNT ->
          need > 0 && used.held(resource) + need > amount;
      case GRP_TRES_RUN_MINS, MAX_TRES_RUN_MINS_PER_USER, MAX_TRES_RUN_MINS_PER_ACCOUNT ->
          need > 0 && used.runMinutes(resource) + need * minutes > amount;
      case GRP_TRES_MINS ->
          need > 0
              && (safe
                  ? used.minutesSpent(resource) + used.runMinutes(resource) + need * minutes
                      > amount
                  : used.minutesSpent(resource) >= amount);
      default -> false;
    };
  }

  /** Whether {@link #isExceeded} reads usage that each PriorityCalcPeriod charges or decays. */
  boolean dependsOnTime() {
    return switch (kind) {
      case GRP_WALL,
          GRP_TRES_MINS,
          GRP_TRES_RUN_MINS,
          MAX_TRES_RUN_MINS_PER_USER,
          MAX_TRES_RUN_MINS_PER_ACCOUNT ->
          true;
      default -> false;
    };
  }

  /** {@code used} is as for {@link #isExceeded}. */
  boolean refusesSubmission(int tasks, Usage used) {
    return switch (kind) {
      case GRP_SUBMIT_JOBS, MAX_SUBMIT_JOBS_PER_USER, MAX_SUBMIT_JOBS_PER_ACCOUNT ->
          used.submitted + tasks > amount;
      default -> false;
    };
  }
}
