package org.slurmtwin.emulator.json;

import com.google.common.collect.ImmutableMap;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.accounts.Limit;
import org.slurmtwin.model.accounts.Limits;

/** Where each limit stands in an association's JSON, and under a QOS's {@code limits}. */
final class LimitKeys {
  static final ImmutableMap<Limit, String> OF_ASSOCIATION =
      ImmutableMap.<Limit, String>builder()
          .put(Limit.GRP_JOBS, "max.jobs.per.count")
          .put(Limit.GRP_JOBS_ACCRUE, "max.jobs.per.accruing")
          .put(Limit.GRP_SUBMIT_JOBS, "max.jobs.per.submitted")
          .put(Limit.GRP_WALL, "max.per.account.wall_clock")
          .put(Limit.GRP_TRES, "max.tres.total")
          .put(Limit.GRP_TRES_MINS, "max.tres.group.minutes")
          .put(Limit.GRP_TRES_RUN_MINS, "max.tres.group.active")
          .put(Limit.MAX_JOBS_PER_USER, "max.jobs.active")
          .put(Limit.MAX_JOBS_ACCRUE_PER_USER, "max.jobs.accruing")
          .put(Limit.MAX_SUBMIT_JOBS_PER_USER, "max.jobs.total")
          .put(Limit.MAX_WALL_PER_JOB, "max.jobs.per.wall_clock")
          .put(Limit.MAX_TRES_PER_JOB, "max.tres.per.job")
          .put(Limit.MAX_TRES_PER_NODE, "max.tres.per.node")
          .put(Limit.MAX_TRES_MINS_PER_JOB, "max.tres.minutes.per.job")
          .put(Limit.MIN_PRIO_THRESHOLD, "min.priority_threshold")
          .buildOrThrow();

  static final ImmutableMap<Limit, String> OF_QOS =
      ImmutableMap.<Limit, String>builder()
          .put(Limit.GRP_JOBS, "max.active_jobs.count")
          .put(Limit.GRP_JOBS_ACCRUE, "max.active_jobs.accruing")
          .put(Limit.GRP_SUBMIT_JOBS, "max.jobs.count")
          .put(Limit.GRP_WALL, "max.wall_clock.per.qos")
          .put(Limit.GRP_TRES, "max.tres.total")
          .put(Limit.GRP_TRES_MINS, "max.tres.minutes.total")
          .put(Limit.GRP_TRES_RUN_MINS, "max.tres.minutes.per.qos")
          .put(Limit.MAX_JOBS_PER_USER, "max.jobs.active_jobs.per.user")
          .put(Limit.MAX_JOBS_PER_ACCOUNT, "max.jobs.active_jobs.per.account")
          .put(Limit.MAX_JOBS_ACCRUE_PER_USER, "max.accruing.per.user")
          .put(Limit.MAX_JOBS_ACCRUE_PER_ACCOUNT, "max.accruing.per.account")
          .put(Limit.MAX_SUBMIT_JOBS_PER_USER, "max.jobs.per.user")
          .put(Limit.MAX_SUBMIT_JOBS_PER_ACCOUNT, "max.jobs.per.account")
          .put(Limit.MAX_WALL_PER_JOB, "max.wall_clock.per.job")
          .put(Limit.MAX_TRES_PER_JOB, "max.tres.per.job")
          .put(Limit.MAX_TRES_PER_NODE, "max.tres.per.node")
          .put(Limit.MAX_TRES_PER_USER, "max.tres.per.user")
          .put(Limit.MAX_TRES_PER_ACCOUNT, "max.tres.per.account")
          .put(Limit.MAX_TRES_MINS_PER_JOB, "max.tres.minutes.per.job")
          .put(Limit.MAX_TRES_RUN_MINS_PER_USER, "max.tres.minutes.per.user")
          .put(Limit.MAX_TRES_RUN_MINS_PER_ACCOUNT, "max.tres.minutes.per.account")
          .put(Limit.MIN_TRES_PER_JOB, "min.tres.per.job")
          .put(Limit.MIN_PRIO_THRESHOLD, "min.priority_threshold")
          .buildOrThrow();

  private LimitKeys() {}

  static Object value(Limits limits, Limit limit, TresIds tres) {
    return limit.isTres()
        ? tres.list(limits.tres(limit))
        : Values.number(limits.count(limit).orElse(Settings.INFINITE));
  }
}
