package org.slurmtwin.simulator.controller.job;

import org.slurmtwin.model.Hostlist;
import org.slurmtwin.simulator.event.Share;
import org.slurmtwin.topology.placement.cluster.JobResources;
import org.slurmtwin.topology.placement.cluster.NodeTable;
import org.slurmtwin.topology.placement.select.Selector;

/** An allocation as listeners see it. Names are folded only when one asks. */
final class NodeShare implements Share {
  private final NodeTable table;
  private final Selector selector;
  private final JobResources allocation;

  NodeShare(NodeTable table, Selector selector, JobResources allocation) {
    this.table = table;
    this.selector = selector;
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
    return table.hostlist(allocation);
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
  public long memoryMb() {
    return allocation.totalMemoryMb();
  }

  @Override
  public long gpus() {
    long sum = 0;
    for (int type = 0; type < allocation.gresTypes(); type++) {
      sum += gpusOf(type);
    }
    return sum;
  }

  @Override
  public String gpuType() {
    String names = "";
    for (int type = 0; type < allocation.gresTypes(); type++) {
      if (gpusOf(type) > 0) {
        String name = table.kinds().gresTypes().get(type).type();
        names = names.isEmpty() ? name : names + "+" + name;
      }
    }
    return names;
  }

  @Override
  public long gpusOfType(String name) {
    long sum = 0;
    for (int type = 0; type < allocation.gresTypes(); type++) {
      sum += table.kinds().gresTypes().get(type).type().equals(name) ? gpusOf(type) : 0;
    }
    return sum;
  }

  private long gpusOf(int type) {
    long sum = 0;
    for (int k = allocation.size() - 1; k >= 0; k--) {
      sum += allocation.gres(k, type);
    }
    return sum > 0 && table.kinds().gresTypes().get(type).isGpu() ? sum : 0;
  }

  @Override
  public int leaves() {
    return selector.leavesSpanned(allocation);
  }

  @Override
  public int blocks() {
    return selector.blocksSpanned(allocation);
  }

  @Override
  public String toString() {
    return cpus() + " CPUs on " + nodes();
  }
}
