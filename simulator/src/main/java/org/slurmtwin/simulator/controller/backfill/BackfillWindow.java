package org.slurmtwin.simulator.controller.backfill;

import org.slurmtwin.simulator.controller.config.BackfillParameters;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.engine.EventQueue;

/** The stretch of time that a cycle plans: bf_window from now, in steps of bf_resolution. */
public final class BackfillWindow {
  public final long length;
  public final long resolution;

  private final DaemonClock clock;
  private final boolean endRoundsUp;

  public BackfillWindow(BackfillParameters parameters, DaemonClock clock) {
    this.clock = clock;
    length = parameters.window();
    resolution = parameters.resolution();
    endRoundsUp = parameters.endRoundsUp();
  }

  /** Whether a job that would start then is still planned. */
  boolean holds(long start) {
    return start <= clock.now() + length;
  }

  /** Where the plan ends. */
  public long end() {
    return roundDown(clock.now() + length);
  }

  /** The edges of a plan are multiples of bf_resolution in Unix time. */
  public long roundDown(long time) {
    return time - EventQueue.floorMod(time + clock.epoch(), resolution);
  }

  /** Rounds the end of a reservation. */
  public long roundEnd(long time) {
    return roundDown(endRoundsUp ? time + resolution - 1 : time);
  }
}
