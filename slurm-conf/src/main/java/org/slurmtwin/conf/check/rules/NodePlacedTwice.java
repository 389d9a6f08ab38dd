package org.slurmtwin.conf.check.rules;

import static org.slurmtwin.conf.finding.Findings.brief;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.resolve.TopologyDraft;
import org.slurmtwin.model.Hostlist;

final class NodePlacedTwice implements Rule.OfConfig {
  private static final String NAME = "node-placed-twice";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            A node is on two leaf switches or in two blocks, so Slurm counts it in both. That is \
            right only for a node with two network ports.\
            """)
        .bad(
            """
            TopologyPlugin=topology/tree
            NodeName=n[1-4]
            PartitionName=main Nodes=ALL
            --- topology.conf
            SwitchName=s1 Nodes=n[1-3]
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
            """)
        .bearsOnSimulation();
  }

  @Override
  public void check(Config config, Findings findings) {
    for (TopologyDraft draft : config.topologies()) {
      Set<String> seen = new HashSet<>();
      for (TopologyDraft.Unit unit : draft.units()) {
        List<String> again = unit.nodes().names().stream().filter(name -> !seen.add(name)).toList();
        if (!again.isEmpty()) {
          findings
              .warning(
                  NAME,
                  unit.nodesOrName(),
                  brief(Hostlist.of(again)) + " is already placed elsewhere")
              .fix("list each node once");
        }
      }
    }
  }
}
