package org.slurmtwin.simulator.engine;

/** An action that can be set, moved and cancelled without allocating. */
public final class Timer {
  private final EventQueue eventQueue;
  final Phase phase;
  final Runnable action;
  final boolean keepsRunAlive;
  long moment;
  long serial;
  int position = -1;

  Timer(EventQueue eventQueue, Phase phase, boolean keepsRunAlive, Runnable action) {
    this.eventQueue = eventQueue;
    this.phase = phase;
    this.keepsRunAlive = keepsRunAlive;
    this.action = action;
  }

  /** Fires in that second; if the moment has passed, as soon as the present action is over. */
  public void at(long second) {
    if (second >= EventQueue.NEVER) {
      cancel();
    } else {
      eventQueue.place(this, second);
    }
  }

  /** Fires in the first second, from {@code second} on, in which its phase is still to come. */
  public void onOrAfter(long second) {
    at(Math.max(second, eventQueue.next(phase)));
  }

  /** As {@link #onOrAfter}, unless it is already set to fire sooner. */
  public void noLaterThan(long second) {
    long due = Math.max(second, eventQueue.next(phase));
    if (due < second()) {
      at(due);
    }
  }

  /** The second in which it fires; {@link EventQueue#NEVER} if it is not set. */
  public long second() {
    return isSet() ? EventQueue.secondOf(moment) : EventQueue.NEVER;
  }

  public boolean isSet() {
    return position >= 0;
  }

  public void cancel() {
    if (isSet()) {
      eventQueue.remove(this);
    }
  }
}
