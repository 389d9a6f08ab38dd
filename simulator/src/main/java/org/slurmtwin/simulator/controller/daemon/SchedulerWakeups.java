package org.slurmtwin.simulator.controller.daemon;

/**
 * What brings on a scheduling pass, a backfill cycle or a power-saving scan in Slurm. A rule calls
 * these where Slurm does. They have nothing to do with shortcuts, which watch the state itself.
 */
public final class SchedulerWakeups {
  public final Signal onAnyUpdate = new Signal();
  public final Signal onNodeUpdate = new Signal();
  public final Signal onPassRequested = new Signal();
  public final Signal onPassDemanded = new Signal();

  /** Slurm's last_job_update moves: backfill's next cycle will run. */
  public void jobsUpdated() {
    onAnyUpdate.fire();
  }

  /** Slurm's last_node_update moves, which power saving notices as well. */
  public void nodesUpdated() {
    onAnyUpdate.fire();
    onNodeUpdate.fire();
  }

  /** Asks for a short pass of the main scheduler, within batch_sched_delay. */
  public void requestPass() {
    onPassRequested.fire();
  }

  /** Has a short pass run in this second, outside the scheduler's ticks. */
  public void passAtOnce() {
    onPassDemanded.fire();
  }
}
