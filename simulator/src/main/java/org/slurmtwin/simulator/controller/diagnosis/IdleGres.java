package org.slurmtwin.simulator.controller.diagnosis;

import java.util.stream.IntStream;
import org.slurmtwin.simulator.controller.state.RunningJob;
import org.slurmtwin.simulator.controller.state.RunningJobs;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.JobResources;
import org.slurmtwin.topology.placement.cluster.NodeKinds;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/**
 * The generic resources that no job holds, by node and type. A {@link NodeLoad} cannot tell, as it
 * keeps no accounts for a node whose CPUs one job fills, and there the most GPUs stand idle.
 */
public final class IdleGres implements RunningJobs.Listener {
  private final NodeKinds kinds;
  private final int types;
  private final long[] idle;
  private final long[] installed;
  private final long[] held;
  private final int[] gpuTypes;

  /** The nodes that have an idle GPU. */
  final long[] withGpus;

  public IdleGres(NodeTable table, RunningJobs running) {
    kinds = table.kinds();
    types = kinds.gresTypes().size();
    idle = new long[table.size() * types];
    installed = new long[types];
    held = new long[types];
    gpuTypes =
        IntStream.range(0, types).filter(type -> kinds.gresTypes().get(type).isGpu()).toArray();
    withGpus = new long[table.words()];
    for (int node = 0; node < table.size(); node++) {
      for (int type = 0; table.exists(node) && type < types; type++) {
        idle[node * types + type] = kinds.gres(kinds.of(node), type);
        installed[type] += idle[node * types + type];
      }
      mark(node);
    }
    for (int i = 0; i < running.byEnd.size(); i++) {
      count(running.byEnd.get(i), 1);
    }
    running.listen(this);
  }

  @Override
  public void count(RunningJob job, int sign) {
    JobResources allocation = job.allocation;
    for (int k = 0; allocation.gresTypes() > 0 && k < allocation.size(); k++) {
      for (int type = 0; type < allocation.gresTypes(); type++) {
        idle[allocation.node(k) * types + type] -= sign * allocation.gres(k, type);
        held[type] += sign * allocation.gres(k, type);
      }
      mark(allocation.node(k));
    }
  }

  private void mark(int node) {
    boolean any = false;
    for (int type : gpuTypes) {
      any |= idle[node * types + type] > 0;
    }
    Bits.set(withGpus, node, any);
  }

  long on(int node, int type) {
    return Math.max(0, idle[node * types + type]);
  }

  long installed(int type) {
    return installed[type];
  }

  long held(int type) {
    return held[type];
  }

  /** The numbers of the types that are GPUs. */
  int[] gpuTypes() {
    return gpuTypes;
  }

  String nameOf(int type) {
    return kinds.gresTypes().get(type).type();
  }
}
