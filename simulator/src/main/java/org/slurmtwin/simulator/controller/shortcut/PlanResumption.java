package org.slurmtwin.simulator.controller.shortcut;

import org.slurmtwin.simulator.controller.backfill.BackfillWindow;
import org.slurmtwin.simulator.controller.backfill.NodeSpace;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.daemon.StateChanges;
import org.slurmtwin.simulator.controller.state.JobQueue;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;

/**
 * Lets a cycle go on with the last one's plan. If no node and no running job has changed, the queue
 * has changed only behind where that cycle stopped, and the {@link CycleHorizon} has not passed,
 * then planning from the start would arrive at the same place with the same plan.
 */
public final class PlanResumption implements JobQueue.Listener {
  private final DaemonClock clock;
  private final StateChanges changes;
  private final CycleHorizon horizon;
  private final BackfillWindow window;
  private final NodeSpace space;
  private long plannedOn = -1;
  private int firstChange;

  public PlanResumption(
      DaemonClock clock,
      StateChanges changes,
      CycleHorizon horizon,
      BackfillWindow window,
      NodeSpace space) {
    this.clock = clock;
    this.changes = changes;
    this.horizon = horizon;
    this.window = window;
    this.space = space;
  }

  /** Takes up the plan that reached that position, or returns false if a new one is needed. */
  boolean resume(int position) {
    boolean valid =
        plannedOn == changes.clusterVersion()
            && firstChange >= position
            && clock.now() < horizon.validUntil();
    plannedOn = changes.clusterVersion();
    firstChange = Integer.MAX_VALUE;
    if (valid) {
      space.moveEnds(window.roundDown(clock.now()), window.end());
      horizon.resumed();
    }
    return valid;
  }

  /** The present plan is not to be taken up again. */
  void discard() {
    plannedOn = -1;
  }

  @Override
  public void inserted(int position, JobQueueEntry entry) {
    firstChange = Math.min(firstChange, position);
  }

  @Override
  public void removed(int position, JobQueueEntry entry) {
    firstChange = Math.min(firstChange, position);
  }

  @Override
  public void reordered() {
    firstChange = -1;
  }
}
