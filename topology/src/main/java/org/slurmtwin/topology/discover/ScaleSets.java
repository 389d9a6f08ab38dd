package org.slurmtwin.topology.discover;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.model.cloud.CloudNode;
import org.slurmtwin.model.cloud.NodeArray;

/** Groups a cloud cluster's nodes, running or not, by the scale set that they start in. */
final class ScaleSets {
  private static final String UNGROUPED = "htc";

  private record ScaleSet(String array, String placementGroup) {}

  private ScaleSets() {}

  static Domains of(CloudCluster cluster, Predicate<NodeArray> wanted) {
    Map<ScaleSet, List<String>> sets = new LinkedHashMap<>();
    for (CloudNode node : cluster.nodes()) {
      boolean exists = node.array().isListed() || cluster.runningGroups().containsKey(node.name());
      if (exists && wanted.test(node.array())) {
        ScaleSet set =
            node.placementGroup().isEmpty()
                ? new ScaleSet("", UNGROUPED)
                : new ScaleSet(node.array().name(), node.placementGroup());
        sets.computeIfAbsent(set, first -> new ArrayList<>()).add(node.name());
      }
    }
    Map<String, Long> namesakes =
        sets.keySet().stream()
            .collect(Collectors.groupingBy(ScaleSet::placementGroup, Collectors.counting()));
    Map<String, Hostlist> groups = new LinkedHashMap<>();
    sets.forEach(
        (set, nodes) -> {
          // Two arrays' groups of one name are two scale sets, with no InfiniBand between them.
          boolean shared =
              namesakes.getOrDefault(set.placementGroup, 0L) > 1 && !set.array.isEmpty();
          String name = shared ? set.array + "_" + set.placementGroup : set.placementGroup;
          groups.put(freeName(name, groups), Hostlist.sortedOf(nodes));
        });
    List<Diagnostic> warnings = new ArrayList<>();
    Hosts.warn(
        warnings,
        "dynamic-nodes",
        null,
        "nodes of dynamic arrays are left out until they run in a placement group",
        cluster.arrays().stream()
            .filter(wanted.and(array -> !array.isListed()))
            .map(NodeArray::name)
            .toList(),
        "add them as they are created, with topology update");
    return new Domains(groups, warnings);
  }

  /** Slurm takes a switch's name only if it is short and reads as one name in a hostlist. */
  static String freeName(String wanted, Map<String, Hostlist> used) {
    String plain = wanted.replaceAll("[^\\w.-]", "_");
    String stem = plain.substring(0, Math.min(plain.length(), 58));
    String name = stem;
    for (int n = 2; used.containsKey(name); n++) {
      name = stem + "_" + n;
    }
    return name;
  }
}
