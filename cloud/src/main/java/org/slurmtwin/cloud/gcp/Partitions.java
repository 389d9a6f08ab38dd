package org.slurmtwin.cloud.gcp;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Consumer;
import org.slurmtwin.cloud.product.ConfKeys;
import org.slurmtwin.cloud.product.Sizes;
import org.slurmtwin.io.Findings;
import org.slurmtwin.io.Tree;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.model.cloud.NodeArray;
import org.slurmtwin.model.cloud.ProductConf;

/** Reads the partitions that a controller uses, and the nodesets that those use. */
final class Partitions {
  private static final List<String> KEYS =
      List.of(
          "partition_name",
          "partition_conf",
          "is_default",
          "exclusive",
          "suspend_time",
          "suspend_timeout",
          "resume_timeout");

  /** {@code inBlocks} if all its nodesets are. */
  record Partition(ConfKeys keys, boolean inBlocks) {}

  /** By name; one may be in several partitions. */
  final Map<String, Nodeset> nodesets = new LinkedHashMap<>();

  /** The NodeName and NodeSet lines. */
  final List<ProductConf.Line> nodeLines = new ArrayList<>();

  final List<Partition> partitions = new ArrayList<>();
  final List<String> staticNodes = new ArrayList<>();

  /** The partitions whose nodes register themselves. */
  final List<String> dynamicPartitions = new ArrayList<>();

  /** The nodes of each TPU nodeset, by its name. */
  final Map<String, String> tpuNodes = new LinkedHashMap<>();

  final Set<String> assumptions = new LinkedHashSet<>();

  private final String cluster;
  private final Sizes sizes;
  private final Map<String, BlueprintModule> modules;
  private final Findings findings;
  private final Map<String, String> idByName = new HashMap<>();
  private final Set<String> partitionNames = new HashSet<>();
  private final List<NodeArray> arrays = new ArrayList<>();
  private long nodes;

  Partitions(String cluster, Sizes sizes, Map<String, BlueprintModule> modules, Findings findings) {
    this.cluster = cluster;
    this.sizes = sizes;
    this.modules = modules;
    this.findings = findings;
  }

  List<NodeArray> arrays() {
    return arrays;
  }

  void read(BlueprintModule controller) {
    List<BlueprintModule> used = controller.inputs("partitions", "partition", modules);
    used.forEach(this::readPartition);
    for (BlueprintModule module : modules.values()) {
      if (module.type().equals("gke-partition")) {
        String what = "the partition of " + module.id() + ", which runs on GKE, is left out";
        assumptions.add(what);
        findings.warn(
            "left-out", module.tree().place(), what, "simulate it with a slurm.conf and pods");
      }
    }
    if (used.isEmpty()) {
      findings.fatal(
          "no-arrays",
          controller.tree().place(),
          controller.id() + " uses no partition",
          "list a partition module under its use");
    }
  }

  private void readPartition(BlueprintModule module) {
    module.refuseSlips(KEYS, List.of());
    module
        .fields()
        .refuseMisplaced(module.tree().get("settings"), Nodeset.KEYS, "a nodeset's settings");
    Tree written = module.setting("partition_name");
    String name = module.fields().name(written, module.title("partition_name")).orElse("");
    if (name.isEmpty()) {
      return;
    } else if (!partitionNames.add(name) || name.equalsIgnoreCase("default")) {
      findings.fatal(
          "bad-name",
          written.place(),
          "the partition name " + name + " is taken",
          "choose another");
    }
    boolean isDefault = module.flag("is_default", false);
    boolean exclusive = module.flag("exclusive", true);
    List<BlueprintModule> plain = module.inputs("nodeset", "nodeset", modules);
    List<BlueprintModule> dynamic = module.inputs("nodeset_dyn", "nodeset-dynamic", modules);
    List<BlueprintModule> tpus = module.inputs("nodeset_tpu", "nodeset-tpu", modules);
    List<String> members = new ArrayList<>();
    plain.forEach(
        nodeset -> members.add(once(nodeset, own -> addVms(nodeset, own, name, isDefault))));
    dynamic.forEach(nodeset -> members.add(once(nodeset, own -> addDynamic(nodeset, own))));
    tpus.forEach(nodeset -> members.add(once(nodeset, own -> addTpus(nodeset, own))));
    List<Nodeset> vms = members.stream().map(nodesets::get).filter(Objects::nonNull).toList();
    if (members.isEmpty()) {
      findings.fatal(
          "no-arrays",
          module.tree().place(),
          module.id() + " uses no nodeset",
          "list one under its use");
    } else if (exclusive && vms.stream().anyMatch(nodeset -> nodeset.staticCount() > 0)) {
      findings.fatal(
          "bad-value",
          module.setting("exclusive").place(),
          "the partition "
              + name
              + " has static nodes, which the Toolkit refuses in an exclusive partition",
          "set exclusive: false");
    }
    if (!dynamic.isEmpty()) {
      dynamicPartitions.add(name);
    }
    long suspendTime = module.whole("suspend_time", -1, Integer.MAX_VALUE, 300);
    ConfKeys keys =
        new ConfKeys()
            .set("PartitionName", name)
            .set("Nodes", String.join(",", members))
            .set("State", "UP")
            .set(
                "DefMemPerCPU",
                vms.stream().mapToLong(Nodeset::defaultMemoryPerCpuMb).min().orElse(100))
            .set("SuspendTime", suspendTime < 0 ? "INFINITE" : suspendTime)
            .set("OverSubscribe", exclusive || !tpus.isEmpty() ? "EXCLUSIVE" : "")
            .set("PowerDownOnIdle", exclusive && dynamic.isEmpty() ? "YES" : "")
            .set("Default", isDefault ? "YES" : "")
            .set(
                "ResumeTimeout",
                module.whole("resume_timeout", 1, 65_535, tpus.isEmpty() ? 300 : 600))
            .set(
                "SuspendTimeout",
                module.whole("suspend_timeout", 1, 65_535, tpus.isEmpty() ? 120 : 240))
            .setAll(
                ConfKeys.read(
                    module.setting("partition_conf"),
                    module.title("partition_conf"),
                    module.fields()));
    if (vms.stream().anyMatch(Nodeset::flex)) {
      keys.set("ResumeTimeout", 65_535);
    }
    partitions.add(new Partition(keys, !vms.isEmpty() && vms.stream().allMatch(Nodeset::inBlocks)));
  }

