package org.slurmtwin.simulator.controller.state;

import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.topology.placement.cluster.JobResources;

/** One run of a job, as the controller and the nodes speak of it. Compared by identity. */
public final class Launch {
  private final JobRecord record;
  private final int attempt;
  private final JobResources allocation;
  private final long runtime;

  public Launch(JobRecord record, JobResources allocation, long runtime) {
    this.record = record;
    this.allocation = allocation;
    this.runtime = runtime;
    attempt = record.status.attempt;
  }

  public Job job() {
    return record.job;
  }

  /** The job's name, or {@code name_3} for an array task. */
  public String name() {
    return record.name();
  }

  /** How long the script has to run: less than the job's run time if it began before time 0. */
  public long runtime() {
    return runtime;
  }

  public long jobId() {
    return record.id;
  }

  public JobResources allocation() {
    return allocation;
  }

  /** Where the script runs. */
  public int firstNode() {
    return allocation.node(0);
  }

  /** Whether the controller kills it to make room for another job. */
  public boolean wasPreempted() {
    return isCurrent() && record.status.preemptAt != EventQueue.NEVER;
  }

  /** For the controller alone. */
  public JobRecord record() {
    return record;
  }

  /** Whether the controller takes this for the job's present run. */
  public boolean isCurrent() {
    return record.status.launch == this;
  }

  /** Whether a crash undid the start of this run, so that the job is waiting for it again. */
  public boolean wasForgotten() {
    return !isCurrent()
        && record.status.state == JobState.PENDING
        && record.status.attempt <= attempt;
  }
}
