package org.slurmtwin.topology.placement.cluster;

import java.util.List;
import org.slurmtwin.model.Geometry;
import org.slurmtwin.model.GpuDevice;
import org.slurmtwin.model.Gres;
import org.slurmtwin.model.NodeSpec;

/**
 * What jobs can use of a node: its specialised cores and memory are left out.
 *
 * @param threads the CPUs that Slurm counts for each core
 */
public record Hardware(
    int cores,
    int threads,
    int coresPerSocket,
    long memoryMb,
    List<Gres> gres,
    int sockets,
    List<GpuDevice> gpuDevices) {
  public static Hardware of(NodeSpec spec) {
    Geometry shape = spec.geometry();
    int threads = shape.cpus() > shape.cores() ? shape.threadsPerCore() : 1;
    int cores = Math.max(1, shape.cpus() / threads);
    long specialised = spec.settings().number("CoreSpecCount", 0);
    return new Hardware(
        (int) Math.max(1, cores - specialised),
        threads,
        Math.max(1, cores / shape.sockets()),
        Math.max(0, spec.memoryMb() - spec.settings().number("MemSpecLimit", 0)),
        spec.gres(),
        Math.min(shape.sockets(), cores),
        spec.gpuDevices());
  }

  /** Specialised cores are taken from the sockets in turn, beginning with the last. */
  public int coresOn(int socket) {
    return (cores + sockets - 1 - socket) / sockets;
  }

  public int cpus() {
    return cores * threads;
  }

  /** The record's own takes the JVM long to set up. */
  @Override
  public int hashCode() {
    return 31 * cores + Long.hashCode(memoryMb);
  }
}
