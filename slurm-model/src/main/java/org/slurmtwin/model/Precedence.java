package org.slurmtwin.model;

import com.google.common.collect.ImmutableList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The global keys that a partition or a node can override, and who does. */
@Internal
public final class Precedence {
  /** A new global value of these replaces each partition's and node's own, except INFINITE. */
  public static final ImmutableList<String> POWER_KEYS =
      ImmutableList.of("SuspendTime", "SuspendTimeout", "ResumeTimeout");

  /** Any key of a group, on a partition, overrides all of that group. */
  private static final List<List<String>> GROUPS =
      List.of(
          List.of("DefMemPerCPU", "DefMemPerNode"),
          List.of("MaxMemPerCPU", "MaxMemPerNode"),
          List.of("DefMemPerGPU"),
          List.of("DefCPUPerGPU"),
          List.of("OverTimeLimit"),
          List.of("PreemptMode"));

  private Precedence() {}

  public static boolean isPowerKey(String key) {
    return POWER_KEYS.stream().anyMatch(key::equalsIgnoreCase);
  }

  /**
   * Whether a partition's or a node's own value must follow a new global one. INFINITE does not: it
   * takes the nodes out of power saving, which a what-if on its timing should not undo.
   */
  public static boolean follows(Settings own, String key) {
    return own.has(key) && isPowerKey(key) && own.number(key, 0) != Settings.INFINITE;
  }

  /** Returns the cluster without the own values that {@link #follows} the global one. */
  public static Cluster reachingNodes(Cluster cluster, String key) {
    if (!isPowerKey(key)) {
      return cluster;
    }
    Cluster nodes =
        cluster.withSpecs(
            node -> follows(node.spec().settings(), key),
            spec -> spec.withSettings(spec.settings().without(key)));
    return nodes.withPartitions(
        cluster.partitions().stream()
            .map(
                one ->
                    follows(one.settings(), key)
                        ? new Partition(one.name(), one.nodes(), one.settings().without(key))
                        : one)
            .toList());
  }

  /** Returns the partition's own key that overrides a global one, if it has any. */
  public static Optional<String> overridingKey(Partition partition, String key) {
    return GROUPS.stream()
        .filter(group -> group.stream().anyMatch(key::equalsIgnoreCase))
        .flatMap(List::stream)
        .filter(partition.settings()::has)
        .findFirst();
  }

  /** A power key as each node has it: its own, else its partitions' largest, else the cluster's. */
  public static Map<String, Long> ofEachNode(Cluster cluster, String key, long byDefault) {
    Map<String, Long> values = new HashMap<>();
    for (Partition partition : cluster.partitions()) {
      if (partition.settings().has(key)) {
        long own = partition.settings().number(key, byDefault);
        partition.nodes().names().forEach(node -> values.merge(node, own, Math::max));
      }
    }
    long usual = cluster.settings().number(key, byDefault);
    for (Node node : cluster.nodes()) {
      values.put(
          node.name(), node.spec().settings().number(key, values.getOrDefault(node.name(), usual)));
    }
    return values;
  }
}
