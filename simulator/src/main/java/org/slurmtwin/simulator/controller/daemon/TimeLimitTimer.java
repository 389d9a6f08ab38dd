package org.slurmtwin.simulator.controller.daemon;

import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.engine.Timer;

/** When the controller's 30 s check of running jobs is next needed. */
public final class TimeLimitTimer {
  private static final int PERIOD = 30;

  public final Signal onCheck = new Signal();

  private final DaemonClock clock;
  private final Timer timer;

  public TimeLimitTimer(DaemonClock clock) {
    this.clock = clock;
    timer = clock.routine(Phase.LIMIT_CHECK, onCheck::fire);
  }

  /** Makes sure that the first check from that second on is run. */
  public void checkFrom(long time) {
    if (time < timer.second()) {
      timer.noLaterThan(clock.nextPeriodic(Phase.LIMIT_CHECK, time, PERIOD));
    }
  }
}
