package org.slurmtwin.simulator.controller.policy;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.accounts.Qos;
import org.slurmtwin.simulator.controller.accounting.LimitContext;
import org.slurmtwin.simulator.controller.config.PriorityConfig;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.reason.JobReason;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.replay.Exemptions;
import org.slurmtwin.topology.placement.distribute.Choice;

/** Holds jobs to the limits of their associations and QOS. */
public final class AccountingPolicy implements SchedulingRule {
  public static final String VIOLATION =
      "Job violates accounting/QOS policy (job submit limit, user's size and/or time limits)";

  /** The refusal, by a submit limit that a what-if changed, after which the user tries again. */
  public static final String TOO_MANY_JOBS =
      "Job violates accounting/QOS policy (job submit limit)";

  private final Cluster cluster;
  private final long calcPeriod;
  private final DaemonClock clock;
  private final Associations associations;
  private final Tres tres;
  private final Exemptions exemptions;

  public AccountingPolicy(
      Cluster cluster,
      PriorityConfig priority,
      DaemonClock clock,
      Associations associations,
      Tres tres,
      Exemptions exemptions) {
    this.cluster = cluster;
    calcPeriod = priority.calcPeriod();
    this.clock = clock;
    this.associations = associations;
    this.tres = tres;
    this.exemptions = exemptions;
  }

  /** A job is accepted if the limits of any one of its partitions allow it. */
  @Override
  public @Nullable String refuses(JobRecord job, int newTasks) {
    String refusal = VIOLATION;
    for (JobQueueEntry entry : job.entries) {
      LimitContext limits = requireNonNull(entry.limits);
      boolean tooBig =
          limits.has(Qos.Flag.DENY_ON_LIMIT)
              && limits.isTooBig(entry.requestedTres, entry.shortestLimit);
      if ((limits.acceptsMore(newTasks) && !tooBig)
          || exemptions.fromSubmitLimits(job.job, cluster, entry.partition.config)) {
        return null;
      }
      if (!tooBig
          && limits.acceptsAlone(newTasks)
          && exemptions.changesSubmitLimits(job.job, cluster, entry.partition.config)) {
        refusal = TOO_MANY_JOBS;
      }
    }
    return job.entries.length == 0 ? null : refusal;
  }

  @Override
  public @Nullable JobReason holds(JobQueueEntry entry) {
    return requireNonNull(entry.limits).holds(entry.requestedTres, entry.shortestLimit);
  }

  @Override
  public @Nullable JobReason holdsOn(JobQueueEntry entry, Choice nodes) {
    LimitContext limits = requireNonNull(entry.limits);
    return limits.hasLimits()
        ? limits.holds(
            tres.requested(entry.job, entry.partition, nodes.allocation()), entry.shortestLimit)
        : null;
  }

  @Override
  public long nextChange(long now) {
    return associations.anyDependsOnTime() && calcPeriod > 0
        ? clock.nextPeriodic(Phase.PRIORITY, now, calcPeriod)
        : EventQueue.NEVER;
  }

  @Override
  public boolean onlyRestricts(JobQueueEntry entry) {
    return true;
  }

  @Override
  public @Nullable Object holdKey(JobQueueEntry entry) {
    LimitContext limits = requireNonNull(entry.limits);
    return limits.hasLimits() ? List.of(limits, entry.requestedTres, entry.shortestLimit) : null;
  }
}
