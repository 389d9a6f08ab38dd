package org.slurmtwin.simulator.invariant;

import java.util.function.BiConsumer;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.result.Summary;

/** Watches one run. It fails by throwing an {@link AssertionError}, such as a {@link Breach}. */
@FunctionalInterface
public interface Check {
  /** {@code state} already shows the event. */
  void on(Event event, RunState state);

  /** Called after the last event of each second that had any. */
  default void settle(RunState state) {}

  default void end(Summary summary, RunState state) {}

  static Check atEnd(BiConsumer<Summary, RunState> judge) {
    return new Check() {
      @Override
      public void on(Event event, RunState state) {}

      @Override
      public void end(Summary summary, RunState state) {
        judge.accept(summary, state);
      }
    };
  }
}
