package org.slurmtwin.emulator.cluster;

import java.util.HashMap;
import java.util.Map;

/** Which simulated second it should be, by this machine's clock. */
public final class Clock {
  /** How long a real process gets, in real time, to act on its start or on a signal. */
  private static final long HOLD_NANOS = 2_000_000_000L;

  private static final double NANOS = 1e9;

  private final Map<Object, Long> heldUntil = new HashMap<>();
  private double speed;
  private double second;
  private long since = System.nanoTime();

  Clock() {}

  /** Simulated seconds in a real one; 0 while the clock stands. */
  public double speed() {
    return speed;
  }

  /** Keeps a clock that is faster than real time from leaving a real process behind. */
  public void holdFor(Object process) {
    heldUntil.put(process, System.nanoTime() + HOLD_NANOS);
  }

  public void release(Object process) {
    heldUntil.remove(process);
  }

  boolean isHeld() {
    long now = System.nanoTime();
    heldUntil.values().removeIf(until -> until - now <= 0);
    return !heldUntil.isEmpty();
  }

  double exact() {
    return second + speed * (System.nanoTime() - since) / NANOS;
  }

  void set(double newSecond, double newSpeed) {
    second = newSecond;
    speed = newSpeed;
    since = System.nanoTime();
  }

  /** Keeps its place within the second. */
  void jumpTo(long wholeSecond) {
    set(wholeSecond + exact() % 1, speed);
  }

  long nanosUntil(long wholeSecond) {
    return speed == 0 ? Long.MAX_VALUE : (long) ((wholeSecond - exact()) / speed * NANOS);
  }
}
