package org.slurmtwin.simulator;

import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.engine.Agenda;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.engine.Timer;
import org.slurmtwin.simulator.workload.JobStream;
import org.slurmtwin.simulator.world.scenario.ClusterModel;

/** Submits a workload's jobs as their times come, reading only one ahead. */
final class Arrivals {
  private final JobStream jobs;
  private final ClusterModel model;
  private final Agenda agenda;
  private final Timer timer;
  private @Nullable Job next;

  Arrivals(JobStream jobs, ClusterModel model, Agenda agenda) {
    this.jobs = jobs;
    this.model = model;
    this.agenda = agenda;
    timer = agenda.timer(Phase.SUBMIT, this::submitDue);
    next = jobs.next();
    if (next != null) {
      timer.at(next.submit() < 0 ? model.warmStart() : next.submit());
    }
  }

  boolean hasMore() {
    return next != null;
  }

  void close() {
    jobs.close();
  }

  private void submitDue() {
    for (; next != null && next.submit() <= agenda.now(); next = jobs.next()) {
      model.submit(next);
    }
    if (next != null) {
      timer.at(next.submit());
    }
  }
}
