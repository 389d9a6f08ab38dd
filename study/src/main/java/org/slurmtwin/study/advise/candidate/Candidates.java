package org.slurmtwin.study.advise.candidate;

import com.google.common.base.Ascii;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.Partition;
import org.slurmtwin.simulator.Scenario;

/** Gathers the changes to try. One that Slurm would refuse or ignore is weeded out later. */
public final class Candidates {
  private final Map<Map<String, String>, Candidate> found = new LinkedHashMap<>();

  private Candidates() {}

  /** The likeliest come first, in case time runs out. */
  public static List<Candidate> ofSettings(Scenario scenario, Symptoms symptoms) {
    var all = new Candidates();
    SchedulerCandidates.add(all, scenario.cluster(), symptoms);
    DefaultCandidates.add(all, scenario.cluster(), symptoms);
    PlacementCandidates.add(all, scenario.cluster());
    PowerCandidates.add(all, scenario, symptoms);
    scenario
        .accounts()
        .ifPresent(accounts -> LimitCandidates.add(all, scenario.cluster(), accounts, symptoms));
    PreemptionCandidates.add(all, scenario);
    PriorityCandidates.add(all, scenario, symptoms);
    return List.copyOf(all.found.values());
  }

  public static List<Candidate> ofHardware(Scenario scenario, Symptoms symptoms) {
    var all = new Candidates();
    HardwareCandidates.add(all, scenario, symptoms);
    return List.copyOf(all.found.values());
  }

  void add(Candidate.Area area, String name, Object value, String why) {
    add(area, Map.of(name, value.toString()), why);
  }

  void add(Candidate.Area area, Map<String, String> settings, String why) {
    if (!settings.isEmpty()) {
      found.putIfAbsent(settings, new Candidate(area, settings, why));
    }
  }

  static boolean tracksMemory(Cluster cluster) {
    return Ascii.toUpperCase(cluster.settings().text("SelectTypeParameters", "CR_CORE_MEMORY"))
        .contains("MEMORY");
  }

  static List<Node> nodesOf(Cluster cluster, Hostlist names) {
    Set<String> members = Set.copyOf(names.names());
    return cluster.nodes().stream().filter(node -> members.contains(node.name())).toList();
  }

  /** The partitions that share a node with one of a higher PriorityTier. */
  static List<Partition> outranked(Cluster cluster) {
    return cluster.partitions().stream()
        .filter(
            low ->
                cluster.partitions().stream()
                    .anyMatch(
                        high ->
                            high.priorityTier() > low.priorityTier()
                                && !high.nodes().intersect(low.nodes()).isEmpty()))
        .toList();
  }
}
