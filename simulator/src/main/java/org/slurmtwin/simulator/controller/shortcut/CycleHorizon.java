package org.slurmtwin.simulator.controller.shortcut;

import org.slurmtwin.simulator.controller.backfill.BackfillWindow;
import org.slurmtwin.simulator.controller.backfill.NodeSpace;
import org.slurmtwin.simulator.controller.backfill.SparseNodeSet;
import org.slurmtwin.simulator.controller.backfill.WillRunQuery;
import org.slurmtwin.simulator.controller.backfill.WillRunTest;
import org.slurmtwin.simulator.controller.config.BackfillParameters;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.policy.SchedulingRules;
import org.slurmtwin.simulator.controller.state.JobsByEnd;
import org.slurmtwin.simulator.controller.state.RunningJobs;
import org.slurmtwin.simulator.engine.EventQueue;

/**
 * Works out for how long backfill would make the same plan, so that the cycles until then can be
 * left out. A cycle reads the clock only to compare it with other times. This watches the will-run
 * tests, and keeps the first second in which one of those comparisons would go the other way.
 */
public final class CycleHorizon implements NodeSpace.Listener {
  private final BackfillParameters parameters;
  private final DaemonClock clock;
  private final JobsByEnd running;
  private final SchedulingRules rules;
  private final BackfillWindow window;
  private final NodeSpace space;
  private long planEnd;
  private long validUntil;

  public CycleHorizon(
      BackfillParameters parameters,
      DaemonClock clock,
      RunningJobs running,
      SchedulingRules rules,
      BackfillWindow window,
      NodeSpace space) {
    this.parameters = parameters;
    this.clock = clock;
    this.running = running.byEnd;
    this.rules = rules;
    this.window = window;
    this.space = space;
  }

  /** Until this second, and while the state stays the same, a cycle would plan as the last did. */
  long validUntil() {
    return Math.min(validUntil, space.begin(1));
  }

  /** Call it when a cycle ends. */
  void askRules() {
    expireAt(rules.nextChange(clock.now()));
  }

  /** The plan is taken up again at a later second. */
  void resumed() {
    planEnd = window.end();
  }

  public WillRunTest watching(WillRunTest test) {
    return query -> {
      long start = test.test(query);
      note(query, start);
      return start;
    };
  }

  @Override
  public void cleared() {
    planEnd = window.end();
    // A job that is past its limit counts as ending now, and a running job's reservation moves.
    validUntil = parameters.reservesRunningJobs() ? clock.now() : running.firstEnd();
  }

  @Override
  public void reserved(SparseNodeSet nodes, long from) {}

  private void note(WillRunQuery query, long start) {
    long now = clock.now();
    if (validUntil <= now) {
      return;
    }
    long limit = query.entry().shortestLimit;

    if (query.from() == now) {
      // The span of the first try moves with the clock, and will reach the next slot.
      expireAt(space.begin(space.slotAt(now + limit, 0) + 1) - limit);
    }
    if (start == now) {
      expireAt(now);
    } else if (start == EventQueue.NEVER) {
      dependsOnWindow(query.nextTry());
    } else {
      dependsOnWindow(start);
      dependsOnWindow(start + window.resolution);
      dependsOnWindow(window.roundEnd(start + limit));
    }
  }

  /** The window's end moves with the clock, and will pass a time that now lies beyond it. */
  private void dependsOnWindow(long time) {
    if (time >= planEnd && time < EventQueue.NEVER) {
      boolean beyond = time > clock.now() + window.length;
      expireAt((beyond ? time : window.roundDown(time) + window.resolution) - window.length);
    }
  }

  void expireAt(long time) {
    validUntil = Math.min(validUntil, time);
  }
}
