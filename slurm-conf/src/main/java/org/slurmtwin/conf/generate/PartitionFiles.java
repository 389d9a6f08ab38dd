package org.slurmtwin.conf.generate;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slurmtwin.model.cloud.Bucket;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.model.cloud.NodeArray;
import org.slurmtwin.model.cloud.NodeShape;

/** Writes azure.conf and gres.conf. */
final class PartitionFiles {
  private final Target target;
  private final Text azure = Text.generated("Partitions and nodes.");
  private final Text gres = Text.generated("The GPUs of each node.");
  private final Map<String, List<NodeArray>> partitions = new LinkedHashMap<>();
  private final Map<String, String> partitionByFeature = new LinkedHashMap<>();

  PartitionFiles(Target target) {
    this.target = target;
    for (NodeArray array : target.cluster().arrays()) {
      partitions.computeIfAbsent(array.partition(), name -> new ArrayList<>()).add(array);
    }
  }

  Map<String, ConfigFile> files() {
    Set<String> defaults = defaults();
    List<String> writtenDefaults = new ArrayList<>();
    partitions.forEach(
        (name, arrays) -> {
          if (write(name, arrays, defaults.contains(name)) && defaults.contains(name)) {
            writtenDefaults.add(name);
          }
        });
    checkDefaults(writtenDefaults);
    target.cluster().arrays().forEach(this::checkFeatures);
    long nodes =
        target.cluster().arrays().stream()
            .filter(target::lists)
            .mapToLong(PartitionFiles::nodeCount)
            .sum();
    if (nodes > CloudCluster.MAX_NODES) {
      target.refuse(
          "too-many-nodes",
          "the node arrays have "
              + nodes
              + " nodes, but Slurm holds at most "
              + CloudCluster.MAX_NODES,
          "lower their MaxCount");
    }
    return ImmutableMap.of("azure.conf", azure.plain(), "gres.conf", gres.plain());
  }

  static long nodeCount(NodeArray array) {
    return array.buckets().stream().mapToLong(Bucket::nodeCount).sum();
  }

  /** As in azslurm, a lone bucket is the default unasked, and an empty one is company. */
  private Set<String> defaults() {
    List<NodeArray> usable =
        target.cluster().arrays().stream().filter(array -> !array.buckets().isEmpty()).toList();
    boolean alone =
        usable.size() == 1 && (target.lists(usable.get(0)) || usable.get(0).buckets().size() == 1);
    return usable.stream()
        .filter(array -> alone || array.isDefault())
        .map(NodeArray::partition)
        .collect(Collectors.toSet());
  }

  private void checkDefaults(List<String> names) {
    if (names.isEmpty()) {
      target.warn(
          "no-default-partition",
          "no partition is the default, so jobs that name none are refused",
          "set slurm.default_partition for one node array");
    } else if (names.size() > 1) {
      target.warn(
          "several-defaults",
          String.join(" and ", names)
              + " each claim to be the default partition; Slurm takes "
              + names.get(names.size() - 1),
          "leave slurm.default_partition on for only one");
    }
  }

  private void checkFeatures(NodeArray array) {
    for (String feature : array.features()) {
      String other = partitionByFeature.getOrDefault(feature, array.partition());
      if (!other.equals(array.partition())) {
        target.warn(
            "feature-shared",
            "nodes of %s also join the partition %s, by the feature %s"
                .formatted(array.name(), other, feature),
            "give each dynamic partition a feature of its own");
      }
    }
  }

