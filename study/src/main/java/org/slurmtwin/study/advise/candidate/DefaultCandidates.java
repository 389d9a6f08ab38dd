package org.slurmtwin.study.advise.candidate;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Precedence;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.study.advise.candidate.Candidate.Area;

/** What a job gets when it does not say: its time limit, its memory, and its CPUs for each GPU. */
final class DefaultCandidates {
  /** Room above the longest run seen, for the jobs to come. */
  private static final double HEADROOM = 1.25;

  private DefaultCandidates() {}

  static void add(Candidates all, Cluster cluster, Symptoms symptoms) {
    Map<String, String> times = new LinkedHashMap<>();
    Map<String, String> memory = new LinkedHashMap<>();
    for (Partition partition : cluster.partitions()) {
      if (!symptoms.waitByPartition.containsKey(partition.name())) {
        continue;
      }
      Long longest = symptoms.longestWithoutLimit.get(partition.name());
      if (longest != null) {
        long step = longest < 1800 ? 60 : 1800;
        var enough = new TimeLimit(((long) (longest * HEADROOM) / step + 1) * step);
        if (partition.defaultTime().orElse(partition.maxTime()).exceeds(enough)) {
          times.put(key(partition, "DefaultTime"), enough.toString());
        }
      }
      List<NodeSpec> nodes =
          Candidates.nodesOf(cluster, partition.nodes()).stream()
              .map(Node::spec)
              .distinct()
              .toList();
      if (Candidates.tracksMemory(cluster) && !nodes.isEmpty()) {
        long perCpu =
            nodes.stream()
                .mapToLong(node -> node.memoryMb() / node.geometry().cpus())
                .min()
                .orElseThrow();
        if (symptoms.withoutMemory.contains(partition.name()) && perCpu > 0) {
          defaultMemory(memory, cluster, partition, perCpu);
        }
        long most =
            partition
                .settings()
                .number("MaxMemPerCPU", cluster.settings().number("MaxMemPerCPU", 0));
        if (most > 0 && most < perCpu) {
          all.add(
              Area.DEFAULT_SIZE,
              key(partition, "MaxMemPerCPU"),
              perCpu,
              "A job that asks for more than MaxMemPerCPU is given more CPUs, though the nodes have "
                  + perCpu
                  + " MB for each.");
        }
      }
      perGpu(all, cluster, partition, nodes, "DefCpuPerGPU", node -> node.geometry().cpus());
      perGpu(all, cluster, partition, nodes, "DefMemPerGPU", NodeSpec::memoryMb);
    }
    all.add(
        Area.DEFAULT_TIME,
        times,
        "Jobs without --time get a far longer limit than any of them needs, so they fit into no gap.");
    all.add(
        Area.DEFAULT_SIZE,
        memory,
        "Jobs without --mem get more than their CPUs' share of a node's memory, which leaves CPUs idle.");
  }

  /** The change is made where the default is set today; with none, a job gets all the memory. */
  private static void defaultMemory(
      Map<String, String> settings, Cluster cluster, Partition partition, long perCpu) {
    boolean isOwn = Precedence.overridingKey(partition, "DefMemPerCPU").isPresent();
    Settings source = isOwn ? partition.settings() : cluster.settings();
    long today = source.number("DefMemPerCPU", 0);
    if (today > 0 && today <= perCpu) {
      return;
    }
    boolean ownLine = isOwn || cluster.partitions().size() > 1;
    if (source.has("DefMemPerNode") && (isOwn || !ownLine)) {
      settings.put(isOwn ? key(partition, "DefMemPerNode") : "DefMemPerNode", "");
    }
    settings.put(ownLine ? key(partition, "DefMemPerCPU") : "DefMemPerCPU", Long.toString(perCpu));
  }

  private static void perGpu(
      Candidates all,
      Cluster cluster,
      Partition partition,
      List<NodeSpec> nodes,
      String key,
      ToLongFunction<NodeSpec> amount) {
    long today = partition.settings().number(key, cluster.settings().number(key, 0));
    nodes.stream()
        .filter(node -> node.gpus() > 0)
        .mapToLong(node -> amount.applyAsLong(node) / node.gpus())
        .min()
        .stream()
        .filter(share -> share > 0 && share < today)
        .forEach(
            share ->
                all.add(
                    Area.DEFAULT_SIZE,
                    key(partition, key),
                    share,
                    key + " is more than a GPU's share of its node, which leaves GPUs idle."));
  }

  static String key(Partition partition, String key) {
    return "partition." + partition.name() + "." + key;
  }
}
