package org.slurmtwin.simulator.controller.sched;

import org.slurmtwin.simulator.controller.config.SchedulerParameters;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.engine.Timer;

/**
 * When the main scheduler runs: a full pass every sched_interval, and a short one on request, at
 * most every batch_sched_delay.
 */
public final class MainScheduler {
  /** A way to run a {@link MainPass}. */
  @FunctionalInterface
  public interface Runner {
    /**
     * Runs a pass over so many entries.
     *
     * @return the first second in which a full pass could do anything, unless the state changes;
     *     the present one is always a safe answer
     */
    long run(long depth);
  }

  /** What lasts as long as the slurmctld process. */
  public static final class State {
    private long lastTick;
    private long lastPass = -EventQueue.NEVER;
    private boolean requested;

    public State(long t0) {
      lastTick = t0;
    }
  }

  private final SchedulerParameters parameters;
  private final State state;
  private final DaemonClock clock;
  private final Runner runner;
  private final Timer tick;
  private final Timer atOnce;

  /** Whether nothing has changed since the last pass began. */
  private boolean unchanged = true;

  public MainScheduler(
      SchedulerParameters parameters, State state, DaemonClock clock, Runner runner) {
    this.parameters = parameters;
    this.state = state;
    this.clock = clock;
    this.runner = runner;
    tick = clock.routine(Phase.TICK, this::onTick);
    atOnce = clock.routine(Phase.EARLY_END, () -> run(parameters.shortPassDepth()));
  }

  /** Asks for a short pass. A full one that comes first serves instead. */
  public void request() {
    state.requested = true;
    if (parameters.interval() > 0) {
      long shortPass = Math.max(state.lastTick, lastFullPass()) + parameters.batchDelay();
      tick.noLaterThan(Math.min(nextFullPass(clock.now()), Math.max(shortPass, notBefore())));
    }
  }

  /** Takes over a request that the same process has not served yet. */
  public void renewRequest() {
    if (state.requested) {
      request();
    }
  }

  /** A node has reported the end of a clean-up, which runs a short pass outside the ticks. */
  public void passAtOnce() {
    if (parameters.defer()) {
      request();
    } else if (parameters.interval() > 0 && !atOnce.isSet()) {
      atOnce.at(Math.max(clock.now(), notBefore()));
    }
  }

  /** What the last pass said of the next ones no longer holds. */
  public void stateChanged() {
    if (unchanged) {
      unchanged = false;
      runFullPassesFrom(clock.now());
    }
  }

  private void onTick() {
    long now = clock.now();
    state.lastTick = now;
    state.requested = false;
    boolean full = (now - clock.t0()) % parameters.interval() == 0;
    run(full ? Long.MAX_VALUE : parameters.shortPassDepth());
  }

  private void run(long depth) {
    state.lastPass = clock.now();
    unchanged = true;
    runFullPassesFrom(runner.run(depth));
  }

  private void runFullPassesFrom(long time) {
    if (parameters.interval() > 0) {
      tick.noLaterThan(nextFullPass(time));
    }
  }

  private long nextFullPass(long from) {
    return clock.nextPeriodic(Phase.TICK, from, parameters.interval());
  }

  /** Counts one that was left out too; before the first, it is the controller's start. */
  private long lastFullPass() {
    return nextFullPass(clock.now()) - parameters.interval();
  }

  /** The end of sched_min_interval. */
  private long notBefore() {
    long full = lastFullPass();
    return Math.max(state.lastPass, full > clock.t0() ? full : -EventQueue.NEVER)
        + parameters.minInterval();
  }
}
