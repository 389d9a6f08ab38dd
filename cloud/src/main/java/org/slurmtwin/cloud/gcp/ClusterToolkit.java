package org.slurmtwin.cloud.gcp;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slurmtwin.cloud.autoscaler.Autoscaler;
import org.slurmtwin.cloud.product.ConfKeys;
import org.slurmtwin.cloud.product.Product;
import org.slurmtwin.model.SlurmVersion;

/**
 * What the Toolkit sets up from a blueprint.
 *
 * @param cloudKeys the cluster-wide keys of cloud.conf
 * @param hasTree whether the topology plugin is left at the Toolkit's choice
 */
record ClusterToolkit(
    List<Line> main,
    ConfKeys cloudKeys,
    List<Line> cgroup,
    List<Line> slurmdbd,
    Partitions partitions,
    boolean hasTree,
    Map<String, String> controllerZones,
    boolean hasDatabaseOnController)
    implements Product {
  static final String PARTITION_FILE = "cloud.conf";
  static final String TREE = "topology/tree";

  /** The VMs of one NVLink domain, and the domains of a reservation's block. */
  private static final int BLOCK = 18;

  private static final int BLOCKS_IN_GROUP = 32;

  @Override
  public String product() {
    return "the Cluster Toolkit";
  }

  @Override
  public String partitionFile() {
    return PARTITION_FILE;
  }

  @Override
  public Autoscaler autoscaler() {
    return new Slurmsync();
  }

  @Override
  public List<String> assumptions() {
    List<String> all = new ArrayList<>(partitions.assumptions);
    if (hasBlocks()) {
      all.add(
          "each "
              + BLOCK
              + " VMs of a nodeset with NVLink, in the order of their names, are one block");
    }
    if (hasTree && !partitions.nodesets.isEmpty()) {
      all.add("a nodeset's VMs stay under one switch, wherever they run");
    }
    return all;
  }

  @Override
  public Map<String, List<Line>> files(SlurmVersion version) {
    boolean modern = version.compareTo(SlurmVersion.V25_05) >= 0;
    boolean blocks = modern && hasBlocks();
    Map<String, List<Line>> files = new LinkedHashMap<>();
    files.put("slurm.conf", main);
    files.put(PARTITION_FILE, cloudConf(blocks));
    files.put("gres.conf", gres(modern));
    files.put("cgroup.conf", cgroup);
    if (blocks) {
      files.put("topology.yaml", topologyYaml().stream().map(Line::of).toList());
    } else if (hasTree && !partitions.nodesets.isEmpty()) {
      List<Line> lines = new ArrayList<>();
      Map<String, String> leaves = leaves();
      lines.add(Line.of("SwitchName=slurm-root Switches=" + String.join(",", leaves.keySet())));
      leaves.forEach((name, nodes) -> lines.add(Line.of("SwitchName=" + name + " Nodes=" + nodes)));
      files.put("topology.conf", lines);
    }
    return files;
  }

  private boolean hasBlocks() {
    return partitions.partitions.stream().anyMatch(Partitions.Partition::inBlocks);
  }

  private List<Line> cloudConf(boolean blocks) {
    List<Line> lines = new ArrayList<>(cloudKeys.lines());
    lines.add(Line.of(""));
    lines.addAll(partitions.nodeLines);
    lines.add(Line.of(""));
    for (Partitions.Partition partition : partitions.partitions) {
      ConfKeys keys = new ConfKeys().setAll(partition.keys());
      lines.add(
          (blocks ? keys.set("Topology", partition.inBlocks() ? "block" : "tree") : keys).line());
    }
    lines.addAll(
        new ConfKeys()
            .set("SuspendExcNodes", String.join(",", partitions.staticNodes))
            .set("SuspendExcParts", String.join(",", partitions.dynamicPartitions))
            .lines());
    return lines;
  }

  private List<Line> gres(boolean typed) {
    return partitions.nodesets.values().stream()
        .filter(nodeset -> nodeset.bucket().shape().gpus() > 0)
        .map(
            nodeset ->
                new ConfKeys()
                    .set("NodeName", nodeset.bucket().hostlist())
                    .set("Name", "gpu")
                    .set("Type", typed ? nodeset.gpuType() : "")
                    .set("File", nodeset.bucket().shape().gpuDevices())
                    .line())
        .toList();
  }

  /** The tree that the Toolkit writes while no VM runs: a switch for each nodeset. */
  private Map<String, String> leaves() {
    Map<String, String> leaves = new LinkedHashMap<>();
    partitions.nodesets.forEach(
        (name, nodeset) -> leaves.put("ns_" + name, nodeset.bucket().hostlist()));
    partitions.tpuNodes.forEach((name, nodes) -> leaves.put("ns_" + name, nodes));
    return leaves;
  }

  private List<String> topologyYaml() {
    Map<String, String> leaves = leaves();
    List<String> lines =
        Lists.newArrayList(
            "- topology: tree",
            "  cluster_default: false",
            "  tree:",
            "    switches:",
            "      - switch: slurm-root",
            "        children: " + String.join(",", leaves.keySet()));
    leaves.forEach(
        (name, nodes) ->
            Collections.addAll(lines, "      - switch: " + name, "        nodes: " + nodes));
    Collections.addAll(
        lines,
        "- topology: block",
        "  cluster_default: true",
        "  block:",
        "    block_sizes: [" + BLOCK + ", " + BLOCK * BLOCKS_IN_GROUP + "]",
        "    blocks:");
    for (Nodeset nodeset : partitions.nodesets.values()) {
      int count = nodeset.inBlocks() ? nodeset.bucket().nodeCount() : 0;
      for (int first = 0; first < count; first += BLOCK) {
        Collections.addAll(
            lines,
            "      - block: " + nodeset.name() + "-" + first / BLOCK,
            "        nodes: " + nodeset.nodes(first, Math.min(BLOCK, count - first)));
      }
    }
    return lines;
  }
}
