package org.slurmtwin.simulator.controller.policy;

import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.accounts.Limit;
import org.slurmtwin.simulator.controller.accounting.AssocManager;
import org.slurmtwin.simulator.controller.config.PriorityConfig;
import org.slurmtwin.simulator.controller.config.SchedulerParameters;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.state.JobQueue;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.engine.Phase;

/**
 * bf_min_age_reserve, bf_min_prio_reserve and MinPrioThreshold: a young or lowly job holds no nodes
 * back.
 */
public final class ReserveThresholds implements SchedulingRule {
  private final SchedulerParameters parameters;
  private final PriorityConfig priority;
  private final DaemonClock clock;
  private final JobQueue queue;
  private final boolean readsPriority;

  public ReserveThresholds(
      SchedulerParameters parameters,
      PriorityConfig priority,
      DaemonClock clock,
      JobQueue queue,
      AssocManager database) {
    this.parameters = parameters;
    this.priority = priority;
    this.clock = clock;
    this.queue = queue;
    readsPriority = readsPriority(parameters, database);
  }

  public static boolean areSet(SchedulerParameters parameters, AssocManager database) {
    return parameters.minAgeToReserve() > 0 || readsPriority(parameters, database);
  }

  private static boolean readsPriority(SchedulerParameters parameters, AssocManager database) {
    return parameters.minPriorityToReserve() > 0 || database.setsAnywhere(Limit.MIN_PRIO_THRESHOLD);
  }

  @Override
  public boolean mayReserveNodes(JobQueueEntry entry) {
    long own = entry.limits == null ? 0 : entry.limits.minPriorityToReserve();
    return clock.now() >= oldEnoughAt(entry)
        && entry.priority >= (own > 0 ? own : parameters.minPriorityToReserve());
  }

  @Override
  public long nextChange(long now) {
    long first = EventQueue.NEVER;
    if (readsPriority && priority.multifactor()) {
      first = clock.nextPeriodic(Phase.PRIORITY, now, priority.calcPeriod());
    }
    for (int i = 0; parameters.minAgeToReserve() > 0 && i < queue.size(); i++) {
      long time = oldEnoughAt(queue.get(i));
      first = time > now ? Math.min(first, time) : first;
    }
    return first;
  }

  @Override
  public boolean onlyRestricts(JobQueueEntry entry) {
    return true;
  }

  @Override
  public @Nullable Object holdKey(JobQueueEntry entry) {
    return null;
  }

  private long oldEnoughAt(JobQueueEntry entry) {
    return entry.job.status.accrueTime + parameters.minAgeToReserve();
  }
}
