package org.slurmtwin.simulator.controller.daemon;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.slurmtwin.commands.values.SlurmTimes;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.engine.Timer;

/** One daemon's view of time, and its timers, which all stop when it does. */
public final class DaemonClock {
  private final EventQueue eventQueue;
  private final long t0;
  private final long epoch;
  private final List<Timer> timers = new ArrayList<>();

  /**
   * @param t0 the second in which this slurmctld took charge, from which its periodic work counts
   * @param epoch the Unix time of second 0
   */
  public DaemonClock(EventQueue eventQueue, long t0, long epoch) {
    this.eventQueue = eventQueue;
    this.t0 = t0;
    this.epoch = epoch;
  }

  public long now() {
    return eventQueue.now();
  }

  public long t0() {
    return t0;
  }

  public long epoch() {
    return epoch;
  }

  /** The first second in which the phase has not yet begun. */
  public long next(Phase phase) {
    return eventQueue.next(phase);
  }

  /** The first of {@code t0 + k * period}, k at least 1, from that second on and still to come. */
  public long nextPeriodic(Phase phase, long from, long period) {
    return EventQueue.onGrid(Math.max(Math.max(from, eventQueue.next(phase)), t0 + 1), t0, period);
  }

  /** Reads a moment such as {@code now+60}, as it was meant at that second. */
  public long parse(String text, long typedAt) {
    return SlurmTimes.parse(text, Instant.ofEpochSecond(epoch + typedAt)).getEpochSecond() - epoch;
  }

  /** A timer for work: the run is not over while it is set. */
  public Timer timer(Phase phase, Runnable action) {
    return keep(eventQueue.timer(phase, action));
  }

  /** A timer for a routine that would go on for ever. */
  public Timer routine(Phase phase, Runnable action) {
    return keep(eventQueue.routine(phase, action));
  }

  public void cancelTimers() {
    timers.forEach(Timer::cancel);
  }

  private Timer keep(Timer timer) {
    timers.add(timer);
    return timer;
  }
}
