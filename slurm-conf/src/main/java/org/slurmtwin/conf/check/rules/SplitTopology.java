package org.slurmtwin.conf.check.rules;

import com.google.common.collect.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.resolve.PartitionLine;
import org.slurmtwin.conf.resolve.TopologyDraft;

final class SplitTopology implements Rule.OfConfig {
  private static final String NAME = "split-topology";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            A job must fit under one switch. With no switch above all of a partition's nodes, a \
            job that needs both sides is refused.\
            """)
        .bad(
            """
            TopologyPlugin=topology/tree
            NodeName=n[1-4]
            PartitionName=main Nodes=ALL
            --- topology.conf
            SwitchName=s1 Nodes=n[1-2]
            SwitchName=s2 Nodes=n[3-4]
            """)
        .good(
            """
            TopologyPlugin=topology/tree
            NodeName=n[1-4]
            PartitionName=main Nodes=ALL
            --- topology.conf
            SwitchName=s1 Nodes=n[1-2]
            SwitchName=s2 Nodes=n[3-4]
            SwitchName=top Switches=s[1-2]
            """)
        .bearsOnSimulation();
  }

  @Override
  public void check(Config config, Findings findings) {
    for (TopologyDraft draft : config.topologies()) {
      if (draft.kind() != TopologyDraft.Kind.TREE
          || config.fields().lists("TopologyParam", "TopoOptional")) {
        continue;
      }
      List<Set<String>> trees = nodesUnderEachRoot(draft);
      Set<String> placed = new HashSet<>();
      trees.forEach(placed::addAll);
      for (PartitionLine line : Topologies.partitionsOn(draft, config)) {
        List<String> nodes =
            line.partition().nodes().names().stream().filter(placed::contains).toList();
        if (!nodes.isEmpty()
            && line.settings().number("MaxNodes", 2) > 1
            && trees.stream().noneMatch(tree -> tree.containsAll(nodes))) {
          findings
              .warning(
                  NAME, line.entry().nameSpan(), "no switch reaches all nodes of partition " + line)
              .label("a job across them is refused")
              .fix("if they are connected, add a switch above the others");
        }
      }
    }
  }

  private static List<Set<String>> nodesUnderEachRoot(TopologyDraft draft) {
    Map<String, TopologyDraft.Unit> byName = new HashMap<>();
    Set<String> roots =
        new LinkedHashSet<>(Lists.transform(draft.units(), TopologyDraft.Unit::name));
    for (TopologyDraft.Unit unit : draft.units()) {
      byName.put(unit.name(), unit);
      unit.children().forEach(roots::remove);
    }
    List<Set<String>> trees = new ArrayList<>();
    for (String root : roots) {
      Set<String> nodes = new HashSet<>();
      Set<String> seen = new HashSet<>();
      for (var next = new ArrayDeque<>(List.of(root)); !next.isEmpty(); ) {
        TopologyDraft.Unit unit = byName.get(next.pop());
        if (unit != null && seen.add(unit.name())) {
          nodes.addAll(unit.nodes().names());
          next.addAll(unit.children());
        }
      }
      trees.add(nodes);
    }
    return trees;
  }
}
