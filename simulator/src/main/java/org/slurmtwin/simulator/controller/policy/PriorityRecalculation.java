package org.slurmtwin.simulator.controller.policy;

import org.slurmtwin.simulator.controller.config.PriorityConfig;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.daemon.SchedulerWakeups;
import org.slurmtwin.simulator.controller.state.JobCounts;
import org.slurmtwin.simulator.controller.state.JobQueue;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.engine.Timer;

/**
 * Every PriorityCalcPeriod: lets usage decay, charges running jobs and sorts the queue again. It
 * rests while there is no job to rank and no usage to take in.
 */
public final class PriorityRecalculation {
  private final long period;
  private final DaemonClock clock;
  private final JobCounts counts;
  private final JobQueue queue;
  private final Priorities priorities;
  private final UsageAccrual usage;
  private final SchedulerWakeups wakeups;
  private final Timer timer;

  public PriorityRecalculation(
      PriorityConfig config,
      DaemonClock clock,
      JobCounts counts,
      JobQueue queue,
      Priorities priorities,
      UsageAccrual usage,
      SchedulerWakeups wakeups) {
    period = config.calcPeriod();
    this.clock = clock;
    this.counts = counts;
    this.queue = queue;
    this.priorities = priorities;
    this.usage = usage;
    this.wakeups = wakeups;
    timer = clock.routine(Phase.PRIORITY, this::run);
  }

  /** Sets the next recalculation, after making up for the decay of those left out. */
  public void keepRunning() {
    if (period > 0 && !timer.isSet() && (counts.anyPending() || usage.hasNewUsage())) {
      long next = clock.nextPeriodic(Phase.PRIORITY, clock.now(), period);
      usage.decayUntil(next - period);
      timer.at(next);
    }
  }

  private void run() {
    usage.recalculate(queue);
    if (counts.anyPending()) {
      priorities.recalculate(clock.now(), queue);
      wakeups.jobsUpdated();
    }
    keepRunning();
  }
}
