package org.slurmtwin.simulator.controller.rpc;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.state.Launch;

/**
 * What a slurmd says of itself.
 *
 * @param bootTime the second in which its machine booted
 * @param scripts the jobs whose script it is running
 * @param hardware what it found; null if that is what slurm.conf says
 */
public record Registration(
    int node, long bootTime, List<Launch> scripts, @Nullable Hardware hardware) {
  /** The amounts that the controller holds against slurm.conf. */
  public record Hardware(int cpus, long memoryMb, long gpus) {}
}
