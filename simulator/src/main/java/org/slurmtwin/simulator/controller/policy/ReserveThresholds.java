package org.slurmtwin.simulator.controller.policy;

import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.config.PriorityConfig;
import org.slurmtwin.simulator.controller.config.SchedulerParameters;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.state.JobQueue;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.engine.Agenda;
import org.slurmtwin.simulator.engine.Phase;

/** bf_min_age_reserve and bf_min_prio_reserve: a young or lowly job holds no nodes back. */
public final class ReserveThresholds implements SchedulingRule {
  private final SchedulerParameters parameters;
  private final PriorityConfig priority;
  private final DaemonClock clock;
  private final JobQueue queue;

  public ReserveThresholds(
      SchedulerParameters parameters, PriorityConfig priority, DaemonClock clock, JobQueue queue) {
    this.parameters = parameters;
    this.priority = priority;
    this.clock = clock;
    this.queue = queue;
  }

  public static boolean areSet(SchedulerParameters parameters) {
    return parameters.minAgeToReserve() > 0 || parameters.minPriorityToReserve() > 0;
  }

  @Override
  public boolean mayReserveNodes(JobQueueEntry entry) {
    return clock.now() >= oldEnoughAt(entry) && entry.priority >= parameters.minPriorityToReserve();
  }

  @Override
  public long nextChange(long now) {
    long first = Agenda.NEVER;
    if (parameters.minPriorityToReserve() > 0 && priority.multifactor()) {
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
