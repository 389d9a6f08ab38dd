package org.slurmtwin.simulator.controller.state;

import java.util.function.Consumer;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.daemon.StateChanges;
import org.slurmtwin.simulator.controller.reason.JobReason;
import org.slurmtwin.simulator.engine.EventBus;
import org.slurmtwin.simulator.event.Event;

/** The one place that changes a pending job's reason. */
public final class PendingReasons {
  private final DaemonClock clock;
  private final EventBus bus;
  private final StateChanges changes;
  private Consumer<JobRecord> listener = job -> {};

  public PendingReasons(DaemonClock clock, EventBus bus, StateChanges changes) {
    this.clock = clock;
    this.bus = bus;
    this.changes = changes;
  }

  public void listen(Consumer<JobRecord> added) {
    Consumer<JobRecord> earlier = listener;
    listener =
        job -> {
          earlier.accept(job);
          added.accept(job);
        };
  }

  public void give(JobRecord job, JobReason reason) {
    JobReason old = job.reason;
    if (old.equals(reason)) {
      return;
    }
    job.reason = reason;
    bus.emit(
        new Event.JobWaits(
            clock.now(), job.count() > 1 ? job.job.name() : job.name(), reason.text()));
    listener.accept(job);
    // The two schedulers can disagree on a job, and then each pass overwrites the other's reason.
    if (job.queued && !old.code().isPlaceInQueue()) {
      changes.clusterChanged();
    } else if (job.queued && !reason.code().isPlaceInQueue()) {
      changes.queueChanged();
    }
  }
}
