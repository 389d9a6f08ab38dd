package org.slurmtwin.study.advise.candidate;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.Settings;
import org.slurmtwin.study.advise.candidate.Candidate.Area;
import org.slurmtwin.study.vary.NodeGroups;

/** Whether jobs share nodes, and which nodes they get first. */
final class PlacementCandidates {
  private PlacementCandidates() {}

  static void add(Candidates all, Cluster cluster) {
    Settings conf = cluster.settings();
    String unit = Ascii.toUpperCase(conf.text("SelectTypeParameters", ""));
    if (conf.text("SelectType", "").endsWith("linear")) {
      all.add(
          Area.PLACEMENT,
          ImmutableMap.of(
              "SelectType",
              "select/cons_tres",
              "SelectTypeParameters",
              unit.contains("MEMORY") ? "CR_Core_Memory" : "CR_Core"),
          "select/linear gives even the smallest job a whole node.");
    } else if (unit.contains("CR_SOCKET")) {
      all.add(
          Area.PLACEMENT,
          "SelectTypeParameters",
          unit.replace("CR_SOCKET", "CR_CORE"),
          "Even the smallest job gets a whole socket.");
    }
    String spreads =
        "Small jobs are spread over all nodes, so few are wholly free for a large one.";
    if (conf.options("SelectTypeParameters").has("CR_LLN")) {
      all.add(Area.PLACEMENT, "SelectTypeParameters.CR_LLN", "no", spreads);
    }
    undo(
        all,
        cluster,
        "OverSubscribe",
        "EXCLUSIVE",
        "OverSubscribe=EXCLUSIVE gives even the smallest job a whole node.");
    undo(
        all,
        cluster,
        "ExclusiveUser",
        "YES",
        "ExclusiveUser keeps other users off a node's free CPUs.");
    undo(all, cluster, "LLN", "YES", spreads);
    boolean packs = conf.options("SchedulerParameters").has("pack_serial_at_end");
    all.add(
        Area.PLACEMENT,
        "pack_serial_at_end",
        packs ? "no" : "yes",
        "Where one-CPU jobs go decides how many nodes are wholly free for a large job.");
    weights(all, cluster);
  }

  private static void undo(Candidates all, Cluster cluster, String key, String value, String why) {
    Map<String, String> settings = new LinkedHashMap<>();
    cluster.partitions().stream()
        .filter(partition -> partition.settings().text(key, "").equalsIgnoreCase(value))
        .forEach(partition -> settings.put(DefaultCandidates.key(partition, key), "NO"));
    all.add(Area.PLACEMENT, settings, why);
  }

  /** Plain nodes should fill first, so that those with GPUs or much memory stay free. */
  private static void weights(Candidates all, Cluster cluster) {
    Map<String, List<NodeSpec>> stems = new TreeMap<>();
    cluster
        .nodes()
        .forEach(
            node ->
                stems
                    .computeIfAbsent(NodeGroups.stem(node.name()), stem -> new ArrayList<>())
                    .add(node.spec()));
    Comparator<NodeSpec> byWorth =
        Comparator.comparingLong(NodeSpec::gpus).thenComparingLong(NodeSpec::memoryMb);
    var ranks = new TreeSet<>(byWorth);
    stems.values().forEach(specs -> ranks.add(Collections.max(specs, byWorth)));
    Map<String, String> settings = new LinkedHashMap<>();
    stems.forEach(
        (stem, specs) -> {
          long weight = 10L * ranks.headSet(Collections.max(specs, byWorth)).size() + 1;
          if (specs.stream().anyMatch(spec -> spec.weight() != weight)) {
            settings.put("node." + stem + ".Weight", Long.toString(weight));
          }
        });
    if (ranks.size() > 1) {
      all.add(
          Area.PLACEMENT,
          settings,
          "Jobs that could run anywhere take nodes with GPUs or much memory, which others need.");
    }
  }
}
