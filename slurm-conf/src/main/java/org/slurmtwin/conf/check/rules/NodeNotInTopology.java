package org.slurmtwin.conf.check.rules;

import static org.slurmtwin.conf.finding.Findings.brief;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.resolve.TopologyDraft;
import org.slurmtwin.model.Hostlist;

final class NodeNotInTopology implements Rule.OfConfig {
  private static final String NAME = "node-not-in-topology";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            A node that is on no switch or block is left out when Slurm places a job by \
            topology, and jobs that need it are refused.\
            """)
        .bad(
            """
            TopologyPlugin=topology/tree
            NodeName=n[1-4]
            PartitionName=main Nodes=ALL
            --- topology.conf
            SwitchName=s1 Nodes=n[1-3]
            """)
        .good(
            """
            TopologyPlugin=topology/tree
            NodeName=n[1-4]
            PartitionName=main Nodes=ALL
            --- topology.conf
            SwitchName=s1 Nodes=n[1-4]
            """)
        .bearsOnSimulation();
  }

  @Override
  public void check(Config config, Findings findings) {
    for (TopologyDraft draft : config.topologies()) {
      Set<String> left = new LinkedHashSet<>();
      Topologies.partitionsOn(draft, config)
          .forEach(line -> left.addAll(line.partition().nodes().names()));
      draft.units().forEach(unit -> unit.nodes().names().forEach(left::remove));
      if (!left.isEmpty() && !draft.units().isEmpty()) {
        findings
            .warning(
                NAME,
                draft.span(),
                "the topology lacks " + brief(Hostlist.of(List.copyOf(left)).sorted()))
            .fix("put every node on a switch or in a block");
      }
    }
  }
}