  /** Returns a nodeset's name, and has it declared if this is its first use. */
  private String once(BlueprintModule module, Consumer<String> declare) {
    String name =
        Ascii.truncate(module.text("name", module.id()).replaceAll("[^a-z0-9]", ""), 14, "");
    String owner = idByName.putIfAbsent(name, module.id());
    if (name.isEmpty() || (owner != null && !owner.equals(module.id()))) {
      findings.fatal(
          "bad-name",
          module.setting("name").place(),
          module.id()
              + (name.isEmpty()
                  ? " gives no name for its nodes"
                  : " and " + owner + " both give the name " + name),
          "set a name that differs within its first 14 small letters and digits");
    } else if (owner == null) {
      declare.accept(name);
    }
    return name;
  }

  private void addVms(BlueprintModule module, String name, String partition, boolean isDefault) {
    module.fields().refuseMisplaced(module.tree().get("settings"), KEYS, "a partition's settings");
    Nodeset nodeset = Nodeset.read(module, name, prefix(name), sizes).orElse(null);
    if (nodeset == null) {
      return;
    }
    count(nodeset.bucket().nodeCount(), module);
    nodesets.put(name, nodeset);
    nodeLines.add(nodeset.line());
    nodeLines.add(ProductConf.Line.of("NodeSet=" + name + " Nodes=" + nodeset.bucket().hostlist()));
    if (nodeset.staticCount() > 0) {
      staticNodes.add(nodeset.nodes(0, nodeset.staticCount()));
    }
    arrays.add(
        new NodeArray(
            name,
            NodeArray.Kind.LISTED,
            partition,
            isDefault,
            List.of(),
            nodeset.region(),
            nodeset.spot(),
            OptionalDouble.empty(),
            List.of(nodeset.bucket())));
    if (nodeset.flex()) {
      assumptions.add(
          "the Flex-start VMs of "
              + name
              + " come without a wait, never expire, and are billed as on demand");
    }
    if (nodeset.reserved()) {
      assumptions.add(
          "the reservation of "
              + name
              + " is active throughout, and costs nothing while it is unused");
    }
    if (module.setting("startup_script").isPresent()) {
      assumptions.add(
          "the startup script of " + name + " takes no time beyond the scenario's boot and setup");
    }
  }

  private void addDynamic(BlueprintModule module, String name) {
    Tree written = module.setting("feature");
    String feature =
        written.isPresent()
            ? module.fields().name(written, module.title("feature")).orElse(name)
            : name;
    nodeLines.add(ProductConf.Line.of("NodeSet=" + name + " Feature=" + feature));
    assumptions.add(
        "the dynamic nodeset "
            + name
            + " has only the nodes that the scenario's pods or events bring in");
  }

  /** The Toolkit declares no CPUs or memory for a TPU's VMs. */
  private void addTpus(BlueprintModule module, String name) {
    long fixed = module.whole("node_count_static", 0, CloudCluster.MAX_NODES, 0);
    long count =
        Math.max(1, fixed + module.whole("node_count_dynamic_max", 0, CloudCluster.MAX_NODES, 0));
    count(count, module);
    String hostlist = prefix(name) + "[0-" + (count - 1) + "]";
    tpuNodes.put(name, hostlist);
    nodeLines.add(ProductConf.Line.of("NodeName=" + hostlist + " State=CLOUD"));
    nodeLines.add(ProductConf.Line.of("NodeSet=" + name + " Nodes=" + hostlist));
    if (fixed > 0) {
      staticNodes.add(prefix(name) + "[0-" + (fixed - 1) + "]");
    }
    assumptions.add("the TPU nodes of " + name + " start one by one and are not billed");
  }

  private String prefix(String nodeset) {
    return cluster + "-" + nodeset + "-";
  }

  private void count(long more, BlueprintModule module) {
    nodes += more;
    if (nodes > CloudCluster.MAX_NODES) {
      throw module
          .tree()
          .place()
          .refusal(
              "too-many-nodes",
              "with "
                  + module.id()
                  + " the cluster has "
                  + nodes
                  + " nodes, but Slurm holds at most "
                  + CloudCluster.MAX_NODES,
              "lower node_count_dynamic_max");
    }
  }
}
