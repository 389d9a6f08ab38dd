package org.slurmtwin.conf.check.rules;

import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.resolve.PartitionLine;
import org.slurmtwin.model.Settings;

final class MinNodesTooHigh implements Rule.OfConfig {
  private static final String NAME = "min-nodes-too-high";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            No job can have as many nodes as the partition demands, so all wait with the reason \
            PartitionNodeLimit.\
            """)
        .bad(
            """
            NodeName=n[1-4]
            PartitionName=main Nodes=ALL MinNodes=8
            """)
        .good(
            """
            NodeName=n[1-4]
            PartitionName=main Nodes=ALL MinNodes=2
            """)
        .bearsOnSimulation();
  }

  @Override
  public void check(Config config, Findings findings) {
    for (PartitionLine line : config.partitions()) {
      long nodes =
          config.fields().has("MaxNodeCount")
              ? Settings.INFINITE
              : Math.max(1, line.partition().nodes().size());
      long most = Math.min(nodes, line.settings().number("MaxNodes", Settings.INFINITE));
      if (line.settings().number("MinNodes", 0) > most) {
        findings
            .warning(
                NAME, line.entry().spanOf("MinNodes"), "no job in " + line + " can reach MinNodes")
            .label("the most is " + most)
            .fix("lower it");
      }
    }
  }
}
