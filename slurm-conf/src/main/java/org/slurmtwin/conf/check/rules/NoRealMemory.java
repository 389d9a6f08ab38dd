package org.slurmtwin.conf.check.rules;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.resolve.NodeLine;
import org.slurmtwin.conf.resolve.PartitionLine;

final class NoRealMemory implements Rule.OfConfig {
  private static final String NAME = "no-real-memory";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            A node without RealMemory has 1 MB, whatever the machine has. Jobs that ask for \
            memory are refused.\
            """)
        .bad("NodeName=n1 CPUs=4")
        .good("NodeName=n1 CPUs=4 RealMemory=15000")
        .bearsOnSimulation();
  }

  @Override
  public void check(Config config, Findings findings) {
    // Sites list login nodes too, in no partition.
    Set<NodeLine> used =
        new LinkedHashSet<>(config.partitions().isEmpty() ? config.nodes().lines() : List.of());
    config.partitions().stream().map(PartitionLine::nodeLines).forEach(used::addAll);
    for (NodeLine line : used) {
      if (!line.fields().has("RealMemory") && line.entry().line().pair("RealMemory").isEmpty()) {
        findings
            .warning(NAME, line.entry().nameSpan(), line + " has no RealMemory, and so 1 MB")
            .label("--mem=100 is refused")
            .fix("add RealMemory, a little below what slurmd -C prints");
      }
    }
  }
}
