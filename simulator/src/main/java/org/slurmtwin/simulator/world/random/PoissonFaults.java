package org.slurmtwin.simulator.world.random;

import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.BooleanSupplier;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.engine.Timer;

/** Faults that come at random, each a Poisson process. None of them keeps a run going. */
public final class PoissonFaults {
  /**
   * One process. Its times depend only on its random stream, and those that pass while it is not
   * armed are skipped. So all variants of a scenario see the same faults.
   */
  public final class Clock {
    private final RandomStream random;
    private final double meanGap;
    private final BooleanSupplier inject;
    private double due;
    private long draws;
    private boolean armed;

    private Clock(RandomStream random, double perHour, BooleanSupplier inject) {
      this.random = random;
      this.inject = inject;
      meanGap = 3600 / perHour;
    }

    public void arm() {
      if (!armed) {
        armed = true;
        while (due < eventQueue.now() + 1) {
          due -= meanGap * StrictMath.log(random.roll(draws++));
        }
        queue.add(this);
        timer.noLaterThan((long) due);
      }
    }
  }

  private final EventQueue eventQueue;
  private final Timer timer;
  private final PriorityQueue<Clock> queue =
      new PriorityQueue<>(Comparator.comparingDouble(clock -> clock.due));

  public PoissonFaults(EventQueue eventQueue) {
    this.eventQueue = eventQueue;
    timer = eventQueue.routine(Phase.COMMAND, this::fireDue);
  }

  /** {@code inject} returns whether the clock stays armed. */
  public Clock clock(RandomStream random, double perHour, BooleanSupplier inject) {
    return new Clock(random, perHour, inject);
  }

  private void fireDue() {
    while (!queue.isEmpty() && (long) queue.element().due <= eventQueue.now()) {
      Clock clock = queue.remove();
      clock.armed = false;
      if (clock.inject.getAsBoolean()) {
        clock.arm();
      }
    }
    timer.at(queue.isEmpty() ? EventQueue.NEVER : (long) queue.element().due);
  }
}
