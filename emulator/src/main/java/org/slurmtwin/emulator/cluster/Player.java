package org.slurmtwin.emulator.cluster;

import java.util.ArrayList;
import java.util.List;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.world.WorldControl;

/** Plays the simulation as far as the clock allows. */
final class Player {
  /** A clock that the simulation cannot keep up with is put back after this long. */
  private static final long LONGEST_CATCH_UP_NANOS = 50_000_000;

  private static final long SECOND_NANOS = 1_000_000_000;

  private final Simulation simulation;
  private final WorldControl control;
  private final Clock clock;
  private final List<Runnable> reviews = new ArrayList<>();
  private long lastMoved = System.nanoTime();

  Player(Simulation simulation, WorldControl control, Clock clock) {
    this.simulation = simulation;
    this.control = control;
    this.clock = clock;
  }

  void afterEachPlay(Runnable review) {
    reviews.add(review);
  }

  /** Returns whether anything happened. */
  boolean catchUp() {
    long due = (long) clock.exact();
    boolean eventful = control.nextSecond() <= Math.max(due, simulation.now());
    playTowards(due, clock.speed() > 1);
    if (simulation.now() < due && System.nanoTime() - lastMoved >= SECOND_NANOS) {
      play(simulation.now() + 1); // a clock that is held still keeps up with real time
    }
    if (simulation.now() != due) {
      clock.jumpTo(simulation.now());
    }
    return eventful;
  }

  /** With {@code hurried}, it stops early for real processes, and to let calls in. */
  void playTowards(long target, boolean hurried) {
    long began = System.nanoTime();
    play(simulation.now());
    while (simulation.now() < target
        && !(hurried && (clock.isHeld() || System.nanoTime() - began > LONGEST_CATCH_UP_NANOS))) {
      play(Math.min(target, control.nextSecond()));
    }
  }

  void play(long second) {
    if (!simulation.isFinished()) {
      lastMoved = second > simulation.now() ? System.nanoTime() : lastMoved;
      simulation.advanceTo(second);
      reviews.forEach(Runnable::run);
    }
  }
}
