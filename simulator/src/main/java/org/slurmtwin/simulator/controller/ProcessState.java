package org.slurmtwin.simulator.controller;

import org.slurmtwin.simulator.controller.backfill.BackfillScheduler;
import org.slurmtwin.simulator.controller.power.PowerSave;
import org.slurmtwin.simulator.controller.sched.MainScheduler;
import org.slurmtwin.simulator.controller.slurmd.PingRounds;

/**
 * What lasts as long as one slurmctld process, through edits of its configuration: above all, the
 * phases of its periodic work.
 *
 * @param t0 the second in which it took charge
 */
record ProcessState(
    long t0,
    MainScheduler.State main,
    BackfillScheduler.State backfill,
    PowerSave.State power,
    PingRounds.State pings) {

  static ProcessState startingAt(long t0) {
    return new ProcessState(
        t0,
        new MainScheduler.State(t0),
        new BackfillScheduler.State(t0),
        new PowerSave.State(t0),
        new PingRounds.State());
  }
}
