package org.slurmtwin.conf.check.rules;

final class BadTopology implements Rule {

  @Override
  public RuleDoc doc() {
    return RuleDoc.fatalOrWarning("bad-topology")
        .why(
            """
            The switches are no tree, the blocks do not fit their sizes, or a Topology key names \
            no place that the node or partition can take.\
            """)
        .bad(
            """
            TopologyPlugin=topology/tree
            NodeName=n[1-4]
            PartitionName=main Nodes=ALL
            --- topology.conf
            SwitchName=s1 Nodes=n[1-4]
            SwitchName=top Switches=s[1-2]
            """)
        .good(
            """
            TopologyPlugin=topology/tree
            NodeName=n[1-4]
            PartitionName=main Nodes=ALL
            --- topology.conf
            SwitchName=s1 Nodes=n[1-4]
            SwitchName=top Switches=s1
            """);
  }
}
