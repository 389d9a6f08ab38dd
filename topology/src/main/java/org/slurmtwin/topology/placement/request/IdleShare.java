package org.slurmtwin.topology.placement.request;

/**
 * What a job of one node gets of an idle node.
 *
 * @param cpus as Slurm reports them; 0 if the job cannot start there
 * @param heldCpus the CPUs that other jobs lose
 */
public record IdleShare(int cpus, int heldCpus, long memoryMb, long gres) {
  public static final IdleShare NONE = new IdleShare(0, 0, 0, 0);
}
