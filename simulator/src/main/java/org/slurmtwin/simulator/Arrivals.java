package org.slurmtwin.simulator;

import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.engine.Timer;
import org.slurmtwin.simulator.fork.DeepCopy;
import org.slurmtwin.simulator.workload.JobStream;
import org.slurmtwin.simulator.workload.Workload;
import org.slurmtwin.simulator.world.scenario.ClusterModel;

/** Submits a workload's jobs as their times come, reading only one ahead. */
final class Arrivals {
  private final Workload workload;
  private final JobStream jobs;
  private final ClusterModel model;
  private final EventQueue eventQueue;
  private final Timer timer;
  private @Nullable Job next;
  private long submitted;

  Arrivals(Workload workload, ClusterModel model, EventQueue eventQueue) {
    this.workload = workload;
    jobs = workload.open();
    this.model = model;
    this.eventQueue = eventQueue;
    timer = eventQueue.timer(Phase.SUBMIT, this::submitDue);
    next = jobs.next();
    if (next != null) {
      timer.at(next.submit() < 0 ? model.warmStart() : next.submit());
    }
  }

  boolean hasMore() {
    return next != null;
  }

  /** A pass over the workload cannot be copied, so a fork gets a new one at the same job. */
  void prepare(DeepCopy fork) {
    JobStream again = workload.open();
    for (long i = 0; i <= submitted && hasMore(); i++) {
      again.next();
    }
    fork.replace(jobs, again);
  }

  void close() {
    jobs.close();
  }

  private void submitDue() {
    for (; next != null && next.submit() <= eventQueue.now(); next = jobs.next()) {
      submitted++;
      model.submit(next);
    }
    if (next != null) {
      timer.at(next.submit());
    }
  }
}
