package org.slurmtwin.simulator.controller.policy;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.Map;
import org.slurmtwin.simulator.controller.accounting.AssocManager;
import org.slurmtwin.simulator.controller.accounting.LimitContext;
import org.slurmtwin.simulator.controller.accounting.TresCounts;
import org.slurmtwin.simulator.controller.accounting.TresIndex;
import org.slurmtwin.simulator.controller.config.PriorityConfig;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.RunningJob;
import org.slurmtwin.simulator.controller.state.RunningJobs;
import org.slurmtwin.simulator.event.JobState;

/** Charges running jobs to their associations and QOS, and lets old usage decay. */
public final class UsageAccrual implements RunningJobs.Listener {
  private static final double LN_2 = 0.693; // to as many digits as Slurm takes

  /** A running job, and how far it has been charged. */
  private static final class Meter {
    final LimitContext limits;
    final TresCounts amounts;
    long chargedUntil;

    /** A suspended job counts against limits, but is not charged. */
    boolean suspended;

    Meter(LimitContext limits, TresCounts amounts, long chargedUntil) {
      this.limits = limits;
      this.amounts = amounts;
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
  private boolean hasNewUsage;

  // Most running jobs are charged for the same span, the period of recalculation.
  private long lastSpan;
  private double lastSpanDecayed;

  public UsageAccrual(
      PriorityConfig config,
      DaemonClock clock,
      AssocManager database,
      Associations associations,
      Tres tres) {
    this.config = config;
    this.clock = clock;
    this.database = database;
    this.associations = associations;
    this.tres = tres;
    keptEachSecond = config.decayHalfLife() == 0 ? 1 : 1 - LN_2 / config.decayHalfLife();
    database.updateFairShares(config);
  }

  /** Whether the next recalculation has usage to take in. Decay alone moves no factor. */
  boolean hasNewUsage() {
    return hasNewUsage;
  }

  @Override
  public void count(RunningJob running, int sign) {
    if (running.limits == null) {
      return;
    }
    Meter meter;
    if (sign > 0) {
      TresCounts amounts = tres.of(running.job, running.partition, running.job.allocation());
      meter = new Meter(running.limits, amounts, clock.now());
      meter.suspended = running.job.status.state == JobState.SUSPENDED;
      meters.put(running.job, meter);
    } else {
      meter = requireNonNull(meters.remove(running.job));
      charge(meter);
    }
    hasNewUsage = true;
    meter.limits.countRunning(meter.amounts, running.end, sign);
  }

  void decayUntil(long time) {
    database.decayUntil(time, keptEachSecond);
  }

  void recalculate() {
    decayUntil(clock.now());
    if (hasNewUsage) {
      meters.values().forEach(this::charge);
      database.updateFairShares(config);
      hasNewUsage = !meters.isEmpty();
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
    database.bill(meter.limits.association, decayed * meter.amounts.get(TresIndex.BILLING));
    if (associations.anyDependsOnTime()) {
      database.spend(meter.limits, meter.amounts, decayed);
    }
  }
}
