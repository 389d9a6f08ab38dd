package org.slurmtwin.simulator.policy;

import org.slurmtwin.model.Job;
import org.slurmtwin.model.NodeSpec;

/**
 * Chooses among the nodes on which a job could start now, by giving each a weight for that job. The
 * job gets nodes no heavier than it needs, and among those Slurm chooses as ever. So equal weights
 * change nothing. It is not asked for backfill's plans, nor for a job that starts by preemption.
 */
@FunctionalInterface
public interface NodeWeight {
  /**
   * A node that has room, as it is just before the job starts.
   *
   * @param idle whether no job runs on it
   * @param on false if it is powered down or still booting
   */
  record Candidate(
      String name, NodeSpec spec, int freeCpus, long freeMemoryMb, boolean idle, boolean on) {}

  /** Lighter nodes are taken first. */
  long weigh(Job job, Candidate node);
}
