package org.slurmtwin.cloud.aws;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.slurmtwin.cloud.catalog.VmCatalog;
import org.slurmtwin.cloud.product.ConfKeys;
import org.slurmtwin.cloud.product.Fields;
import org.slurmtwin.cloud.product.Sizes;
import org.slurmtwin.io.Tree;
import org.slurmtwin.model.cloud.MemoryDampening;
import org.slurmtwin.model.cloud.NodeShape;
import org.slurmtwin.model.cloud.VmSize;

/**
 * The instances of one compute resource, and what Slurm is told of each.
 *
 * @param custom the resource's own keys for its NodeName lines
 */
record ComputeResource(
    List<VmSize> types,
    NodeShape shape,
    String gpuType,
    boolean efa,
    OptionalDouble maxSpotPrice,
    ConfKeys custom) {
  private static final double SCHEDULABLE_SHARE = 0.95;

  static Optional<ComputeResource> read(Tree tree, Fields fields, Sizes sizes) {
    List<Tree> named =
        tree.get("Instances").isPresent()
            ? fields.list(tree.get("Instances"), "Instances").stream()
                .map(item -> item.get("InstanceType"))
                .toList()
            : List.of();
    if (!named.isEmpty() && tree.get("InstanceType").isPresent()) {
      fields.findings.fatal(
          "bad-value",
          tree.get("InstanceType").place(),
          "a compute resource has InstanceType or Instances",
          "keep one");
    }
    named = named.isEmpty() ? List.of(tree.get("InstanceType")) : named;
    List<VmCatalog.Entry> entries = new ArrayList<>();
    for (Tree type : named) {
      fields
          .name(type, "InstanceType")
          .flatMap(name -> sizes.require(name, type.place()))
          .ifPresent(entries::add);
    }
    if (entries.size() < named.size()) {
      return Optional.empty();
    }
    VmCatalog.Entry fewestGpus = entries.get(0);
    for (VmCatalog.Entry entry : entries) {
      fewestGpus = entry.size().gpus() < fewestGpus.size().gpus() ? entry : fewestGpus;
    }
    ConfKeys custom =
        SlurmSettings.custom(
            tree.get("CustomSlurmSettings"), SlurmSettings.DENIED_FOR_RESOURCE, fields);
    List<VmSize> types = new ArrayList<>();
    entries.forEach(entry -> types.add(entry.size()));
    return Optional.of(
        new ComputeResource(
            types,
            shape(tree, entries, fewestGpus.size().gpus(), custom, fields),
            fewestGpus.gpuType(),
            fields.flag(tree.get("Efa").get("Enabled"), "Enabled", false),
            fields.optional(tree.get("SpotPrice")).number("SpotPrice", 0, 1e6, fields.findings),
            custom));
  }

  /** A node may get any of the types, so each figure is the least among them. */
  private static NodeShape shape(
      Tree tree, List<VmCatalog.Entry> entries, int gpus, ConfKeys custom, Fields fields) {
    String key = "DisableSimultaneousMultithreading";
    boolean byCore = fields.flag(tree.get(key), key, false);
    int vcpus = Integer.MAX_VALUE;
    int threads = Integer.MAX_VALUE;
    double memory = Double.MAX_VALUE;
    for (VmCatalog.Entry entry : entries) {
      VmSize size = entry.size();
      vcpus = Math.min(vcpus, size.vcpus());
      threads = Math.min(threads, size.threadsPerCore());
      memory = Math.min(memory, size.memoryMb());
      if (byCore && entry.coresAssumed()) {
        fields.findings.warn(
            "cores-assumed",
            tree.get(key).place(),
            "the cores of "
                + size.name()
                + " are not known; "
                + size.physicalCores()
                + " for its "
                + size.vcpus()
                + " vCPUs are assumed",
            "give --catalog what 'aws ec2 describe-instance-types' prints");
      }
    }
    long stated =
        custom.number(
            "RealMemory",
            fields.whole(
                tree.get("SchedulableMemory"), "SchedulableMemory", 1, Integer.MAX_VALUE, 0));
    if (stated > memory) {
      fields.findings.warn(
          "memory-above-vm",
          tree.get("SchedulableMemory").place(),
          "Slurm is told of " + stated + " MiB, but an instance has only " + (long) memory,
          "lower it, leaving some for the operating system");
    }
    return new NodeShape(
        byCore ? Math.max(1, vcpus / threads) : vcpus,
        1,
        memory,
        stated > 0
            ? new MemoryDampening.Computed(stated, stated + " MiB of " + (long) memory + " MiB")
            : new MemoryDampening.Computed(
                (long) (memory * SCHEDULABLE_SHARE), "95% of " + (long) memory + " MiB"),
        gpus,
        NodeShape.nvidiaDevices(gpus),
        new NodeShape.Basis(
            byCore ? "multithreading is disabled" : "ParallelCluster declares each vCPU as a core",
            stated > 0 ? "the resource's own setting" : "ParallelCluster's default",
            "the catalogue"));
  }

  /** EC2 chooses among the types by their price, or else in an order that only it knows. */
  List<VmSize> launchOrder(boolean cheapestFirst, boolean spot) {
    if (!cheapestFirst || types.size() == 1) {
      return types;
    }
    boolean bySpot = spot && types.stream().allMatch(type -> type.price().spot().isPresent());
    return types.stream()
        .sorted(
            Comparator.comparingDouble(
                type -> type.price().hourly(bySpot).orElse(Double.MAX_VALUE)))
        .toList();
  }

  List<String> features(boolean isStatic, String name) {
    List<String> features = new ArrayList<>();
    features.add(isStatic ? "static" : "dynamic");
    if (types.size() == 1) {
      features.add(types.get(0).name());
    }
    features.add(name);
    if (efa) {
      features.add("efa");
    }
    if (shape.gpus() > 0) {
      features.add("gpu");
    }
    return features;
  }
}
