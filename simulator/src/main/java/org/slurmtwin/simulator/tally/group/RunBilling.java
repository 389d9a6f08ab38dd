package org.slurmtwin.simulator.tally.group;

import java.util.HashMap;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Partition;
import org.slurmtwin.simulator.replay.TresBilling;
import org.slurmtwin.simulator.tally.RunWork;

/** Weighs a run's work by its partition's TRESBillingWeights. It is reused for each run. */
final class RunBilling implements ToLongFunction<String> {
  private final Map<String, TresBilling> byPartition = new HashMap<>();
  private RunWork work = new RunWork();
  private String gpuType = "";

  RunBilling(Cluster cluster) {
    for (Partition partition : cluster.partitions()) {
      if (partition.settings().has("TRESBillingWeights")) {
        byPartition.put(partition.name(), new TresBilling(cluster.settings(), partition));
      }
    }
  }

  /** Without weights, it is the CPU time. */
  double of(JobClass shape, RunWork done) {
    TresBilling weights = byPartition.isEmpty() ? null : byPartition.get(shape.partition);
    if (weights == null) {
      return done.cpuSeconds;
    }
    work = done;
    gpuType = shape.gpuType;
    return (double) weights.of(this);
  }

  @Override
  public long applyAsLong(String resource) {
    return (long)
        switch (resource) {
          case "cpu" -> work.cpuSeconds;
          case "mem" -> work.memorySeconds;
          case "node" -> work.nodeSeconds;
          case "gres/gpu" -> work.gpuSeconds;
          default ->
              work.gpuSeconds > 0 && resource.equalsIgnoreCase("gres/gpu:" + gpuType)
                  ? work.gpuSeconds
                  : 0;
        };
  }
}
