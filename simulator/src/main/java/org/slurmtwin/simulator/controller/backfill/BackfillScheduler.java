package org.slurmtwin.simulator.controller.backfill;

import org.slurmtwin.simulator.controller.config.BackfillParameters;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.engine.Timer;

/**
 * When backfill runs: bf_interval after its last cycle, if a job or node was updated since. A cycle
 * that reserves nodes is itself an update, so while jobs wait, one follows another.
 */
public final class BackfillScheduler {
  /** A way to run a {@link BackfillCycle}. */
  @FunctionalInterface
  public interface Runner {
    /**
     * Runs a cycle.
     *
     * @return the first second in which another could do otherwise, unless the state changes; the
     *     present one is always a safe answer
     */
    long run();
  }

  /** What lasts as long as the slurmctld process. */
  public static final class State {
    private long lastCycle;
    private long lastUpdate;

    public State(long t0) {
      lastCycle = t0;
      lastUpdate = t0;
    }
  }

  private final BackfillParameters parameters;
  private final State state;
  private final DaemonClock clock;
  private final BackfillCycle cycle;
  private final Runner runner;
  private final Timer timer;

  /** Whether the last cycle marked a node as PLANNED. Clearing that mark is an update too. */
  private boolean markedNodes;

  /** Whether nothing has changed since the last cycle began. */
  private boolean unchanged;

  /** Whether the cycles before the timer's are left out, as repeats of the last one. */
  private boolean skipping;

  public BackfillScheduler(
      BackfillParameters parameters,
      State state,
      DaemonClock clock,
      BackfillCycle cycle,
      Runner runner) {
    this.parameters = parameters;
    this.state = state;
    this.clock = clock;
    this.cycle = cycle;
    this.runner = runner;
    timer = clock.routine(Phase.BACKFILL, this::run);
  }

  /** A job or node was updated. */
  public void updated() {
    state.lastUpdate = clock.now();
    if (parameters.enabled() && !skipping && !timer.isSet()) {
      timer.onOrAfter(state.lastCycle + parameters.interval());
    }
  }

  /** What the last cycle said of the next ones no longer holds. */
  public void stateChanged() {
    unchanged = false;
    if (skipping) {
      skipping = false;
      long next =
          EventQueue.onGrid(clock.next(Phase.BACKFILL), state.lastCycle, parameters.interval());
      state.lastCycle = next - parameters.interval();
      timer.at(next);
    }
  }

  /** Before this second, an update makes no difference to when cycles run. */
  public long ignoresUpdatesUntil() {
    return !parameters.enabled() ? EventQueue.NEVER : skipping ? timer.second() : clock.now();
  }

  private void run() {
    long now = clock.now();
    state.lastCycle = now;
    skipping = false;
    unchanged = true;
    cycle.buildQueue();
    long repeatsUntil = runner.run();
    boolean runsAgain = cycle.reservedAny() || markedNodes || state.lastUpdate >= now;
    markedNodes = parameters.unplanningIsAnUpdate() && cycle.markedNodes();
    if (cycle.reservedAny() && unchanged && repeatsUntil > now) {
      skipping = true;
      timer.at(EventQueue.onGrid(repeatsUntil, now, parameters.interval()));
    } else if (runsAgain) {
      updated();
    }
  }
}
