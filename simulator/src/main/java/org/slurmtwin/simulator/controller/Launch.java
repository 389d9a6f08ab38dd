package org.slurmtwin.simulator.controller;

import org.slurmtwin.model.Job;
import org.slurmtwin.topology.placement.cluster.JobResources;

/** One run of a task, as the controller and the nodes speak of it. Compared by identity. */
public final class Launch {
  final Task task;
  final int attempt;
  private final JobResources allocation;

  private final long runtime;

  Launch(Task task, JobResources allocation, long runtime) {
    this.runtime = runtime;
    this.task = task;
    attempt = task.status.attempt;
    this.allocation = allocation;
  }

  public Job job() {
    return task.job;
  }

  /** The job's name, or {@code name_3} for an array task. */
  public String name() {
    return task.name();
  }

  /** How long the script has to run: less than the job's run time if it began before time 0. */
  public long runtime() {
    return runtime;
  }

  public long jobId() {
    return task.id;
  }

  public JobResources allocation() {
    return allocation;
  }

  /** Where the script runs. */
  public int firstNode() {
    return allocation.node(0);
  }
}
