package org.slurmtwin.simulator.controller.policy;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.slurmtwin.simulator.controller.accounting.AssocManager;
import org.slurmtwin.simulator.controller.accounting.AssocNode;
import org.slurmtwin.simulator.controller.accounting.LimitContext;
import org.slurmtwin.simulator.controller.accounting.TresCounts;
import org.slurmtwin.simulator.controller.accounting.TresIndex;
import org.slurmtwin.simulator.controller.config.AccountingConfig;
import org.slurmtwin.simulator.controller.config.PriorityConfig;
import org.slurmtwin.simulator.controller.config.UsageResetPeriod;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.state.JobQueue;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.RunningJob;
import org.slurmtwin.simulator.controller.state.RunningJobs;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.topology.placement.cluster.JobResources;

/** Charges running jobs to their associations and QOS, and lets old usage decay. */
public final class UsageAccrual implements RunningJobs.Listener {
  private static final double LN_2 = 0.693; // to as many digits as Slurm takes

  /** A running job, and how far it has been charged. */
  private static final class Meter {
    final LimitContext limits;
    final TresCounts amounts;
    final double billing;
    final long limitEnd;
    long chargedUntil;

    /** A suspended job counts against limits, but is not charged. */
    boolean suspended;

    /** The seconds that it counts with against limits on running minutes. */
    long committed;

    Meter(LimitContext limits, TresCounts amounts, long limitEnd, long chargedUntil) {
      this.limitEnd = limitEnd;
      this.limits = limits;
      this.amounts = amounts;
      billing = amounts.get(TresIndex.BILLING);
      this.chargedUntil = chargedUntil;
    }
  }

  private final PriorityConfig config;
  private final DaemonClock clock;
  private final AssocManager database;
  private final Associations associations;
  private final Tres tres;
  private final Map<JobRecord, Meter> meters = new LinkedHashMap<>();
  private final double keptEachSecond;

  /**
   * Unless limits are enforced, Slurm never charges what a job used since the last recalculation
   * (odd).
   */
  private final boolean chargesAtEnd;

  /** How many recalculations it takes from here until the factors stand still. */
  private int roundsDue;

  private long nextReset;

  // Most running jobs are charged for the same span, the period of recalculation.
  private long lastSpan;
  private double lastSpanDecayed;

  public UsageAccrual(
      PriorityConfig config,
      AccountingConfig accounting,
      DaemonClock clock,
      AssocManager database,
      Associations associations,
      Tres tres) {
    this.config = config;
    this.clock = clock;
    this.database = database;
    this.associations = associations;
    this.tres = tres;
    chargesAtEnd = accounting.enforcesLimits();
    keptEachSecond = config.decayHalfLife() == 0 ? 1 : 1 - LN_2 / config.decayHalfLife();
    nextReset = config.usageResetPeriod().firstAfter(database.lastReset, clock.epoch());
    if (config.usageResetPeriod() == UsageResetPeriod.NOW && clock.now() == clock.t0()) {
      database.resetUsage();
    }
    database.updateFairShares(config);
  }

  /** Whether the next recalculation has usage to take in. Decay alone moves no factor. */
  boolean hasNewUsage() {
    return roundsDue > 0;
  }

  @Override
  public void count(RunningJob running, int sign) {
    if (running.limits == null) {
      return;
    }
    Meter meter;
    if (sign > 0) {
      JobResources allocation = running.job.allocation();
      TresCounts amounts =
          running.limits.hasLimits() || !running.partition.billing.weighsOnlyCpus()
              ? tres.of(running.job, running.partition, allocation)
              : Tres.billedCpus(running.partition, allocation);
      meter = new Meter(running.limits, amounts, running.end, clock.now());
      meter.suspended = running.job.status.state == JobState.SUSPENDED;
      meters.put(running.job, meter);
      commitUntil(meter, meter.limitEnd);
    } else {
      meter = requireNonNull(meters.remove(running.job));
      if (chargesAtEnd || running.job.status.state.holdsNodes()) {
        charge(meter);
      }
      commitUntil(meter, clock.now());
    }
    roundsDue = config.usesEffectiveUsage() ? 2 : 1;
    meter.limits.countRunning(meter.amounts, sign);
  }

  /** Lets usage decay, and clears it if PriorityUsageResetPeriod has come round. */
  void decayUntil(long time) {
    if (time >= nextReset) {
      database.resetUsage();
      database.updateFairShares(config);
      database.lastReset = time;
      nextReset = config.usageResetPeriod().firstAfter(time, clock.epoch());
    }
    database.decayUntil(time, keptEachSecond);
  }

  void recalculate(JobQueue queue) {
    decayUntil(clock.now());
    if (roundsDue == 0) {
      return;
    }
    if (config.usesEffectiveUsage()) {
      database.rateAccounts(config);
      chargeAndRateInOrder(queue);
    } else {
      meters.values().forEach(this::charge);
      database.updateFairShares(config);
    }
    roundsDue -= meters.isEmpty() ? 1 : 0;
  }

  /** Slurm goes through its jobs once, so a user's factor lacks the new usage of younger jobs. */
  private void chargeAndRateInOrder(JobQueue queue) {
    Map<AssocNode, Long> oldestWaiting = new LinkedHashMap<>();
    for (int i = 0; i < queue.size(); i++) {
      JobQueueEntry entry = queue.get(i);
      if (entry.limits != null) {
        oldestWaiting.merge(entry.limits.association, entry.job.id, Math::min);
      }
    }
    Map<Long, Runnable> steps = new TreeMap<>();
    oldestWaiting.forEach((user, id) -> steps.put(id, user::fairShare));
    meters.forEach((job, meter) -> steps.put(job.id, () -> charge(meter)));
    steps.values().forEach(Runnable::run);
  }

  /**
   * Slurm releases running minutes only when it charges a job: each PriorityCalcPeriod, and at its
   * end.
   */
  private void commitUntil(Meter meter, long end) {
    if (meter.limits.dependsOnTime()) {
      long seconds = (long) (Math.max(0, end - clock.now()) * meter.limits.qos.usageFactor());
      meter.limits.commit(meter.amounts, seconds - meter.committed);
      meter.committed = seconds;
    }
  }

  private void charge(Meter meter) {
    long seconds = meter.suspended ? 0 : clock.now() - meter.chargedUntil;
    meter.chargedUntil = clock.now();
    if (seconds != lastSpan) {
      lastSpan = seconds;
      lastSpanDecayed = seconds * Math.pow(keptEachSecond, (double) seconds);
    }
    double decayed = lastSpanDecayed * meter.limits.qos.usageFactor();
    database.bill(meter.limits.association, decayed * meter.billing);
    if (associations.anyDependsOnTime()) {
      database.spend(meter.limits, meter.amounts, decayed);
      commitUntil(meter, meter.limitEnd);
    }
  }
}
