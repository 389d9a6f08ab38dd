package org.slurmtwin.conf.check.rules;

import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.model.Partition;

final class PreemptionInOneTier implements Rule.OfConfig {
  private static final String NAME = "preemption-in-one-tier";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            preempt/partition_prio compares PriorityTier only. With all partitions in one tier \
            nothing is preempted, whatever their PriorityJobFactor.\
            """)
        .bad(
            """
            PreemptType=preempt/partition_prio
            PreemptMode=REQUEUE
            PartitionName=low
            PartitionName=high PriorityJobFactor=10
            """)
        .good(
            """
            PreemptType=preempt/partition_prio
            PreemptMode=REQUEUE
            PartitionName=low
            PartitionName=high PriorityTier=10
            """)
        .bearsOnSimulation();
  }

  @Override
  public void check(Config config, Findings findings) {
    if (config.fields().lists("PreemptType", "preempt/partition_prio")
        && config.cluster().partitions().stream().map(Partition::priorityTier).distinct().count()
            == 1) {
      findings
          .warning(
              NAME,
              config.spanOf("PreemptType"),
              "all partitions have one PriorityTier, so none preempts another")
          .fix("give the partitions that should preempt a higher PriorityTier");
    }
  }
}
