package org.slurmtwin.conf.check.rules;

import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.schema.Section;
import org.slurmtwin.conf.setting.Entry;

final class PartitionNamedDefault implements Rule.OfConfig {
  private static final String NAME = "partition-named-default";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            PartitionName=default, in any letter case, sets defaults for the lines below. It \
            defines no partition.\
            """)
        .bad(
            """
            NodeName=n1
            PartitionName=default Nodes=ALL Default=YES
            """)
        .good(
            """
            NodeName=n1
            PartitionName=main Nodes=ALL Default=YES
            """)
        .bearsOnSimulation();
  }

  @Override
  public void check(Config config, Findings findings) {
    for (Entry entry : config.entries(Section.PARTITION)) {
      boolean looksLikeOne = !entry.name().equals("DEFAULT") && entry.fields().owns("Nodes");
      if (entry.isDefaults() && (looksLikeOne || config.partitions().isEmpty())) {
        findings
            .warning(NAME, entry.nameSpan(), "this line sets defaults, and defines no partition")
            .fix("choose another name, such as main");
      }
    }
  }
}
