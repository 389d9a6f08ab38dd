package org.slurmtwin.simulator.controller;

import org.slurmtwin.model.Hostlist;
import org.slurmtwin.simulator.event.Share;
import org.slurmtwin.topology.placement.cluster.JobResources;

/** An allocation as listeners see it. Names are folded only when one asks. */
final class NodeShare implements Share {
  private final Context context;
  private final JobResources allocation;

  NodeShare(Context context, JobResources allocation) {
    this.context = context;
    this.allocation = allocation;
  }

  @Override
  public long cpus() {
    return allocation.totalCpus();
  }

  @Override
  public int cpus(int k) {
    return allocation.cpus(k);
  }

  @Override
  public Hostlist nodes() {
    return context.table().hostlist(allocation);
  }

  @Override
  public int nodeCount() {
    return allocation.size();
  }

  @Override
  public long memoryMb(int k) {
    return allocation.memoryMb(k);
  }

  @Override
  public int gpus(int k) {
    return allocation.gpus(k);
  }

  @Override
  public int leaves() {
    return context.selector().leavesSpanned(allocation);
  }

  @Override
  public int blocks() {
    return context.selector().blocksSpanned(allocation);
  }

  @Override
  public String toString() {
    return cpus() + " CPUs on " + nodes();
  }
}
