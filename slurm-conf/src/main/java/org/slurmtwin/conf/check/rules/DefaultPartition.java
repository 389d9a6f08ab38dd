package org.slurmtwin.conf.check.rules;

import java.util.List;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.resolve.PartitionLine;
import org.slurmtwin.conf.schema.Section;

final class DefaultPartition implements Rule.OfConfig {
  private static final String NAME = "default-partition";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            Without a default partition, a plain sbatch is refused. Of several, the last wins.\
            """)
        .bad(
            """
            PartitionName=a Default=YES
            PartitionName=b Default=YES
            """)
        .good(
            """
            PartitionName=a Default=YES
            PartitionName=b
            """)
        .bearsOnSimulation();
  }

  @Override
  public void check(Config config, Findings findings) {
    List<PartitionLine> chosen =
        config.partitions().stream()
            .filter(line -> line.fields().text("Default", "").equals("YES"))
            .toList();
    if (chosen.size() > 1) {
      PartitionLine last = chosen.get(chosen.size() - 1);
      findings
          .warning(
              NAME,
              last.entry().spanOf("Default"),
              chosen.size()
                  + " partitions are the default, and "
                  + last
                  + " wins over "
                  + chosen.get(0))
          .fix("keep Default=YES on one");
    } else if (chosen.isEmpty()
        && !config.fields().has("JobSubmitPlugins")
        && !config.partitions().isEmpty()) {
      findings
          .warning(
              NAME, config.partitions().get(0).entry().nameSpan(), "no partition is the default")
          .label("sbatch without --partition is refused")
          .fix("add Default=YES to one");
    } else if (config.entries(Section.PARTITION).isEmpty() && !config.nodes().lines().isEmpty()) {
      findings
          .warning(NAME, config.mainSpan(), "there is no partition, so no job can run")
          .fix("add PartitionName=main Nodes=ALL Default=YES");
    }
  }
}
