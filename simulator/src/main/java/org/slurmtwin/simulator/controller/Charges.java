package org.slurmtwin.simulator.controller;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.Map;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.TimeLimit;

/**
 * Charges running jobs to their associations and QOS, lets old usage decay, and updates fair
 * shares.
 */
final class Charges implements RunningJobs.Ledger {
  private static final double LN_2 = 0.693; // to as many digits as Slurm takes

  private static final class Tab {
    final Standing standing;
    final Map<String, Long> amounts;
    final double billing;
    long chargedUntil;

    Tab(Standing standing, Map<String, Long> amounts, long chargedUntil) {
      this.standing = standing;
      this.amounts = amounts;
      billing = amounts.getOrDefault("billing", 0L);
      this.chargedUntil = chargedUntil;
    }
  }

  private final Context context;
  private final Accounting accounting;
  private final Books books;
  private final Map<Task, Tab> tabs = new LinkedHashMap<>();
  private final double keptEachSecond;
  private final boolean fairTree;
  private final double dampening;
  private boolean unsettled;

  // Most running jobs are charged for the same span: the period of recalculation.
  private long lastSpan;
  private double lastSpanDecayed;

  Charges(Context context, Accounting accounting) {
    this.context = context;
    this.accounting = accounting;
    books = context.store().books;
    Settings settings = context.settings();
    long halfLife =
        settings.time("PriorityDecayHalfLife").map(TimeLimit::seconds).orElse(7 * 86_400L);
    keptEachSecond = halfLife == 0 ? 1 : 1 - LN_2 / halfLife;
    Settings flags = settings.options("PriorityFlags");
    fairTree = !flags.has("NO_FAIR_TREE") && !flags.has("DEPTH_OBLIVIOUS");
    dampening = (double) Math.max(1, settings.number("FairShareDampeningFactor", 1));
    updateFactors();
  }

  /** Whether the next recalculation has usage to take in. */
  boolean isUnsettled() {
    return unsettled;
  }

  @Override
  public void count(Holding job, int sign) {
    Standing standing = accounting.standing(job.task, job.partition);
    if (standing == null) {
      return;
    }
    job.standing = standing;
    Tab tab =
        sign > 0
            ? new Tab(
                standing,
                accounting.tres.of(job.task, job.partition, job.allocation),
                context.now())
            : requireNonNull(tabs.remove(job.task));
    if (sign > 0) {
      tabs.put(job.task, tab);
    } else {
      charge(tab);
    }
    unsettled = true;
    tab.standing.usages.forEach(usage -> usage.count(tab.amounts, job.end, sign));
  }

  void decayUntil(long time) {
    if (time > books.lastDecay && accounting.isEnabled()) {
      books.decay(Math.pow(keptEachSecond, (double) (time - books.lastDecay)));
      books.lastDecay = time;
    }
  }

  void recalculate() {
    decayUntil(context.now());
    if (unsettled) {
      tabs.values().forEach(this::charge);
      updateFactors();
      unsettled = !tabs.isEmpty();
    }
  }

  private void updateFactors() {
    if (fairTree) {
      FairShare.fairTree(books.root, books.users());
    } else {
      FairShare.classic(books.root, 1, 1, books.root.billed, dampening);
    }
  }

  private void charge(Tab tab) {
    long seconds = context.now() - tab.chargedUntil;
    if (seconds != lastSpan) {
      lastSpan = seconds;
      lastSpanDecayed = seconds * Math.pow(keptEachSecond, (double) seconds);
    }
    double decayed = lastSpanDecayed * tab.standing.qos.usageFactor();
    tab.chargedUntil = context.now();
    double billed = decayed * tab.billing;
    for (Member above = tab.standing.member; above != null; above = above.parent) {
      above.billed += billed;
    }
    if (accounting.timeMatters()) {
      books.timeSpent = true;
      tab.standing.usages.forEach(usage -> usage.spend(tab.amounts, decayed));
    }
  }
}
