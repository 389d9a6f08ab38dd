package org.slurmtwin.study.advise;

import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongSupplier;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.result.Summary;

/** A moment on the wall clock by which something must be over. */
record Deadline(LongSupplier clock, long nanos) {
  double secondsLeft() {
    return Math.max(0, (nanos - clock.getAsLong()) / 1e9);
  }

  boolean hasPassed() {
    return clock.getAsLong() - nanos >= 0;
  }

  /** Returns the moment by which that share of the time left is used. */
  Deadline share(double share) {
    return within(share * secondsLeft());
  }

  /** Returns the moment so many seconds from now, or this one if it is sooner. */
  Deadline within(double seconds) {
    return new Deadline(clock, clock.getAsLong() + (long) (1e9 * Math.min(seconds, secondsLeft())));
  }

  /**
   * Plays a simulation to its end, or returns nothing if this moment comes first. The simulation is
   * then between two steps, and can still be finished.
   */
  Optional<Summary> run(Simulation simulation) {
    var expired = new AtomicBoolean();
    simulation.listen(
        event -> {
          if (!expired.get() && hasPassed()) {
            expired.set(true);
            Thread.currentThread().interrupt();
          }
        });
    try {
      return Optional.of(simulation.run());
    } catch (CancellationException e) {
      if (!expired.get()) {
        throw e;
      }
      return Optional.empty();
    } finally {
      if (expired.get()) {
        Thread.interrupted();
      }
    }
  }
}
