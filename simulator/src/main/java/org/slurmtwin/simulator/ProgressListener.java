package org.slurmtwin.simulator;

import java.util.function.DoubleConsumer;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.SimulationListener;

/** Tells what share of a scenario's jobs has ended, each time that it has grown by a hundredth. */
final class ProgressListener implements SimulationListener {
  private final DoubleConsumer report;
  private long expected;
  private long ended;
  private long percent;

  ProgressListener(long jobs, DoubleConsumer report) {
    expected = jobs;
    this.report = report;
  }

  @Override
  public void on(Event event) {
    if (event instanceof Event.JobSubmitted it) {
      expected += it.tasks() - 1;
    } else if (event instanceof Event.JobEnded it && !it.run().requeued()) {
      ended++;
      reach(Math.min(99, 100 * ended / Math.max(1, expected)));
    } else if (event instanceof Event.Finished) {
      reach(100);
    }
  }

  private void reach(long reached) {
    if (reached > percent) {
      percent = reached;
      report.accept((double) reached / 100);
    }
  }
}
