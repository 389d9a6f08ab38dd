package org.slurmtwin.conf.generate;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import org.slurmtwin.model.cloud.Bucket;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.model.cloud.Limit;
import org.slurmtwin.model.cloud.NodeArray;
import org.slurmtwin.model.cloud.NodeShape;
import org.slurmtwin.model.cloud.VmSize;
import org.slurmtwin.model.cyclecloud.SlurmOptions;

/** Says how each figure of the nodes came about. */
final class Explanation {
  private Explanation() {}

  static String of(CloudCluster cluster) {
    var text = new StringBuilder();
    for (NodeArray array : cluster.arrays()) {
      for (Bucket bucket : array.buckets()) {
        NodeShape shape = bucket.shape();
        text.append(
            "%s: %s in the partition %s\n"
                .formatted(array.name(), bucket.size().name(), array.partition()));
        row(text, "Nodes", bucket.nodeCount(), count(bucket));
        row(
            text,
            "CPUs",
            shape.cpus(),
            shape.cpus() == bucket.size().vcpus()
                ? "the size's vCPUs"
                : "of the size's " + bucket.size().vcpus() + " vCPUs");
        row(text, "ThreadsPerCore", shape.threadsPerCore(), shape.basis().threads());
        row(
            text,
            "RealMemory",
            shape.realMemoryMb(),
            shape.dampening().explain(shape.vmMemoryMb()) + ", by " + shape.basis().memory());
        if (cluster.slurm() instanceof SlurmOptions) {
          row(
              text,
              "DefMemPerCPU",
              shape.memoryPerCpuMb(),
              "RealMemory / CPUs; a partition takes the least of its nodes");
        }
        if (shape.gpus() > 0 || bucket.size().gpus() > 0) {
          row(text, "GPUs", shape.gpus(), "from " + shape.basis().gpus());
        }
      }
    }
    return text.toString();
  }

  private static void row(StringBuilder text, String key, long value, String reason) {
    text.append(String.format(Locale.ROOT, "  %-15s%9d  %s\n", key, value, reason));
  }

  private static String count(Bucket bucket) {
    String binding =
        bucket.limits().stream()
            .filter(limit -> limit.maxVms(bucket.size()) == bucket.nodeCount())
            .map(limit -> describe(limit, bucket.size()))
            .collect(joining("; "));
    return binding.isEmpty() ? "as the description says" : binding;
  }

  private static String describe(Limit limit, VmSize size) {
    String owner =
        switch (limit.scope()) {
          case BUCKET -> "CycleCloud allows";
          case PLACEMENT_GROUP -> "a placement group holds";
          case ARRAY -> "the array may have";
          case CLUSTER -> "the cluster may have";
          case FAMILY -> "the family's quota is";
          case REGION -> "the region's quota is";
        };
    return owner
        + " "
        + limit.max()
        + (limit.unit() == Limit.Unit.VMS ? " VMs" : " cores, at " + limit.costOf(size) + " a VM");
  }
}
