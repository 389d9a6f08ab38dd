package org.slurmtwin.cloud.aws;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.slurmtwin.cloud.product.ConfKeys;
import org.slurmtwin.cloud.product.Fields;
import org.slurmtwin.cloud.product.Sizes;
import org.slurmtwin.io.Findings;
import org.slurmtwin.io.Tree;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.model.cloud.ProductConf;

/** Turns {@code SlurmQueues} into partitions and their nodes. */
final class Queues {
  /** ParallelCluster's own limit on the compute resources of a cluster. */
  private static final int MOST_RESOURCES = 50;

  /** Leaves room for the rest of a node's name. */
  private static final int LONGEST_NAME = 40;

  private static final List<String> QUEUE_KEYS =
      List.of("CapacityType", "AllocationStrategy", "JobExclusiveAllocation", "ComputeResources");
  private static final List<String> RESOURCE_KEYS =
      List.of(
          "InstanceType",
          "Instances",
          "MinCount",
          "MaxCount",
          "SpotPrice",
          "Efa",
          "DisableSimultaneousMultithreading",
          "SchedulableMemory",
          "StaticNodePriority",
          "DynamicNodePriority");
  private static final List<String> KEYS_OF_BOTH = List.of("Name", "CustomSlurmSettings");
  private static final List<String> OTHER_KEYS =
      List.of("Networking", "ComputeSettings", "CustomActions", "Iam", "Image", "Tags");

  /** What a queue's resources have in common. */
  record Queue(String name, boolean isDefault, boolean spot, boolean cheapestFirst) {}

  final DeclaredNodes declared;
  final Set<String> assumptions = new LinkedHashSet<>();

  private final Fields fields;
  private final Findings findings;
  private final Sizes sizes;

  private final Set<String> names = new HashSet<>();
  private int resources;
  private long nodes;

  Queues(Fields fields, Sizes sizes, String region) {
    this.fields = fields;
    this.findings = fields.findings;
    this.sizes = sizes;
    declared = new DeclaredNodes(region);
  }

  void read(Tree list) {
    boolean first = true;
    for (Tree queue : items(list, "SlurmQueues")) {
      readQueue(queue, first);
      first = false;
    }
    if (resources > MOST_RESOURCES) {
      findings.warn(
          "beyond-parallelcluster",
          list.place(),
          "the queues have " + resources + " compute resources",
          "ParallelCluster takes "
              + MOST_RESOURCES
              + " in a cluster, unless its validators are suppressed");
    }
  }

  private List<Tree> items(Tree list, String name) {
    List<Tree> items = list.expect(Tree.Kind.LIST, name, findings).items();
    if (items.isEmpty() && (!list.isPresent() || list.kind() == Tree.Kind.LIST)) {
      findings.fatal("missing-value", list.place(), name + " is not given", "list at least one");
    }
    return items.stream()
        .filter(
            item ->
                item.expect(Tree.Kind.RECORD, "an item of " + name, findings).kind()
                        == Tree.Kind.RECORD
                    || !item.isPresent())
        .toList();
  }

  private void readQueue(Tree tree, boolean isDefault) {
    refuseSlips(tree, QUEUE_KEYS);
    fields.refuseMisplaced(tree, RESOURCE_KEYS, "an item of ComputeResources");
    Optional<String> name = uniqueName(tree.get("Name"), "a queue", "");
    String capacity =
        fields.choice(
            tree.get("CapacityType"), "CapacityType", "ONDEMAND", "SPOT", "CAPACITY_BLOCK");
    String allocation =
        fields.choice(
            tree.get("AllocationStrategy"),
            "AllocationStrategy",
            "lowest-price",
            "price-capacity-optimized",
            "capacity-optimized",
            "capacity-optimized-prioritized",
            "prioritized");
    var queue =
        new Queue(
            name.orElse("queue"), isDefault, capacity.equals("SPOT"), allocation.contains("price"));
    noteUnmodelled(tree, queue.name());
    if (capacity.equals("CAPACITY_BLOCK")) {
      assumptions.add(
          "the Capacity Block of "
              + queue.name()
              + " is active throughout, and billed as on demand");
    }
    List<String> members = new ArrayList<>();
    for (Tree resource : items(tree.get("ComputeResources"), "ComputeResources")) {
      readResource(resource, queue, members);
    }
    String nodeSet = queue.name() + "_nodes";
    declared.lines.add(
        ProductConf.Line.of("NodeSet=" + nodeSet + " Nodes=" + String.join(",", members)));
    boolean exclusive =
        fields.flag(tree.get("JobExclusiveAllocation"), "JobExclusiveAllocation", false);
    declared.lines.add(
        new ConfKeys()
            .set("PartitionName", queue.name())
            .set("Nodes", nodeSet)
            .set("MaxTime", "INFINITE")
            .set("State", "UP")
            .set("Default", isDefault ? "YES" : "")
            .set("OverSubscribe", exclusive ? "EXCLUSIVE" : "")
            .setAll(
                SlurmSettings.custom(
                    tree.get("CustomSlurmSettings"), SlurmSettings.DENIED_FOR_QUEUE, fields))
            .line());
    declared.lines.add(ProductConf.Line.of(""));
  }

