package org.slurmtwin.study.advise.candidate;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.study.advise.candidate.Candidate.Area;
import org.slurmtwin.study.internal.Words;
import org.slurmtwin.study.vary.NodeGroups;

/** A tenth more of the nodes for which jobs wait longest, and more memory in the first of those. */
final class HardwareCandidates {
  private static final int MOST_GROUPS = 3;

  private HardwareCandidates() {}

  static void add(Candidates all, Scenario scenario, Symptoms symptoms) {
    Cluster cluster = scenario.cluster();
    Map<String, Hostlist> groups = NodeGroups.of(scenario, scenario);
    // Added nodes are like a group's last, so each kind of last node gets its smallest group.
    Map<NodeSpec, String> kinds = new LinkedHashMap<>();
    groups.entrySet().stream()
        // Pods are no nodes until they join.
        .filter(group -> !Candidates.nodesOf(cluster, group.getValue()).isEmpty())
        .sorted(Comparator.comparingLong(group -> group.getValue().size()))
        .forEach(
            group ->
                kinds.putIfAbsent(
                    Lists.reverse(Candidates.nodesOf(cluster, group.getValue())).get(0).spec(),
                    group.getKey()));
    Map<String, Double> waits = new TreeMap<>();
    kinds
        .values()
        .forEach(
            name ->
                waits.put(
                    name, Symptoms.sum(symptoms.waitByNode, requireNonNull(groups.get(name)))));
    double total =
        symptoms.waitByPartition.values().stream().mapToDouble(Double::doubleValue).sum();
    List<String> worst = Symptoms.worst(waits, MOST_GROUPS);
    for (String name : worst) {
      Hostlist members = requireNonNull(groups.get(name));
      long more = Math.max(1, Math.round(members.size() / 10.0));
      all.add(
          Area.HARDWARE,
          "nodes." + name,
          members.size() + more,
          "%s in %s, on top of %s. Jobs that ran there did %s%% of the waiting."
              .formatted(
                  Words.count(more, "more node"),
                  name,
                  members.size(),
                  Math.round(100 * waits.getOrDefault(name, 0.0) / total)));
      long[] memory =
          Candidates.nodesOf(cluster, members).stream()
              .mapToLong(node -> node.spec().memoryMb())
              .distinct()
              .toArray();
      if (name.equals(worst.get(0))
          && memory.length == 1
          && Candidates.tracksMemory(cluster)
          && scenario.cloud().arrays().isEmpty()) {
        all.add(
            Area.HARDWARE,
            "node." + name + ".RealMemory",
            2 * memory[0],
            "Twice the memory in the " + Words.count(members.size(), "node") + " of " + name + ".");
      }
    }
  }
}
