package org.slurmtwin.simulator.controller;

import org.slurmtwin.model.Settings;
import org.slurmtwin.model.internal.Behavior;
import org.slurmtwin.simulator.engine.Agenda;

/** The stretch of time that a backfill pass plans, and how long the clock leaves its plan true. */
final class PlanWindow {
  final long resolution;
  private final long length;
  private final long epoch;
  private final boolean endRoundsUp;
  private long now;
  private long end;
  private long validUntil;

  PlanWindow(Context context) {
    Settings options = context.schedulerParameters();
    length = 60 * within(options.number("bf_window", 1440), 43_200, 1440);
    resolution = within(options.number("bf_resolution", 60), 3600, 60);
    epoch = context.epoch();
    endRoundsUp = context.has(Behavior.BOOKING_END_ROUNDS_UP);
  }

  /** Slurm logs a value out of range and keeps its default. */
  private static long within(long value, long most, long fallback) {
    return value < 1 || value > most ? fallback : value;
  }

  void moveTo(long now, long validUntil) {
    this.now = now;
    this.validUntil = validUntil;
    end = roundDown(now + length);
  }

  long end() {
    return end;
  }

  long validUntil() {
    return validUntil;
  }

  /** From that second on, a comparison with the clock would go otherwise. */
  void expireAt(long time) {
    validUntil = Math.min(validUntil, time);
  }

  boolean holds(long time) {
    if (time > now + length) {
      expireAt(time - length);
    }
    return time <= now + length;
  }

  /** Notes when the plan, whose end moves on with the clock, will first reach past that time. */
  void dependsOnEnd(long time) {
    if (time >= end) {
      expireAt(roundDown(time) + resolution - length);
    }
  }

  /** Edges are multiples of bf_resolution in Unix time. */
  long roundDown(long time) {
    return time - Agenda.floorMod(time + epoch, resolution);
  }

  long roundEnd(long time) {
    return roundDown(endRoundsUp ? time + resolution - 1 : time);
  }
}
