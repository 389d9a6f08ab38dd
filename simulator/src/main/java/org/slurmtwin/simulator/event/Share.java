package org.slurmtwin.simulator.event;

import org.slurmtwin.model.Hostlist;

/** The part of the cluster that one run of a job was given. */
public interface Share {

  long cpus();

  /** Empty under a policy that treats the cluster as one pool. */
  default Hostlist nodes() {
    return Hostlist.EMPTY;
  }

  default int nodeCount() {
    return 0;
  }

  /** The CPUs on the {@code k}th of {@link #nodes}. */
  default int cpus(int k) {
    throw new IndexOutOfBoundsException(k);
  }

  /** The memory on the {@code k}th node; 0 where Slurm does not track it. */
  default long memoryMb(int k) {
    throw new IndexOutOfBoundsException(k);
  }

  default int gpus(int k) {
    throw new IndexOutOfBoundsException(k);
  }

  /** The memory on all its nodes; 0 where Slurm does not track it. */
  default long memoryMb() {
    long sum = 0;
    for (int k = nodeCount() - 1; k >= 0; k--) {
      sum += memoryMb(k);
    }
    return sum;
  }

  /** The GPUs on all its nodes. */
  default long gpus() {
    long sum = 0;
    for (int k = nodeCount() - 1; k >= 0; k--) {
      sum += gpus(k);
    }
    return sum;
  }

  /** Those of its GPUs that are of that type, which is empty for none. */
  default long gpusOfType(String type) {
    return 0;
  }

  /** The type of its GPUs, or several joined by {@code +}; empty if they have none. */
  default String gpuType() {
    return "";
  }

  /** The leaf switches that it spans; 0 without a tree. */
  default int leaves() {
    return 0;
  }

  /** The base blocks that it spans; 0 without blocks. */
  default int blocks() {
    return 0;
  }

  /** Processors on no node in particular. */
  record Pooled(long cpus) implements Share {
    /** What a job has before it starts. */
    public static final Share NONE = new Pooled(0);
  }
}
