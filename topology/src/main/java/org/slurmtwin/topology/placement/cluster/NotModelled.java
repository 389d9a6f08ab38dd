package org.slurmtwin.topology.placement.cluster;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Gres;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.Topology;

/** Finds the settings of a cluster that would change placement but are not honoured. */
public final class NotModelled {
  /** These are honoured, or decide only which cores of a node a job gets. */
  private static final Set<String> KNOWN_SELECT_PARAMETERS =
      Set.of(
          "CR_CPU",
          "CR_CPU_MEMORY",
          "CR_CORE",
          "CR_CORE_MEMORY",
          "CR_SOCKET",
          "CR_SOCKET_MEMORY",
          "CR_MEMORY",
          "CR_LLN",
          "CR_PACK_NODES",
          "CR_ONE_TASK_PER_CORE",
          "ENFORCE_BINDING_GRES",
          "LL_SHARED_GRES",
          "MULTIPLE_SHARING_GRES_PJ",
          "CR_CORE_DEFAULT_DIST_BLOCK",
          "NONE");

  private static final List<String> TOPOLOGY_PARAMETERS =
      List.of("Dragonfly", "TopoOptional", "SwitchAsNodeRank", "BlockAsNodeRank");

  private NotModelled() {}

  public static List<String> of(NodeTable table) {
    Cluster cluster = table.cluster();
    Settings global = cluster.settings();
    Set<String> found = new LinkedHashSet<>();
    for (String word : global.options("SelectTypeParameters").values().keySet()) {
      if (!KNOWN_SELECT_PARAMETERS.contains(word.toUpperCase(Locale.ROOT))) {
        found.add("SelectTypeParameters=" + word);
      }
    }
    addOptions(global, "TopologyParam", TOPOLOGY_PARAMETERS, found);
    addOptions(global, "SchedulerParameters", List.of("bf_busy_nodes", "spec_cores_first"), found);
    String plugin = global.text("TopologyPlugin", "topology/flat");
    if (!plugin.matches("topology/(tree|block|flat|default|none)")) {
      found.add("TopologyPlugin=" + plugin);
    }
    global.get("NodeFeaturesPlugins").ifPresent(name -> found.add("NodeFeaturesPlugins=" + name));
    if (PartitionRules.isLinear(cluster)
        && !cluster.topologies().stream().allMatch(Topology.Flat.class::isInstance)) {
      found.add("a topology with select/linear");
    }
    for (Partition partition : cluster.partitions()) {
      Settings own = partition.settings();
      if (own.number("MaxCPUsPerSocket", Settings.INFINITE) != Settings.INFINITE) {
        found.add("MaxCPUsPerSocket");
      }
      if (PartitionRules.isLinear(cluster) && PartitionRules.rowsOf(partition) > 1) {
        found.add("select/linear's preference for sharing a light node (OverSubscribe)");
      }
    }
    if (cluster.nodes().stream().anyMatch(n -> n.spec().settings().has("RestrictedCoresPerGPU"))) {
      found.add("RestrictedCoresPerGPU");
    }
    NodeKinds kinds = table.kinds();
    for (int kind = 0; kind < kinds.count(); kind++) {
      if (kinds.gpus(kind).bound() != 0 && table.oversubscribes()) {
        found.add("Cores= in gres.conf, on a cluster with OverSubscribe");
      }
      List<Gres> gres = kinds.hardware(kind).gres();
      if (gres.stream().anyMatch(Gres::isGpuShare) && !kinds.gpus(kind).areShared()) {
        found.add("the link between shares and their GPUs, on a node with none or over 64");
      }
    }
    return List.copyOf(found);
  }

  private static void addOptions(Settings from, String key, List<String> words, Set<String> found) {
    words.stream().filter(from.options(key)::has).forEach(word -> found.add(key + "=" + word));
  }
}
