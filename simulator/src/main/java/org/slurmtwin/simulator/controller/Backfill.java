package org.slurmtwin.simulator.controller;

import org.slurmtwin.model.internal.Behavior;
import org.slurmtwin.simulator.engine.Agenda;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.engine.Timer;
import org.slurmtwin.topology.placement.cluster.Bits;

/**
 * When backfill runs: bf_interval after its last pass, if anything has changed since. A pass that
 * books a job is itself a change, so with jobs waiting Slurm repeats the same pass for hours. Here
 * it coasts instead, until a real change or the first second at which the pass could differ.
 */
final class Backfill {
  private final Context context;
  private final Daemon daemon;
  private final BackfillPass pass;
  private final Timer timer;
  private final long interval;
  private final boolean enabled;
  private boolean coasting;
  private long coastingOn;
  private boolean markedNodes;

  Backfill(Context context, Daemon daemon) {
    this.context = context;
    this.daemon = daemon;
    pass = new BackfillPass(context, daemon);
    timer = context.timers().routine(Phase.BACKFILL, this::run);
    long asked = context.schedulerParameters().number("bf_interval", 30);
    enabled =
        asked != -1 && context.settings().text("SchedulerType", "backfill").endsWith("backfill");
    interval = asked < 1 ? 30 : asked;
  }

  /** Whether a stamp with no real change behind it could bring on a pass. */
  boolean needsWaking() {
    return enabled && !coasting;
  }

  void wake() {
    Cadence cadence = context.cadence();
    cadence.lastChange = context.now();
    if (coasting && context.changes().version() != coastingOn) {
      stopCoasting();
    } else if (needsWaking() && !timer.isSet()) {
      timer.onOrAfter(cadence.lastBackfill + interval);
    }
  }

  /** Brings the cadence up to date, as if each pass had been run. */
  void stopCoasting() {
    if (coasting) {
      coasting = false;
      Cadence cadence = context.cadence();
      long next =
          Agenda.onGrid(context.timers().next(Phase.BACKFILL), cadence.lastBackfill, interval);
      cadence.lastBackfill = next - interval;
      timer.at(next);
    }
  }

  private void run() {
    long now = context.now();
    coasting = false;
    context.cadence().lastBackfill = now;
    daemon.queue.refresh();
    long version = context.changes().version();
    boolean booked = !daemon.cleanUps.stallsScheduling() && pass.run();
    // Nodes with room are marked as planned, and clearing those marks is a change too.
    boolean changed = booked || markedNodes || context.cadence().lastChange >= now;
    markedNodes =
        booked
            && context.has(Behavior.UNPLANNING_IS_A_CHANGE)
            && Bits.overlap(daemon.nodes.load.open(), daemon.nodes.plannable);
    if (booked && version == context.changes().version()) {
      coasting = true;
      coastingOn = version;
      long horizon = Math.min(pass.validUntil(), daemon.queue.nextReview());
      timer.at(Agenda.onGrid(Math.max(horizon, now + 1), now, interval));
    } else {
      daemon.main.wake();
      if (changed) {
        wake();
      }
    }
  }
}