  /** Returns whether the partition exists. */
  private boolean write(String name, List<NodeArray> all, boolean isDefault) {
    List<NodeArray> dynamic =
        all.stream().filter(array -> !array.isListed() && !array.buckets().isEmpty()).toList();
    List<Bucket> fixed =
        all.stream()
            .filter(NodeArray::isListed)
            .flatMap(array -> array.buckets().stream())
            .filter(bucket -> bucket.nodeCount() > 0)
            .toList();
    azure.line("");
    all.forEach(this::checkSizes);
    if (dynamic.isEmpty() && fixed.isEmpty()) {
      azure.line("# The partition " + name + " has no nodes.");
      return false;
    }
    List<String> members = new ArrayList<>(fixed.stream().map(Bucket::hostlist).toList());
    String feature = dynamic.isEmpty() ? "" : dynamic.get(0).features().get(0);
    if (!dynamic.isEmpty()) {
      azure.line("Nodeset=" + name + "ns Feature=" + feature);
      members.add(name + "ns");
      partitionByFeature.putIfAbsent(feature, name);
    }
    azure.line(
        "PartitionName=" + name + " Nodes=" + String.join(",", members) + settings(all, isDefault));
    for (NodeArray array : all) {
      array.buckets().stream()
          .filter(bucket -> bucket.nodeCount() > 0)
          .forEach(bucket -> writeNodes(array, bucket, feature));
    }
    for (NodeArray array : dynamic) {
      if (!array.features().contains(feature)) {
        target.warn(
            "feature-not-in-partition",
            "nodes of %s join the partition %s only if they have the feature %s"
                .formatted(array.name(), name, feature),
            "add " + feature + " to its slurm.dynamic_feature");
      }
    }
    return true;
  }

  /** The default memory must fit every node, or jobs for all of its CPUs would be refused there. */
  private String settings(List<NodeArray> arrays, boolean isDefault) {
    OptionalLong memory =
        arrays.stream()
            .filter(target::lists)
            .flatMap(array -> array.buckets().stream())
            .filter(bucket -> bucket.nodeCount() > 0)
            .mapToLong(bucket -> bucket.shape().memoryPerCpuMb())
            .min();
    if (memory.isEmpty()) {
      return isDefault ? " Default=YES" : "";
    }
    return " Default="
        + (isDefault ? "YES" : "NO")
        + " DefMemPerCPU="
        + memory.getAsLong()
        + " MaxTime=INFINITE State=UP";
  }

  private void checkSizes(NodeArray array) {
    if (nodeCount(array) == 0 && (array.isListed() || array.buckets().isEmpty())) {
      target.warn(
          "no-nodes",
          "the node array " + array.name() + " gets no nodes",
          "raise its MaxCount or its quota, or choose another size; 'slurmtwin limits' shows which binds");
    }
    boolean shares =
        array.isListed() && requireNonNull(partitions.get(array.partition())).size() > 1;
    if (shares || (array.isListed() && array.buckets().size() > 1)) {
      target.warn(
          "beyond-azslurm",
          array.name()
              + (shares ? " shares its partition" : " has several sizes")
              + ", so azslurm's own resume program will not know its nodes",
          "if azslurm starts the VMs, give each size its own array and partition, or make them dynamic");
    }
  }

  private void writeNodes(NodeArray array, Bucket bucket, String partitionFeature) {
    NodeShape shape = bucket.shape();
    boolean pods = array.kind() == NodeArray.Kind.KUBERNETES;
    String features = "cloud";
    if (!array.isListed()) {
      features =
          Stream.of(List.of(partitionFeature), array.features(), List.of(bucket.size().name()))
              .flatMap(List::stream)
              .distinct()
              .collect(joining(","));
    }
    String state = pods ? "" : target.manual() ? " STATE=FUTURE" : " STATE=CLOUD";
    String nodes = "Nodename=" + bucket.hostlist();
    String line = nodes + " Feature=" + features + state + resources(shape);
    if (target.lists(array)) {
      azure.line(line);
    } else if (!pods) {
      azure.line("# scontrol create " + line);
    }
    if (shape.gpus() > 0) {
      if (!target.lists(array)) {
        gres.line(
            "# Slurm needs such a line before it takes dynamic nodes of " + array.name() + ":");
      }
      gres.line(
          (target.lists(array) ? "" : "# ")
              + nodes
              + " Name=gpu Count="
              + shape.gpus()
              + " File="
              + shape.gpuDevices());
    }
  }

  /** The end of a node's definition, which a pod must repeat when it registers. */
  static String resources(NodeShape shape) {
    return " CPUs="
        + shape.cpus()
        + " ThreadsPerCore="
        + shape.threadsPerCore()
        + " RealMemory="
        + shape.realMemoryMb()
        + (shape.gpus() > 0 ? " Gres=gpu:" + shape.gpus() : "");
  }
}
