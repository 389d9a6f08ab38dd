package org.slurmtwin.conf.check.rules;

import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.setting.Setting;

final class MemoryNotCounted implements Rule.OfConfig {
  private static final String NAME = "memory-not-counted";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            Without _Memory, Slurm shares a node's CPUs out but not its memory. Two jobs that \
            each ask for all of it run side by side.\
            """)
        .bad(
            """
            SelectTypeParameters=CR_Core
            NodeName=n1 CPUs=4 RealMemory=8000
            PartitionName=main Nodes=n1
            """)
        .good(
            """
            SelectTypeParameters=CR_Core_Memory
            NodeName=n1 CPUs=4 RealMemory=8000
            PartitionName=main Nodes=n1
            """)
        .bearsOnSimulation();
  }

  @Override
  public void check(Config config, Findings findings) {
    if (Sharing.countsMemory(config)
        || Sharing.partitions(config)
            .allMatch(
                line -> line.settings().text("SelectTypeParameters", "").endsWith("MEMORY"))) {
      return;
    }
    for (Setting unit : config.globals().each("SelectTypeParameters")) {
      findings
          .warning(NAME, unit.span(), "jobs share nodes, but their memory is not counted")
          .fix("write " + unit.items().get(0) + "_MEMORY, and set DefMemPerCPU");
    }
  }
}