  private void readResource(Tree tree, Queue queue, List<String> members) {
    resources++;
    refuseSlips(tree, RESOURCE_KEYS);
    fields.refuseMisplaced(tree, QUEUE_KEYS, "an item of SlurmQueues");
    noteUnmodelled(tree, queue.name());
    Optional<String> name = uniqueName(tree.get("Name"), "a compute resource", queue.name() + "-");
    int min = (int) fields.whole(tree.get("MinCount"), "MinCount", 0, CloudCluster.MAX_NODES, 0);
    int max = (int) fields.whole(tree.get("MaxCount"), "MaxCount", 1, CloudCluster.MAX_NODES, 10);
    if (min > max) {
      findings.fatal(
          "bad-value",
          tree.get("MinCount").place(),
          "MinCount is above MaxCount, which is " + max,
          "raise MaxCount");
    }
    nodes += max;
    if (nodes > CloudCluster.MAX_NODES) {
      throw tree.place()
          .refusal(
              "too-many-nodes",
              "with this resource the cluster has "
                  + nodes
                  + " nodes, but Slurm holds at most "
                  + CloudCluster.MAX_NODES,
              "lower MaxCount");
    }
    Optional<ComputeResource> read = ComputeResource.read(tree, fields, sizes);
    if (name.isEmpty() || read.isEmpty()) {
      return;
    }
    if (queue.spot() && read.get().maxSpotPrice().isPresent()) {
      assumptions.add("spot prices never rise above the SpotPrice of " + queue.name());
    }
    for (boolean isStatic : new boolean[] {true, false}) {
      int count = isStatic ? min : max - min;
      String array = queue.name() + (isStatic ? "-st-" : "-dy-") + name.get();
      if (count > 0 && !names.add(Ascii.toLowerCase(array))) {
        findings.fatal(
            "bad-name",
            tree.get("Name").place(),
            "the node names " + array + "-N are taken",
            "give each queue and resource its own name");
      } else if (count > 0) {
        String key = isStatic ? "StaticNodePriority" : "DynamicNodePriority";
        long weight = fields.whole(tree.get(key), key, 1, 4_294_967_295L, isStatic ? 1 : 1000);
        members.add(declared.add(queue, array, name.get(), read.get(), isStatic, count, weight));
      }
    }
  }

  private void refuseSlips(Tree tree, List<String> own) {
    fields.refuseSlips(
        tree, Stream.concat(own.stream(), KEYS_OF_BOTH.stream()).toList(), OTHER_KEYS);
  }

  /** {@code within} makes the name unique in the cluster. */
  private Optional<String> uniqueName(Tree tree, String what, String within) {
    Optional<String> name = fields.name(tree, "the Name of " + what);
    if (name.isEmpty()) {
      return name;
    }
    String text = name.get();
    if (text.length() > LONGEST_NAME || (within.isEmpty() && text.equalsIgnoreCase("default"))) {
      findings.fatal(
          "bad-name",
          tree.place(),
          text + " cannot name " + what,
          "use at most " + LONGEST_NAME + " characters; no queue may be called default");
      return Optional.empty();
    } else if (!names.add(Ascii.toLowerCase(within + " " + text))) {
      findings.fatal(
          "bad-name", tree.place(), "the name " + text + " is taken", "give each its own");
      return Optional.empty();
    }
    return name;
  }

  /** A queue and a resource may both have these keys. */
  private void noteUnmodelled(Tree tree, String queue) {
    if (tree.get("CustomActions").isPresent()) {
      assumptions.add(
          "the CustomActions of " + queue + " take no time beyond the scenario's boot and setup");
    }
    if (tree.get("CapacityReservationTarget").isPresent()) {
      assumptions.add("the capacity reservation of " + queue + " costs nothing while it is unused");
    }
    if (fields.flag(tree.get("HealthChecks").get("Gpu").get("Enabled"), "Enabled", false)) {
      assumptions.add(
          "the GPU health check of " + queue + " takes no time beyond the scenario's prolog");
    }
  }
}
