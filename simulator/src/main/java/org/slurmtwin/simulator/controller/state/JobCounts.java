package org.slurmtwin.simulator.controller.state;

import org.slurmtwin.simulator.controller.daemon.Signal;

/** How many job records have yet to end, and how many of those are pending. */
public final class JobCounts {
  /** Fires when the first job becomes pending. */
  public final Signal onAnyPending = new Signal();

  private int live;
  private int pending;

  public int live() {
    return live;
  }

  public boolean anyPending() {
    return pending > 0;
  }

  public void countLive(int change) {
    live += change;
  }

  public void countPending(int change) {
    pending += change;
    if (pending == 1 && change > 0) {
      onAnyPending.fire();
    }
  }
}
