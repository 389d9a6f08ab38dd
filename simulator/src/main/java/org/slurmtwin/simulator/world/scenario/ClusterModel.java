package org.slurmtwin.simulator.world.scenario;

import org.slurmtwin.model.Job;

/** What a simulation drives: a Slurm cluster, or a textbook pool of processors. */
public interface ClusterModel {
  /** The second in which it takes in the jobs that were waiting or running before time 0. */
  long warmStart();

  void submit(Job job);

  void apply(Action action);

  /** Whether every job has ended. */
  boolean isEmpty();

  /**
   * The latest second at which a job has something due, such as its begin time. A run waits for it.
   */
  long lastAppointment();

  /** Gives each job that has not ended its last row. */
  void reportUnfinished();
}
