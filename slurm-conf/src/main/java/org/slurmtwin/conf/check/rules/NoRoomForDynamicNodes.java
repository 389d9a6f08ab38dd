package org.slurmtwin.conf.check.rules;

import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.setting.Setting;
import org.slurmtwin.conf.syntax.Span;

final class NoRoomForDynamicNodes implements Rule.OfConfig {
  private static final String NAME = "no-room-for-dynamic-nodes";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            MaxNodeCount defaults to the nodes in slurm.conf. Unless it is higher, slurmd -Z and \
            scontrol create find the node table full.\
            """)
        .bad("PartitionName=main Nodes=ALL Default=YES")
        .good(
            """
            MaxNodeCount=100
            PartitionName=main Nodes=ALL Default=YES
            """);
  }

  @Override
  public void check(Config config, Findings findings) {
    int defined = config.nodes().sorted().size();
    if (config.fields().number("MaxNodeCount", 0) == defined
        && (defined > 0 || !config.partitions().isEmpty())) {
      Span at =
          config
              .fields()
              .get("MaxNodeCount")
              .map(Setting::span)
              .orElseGet(() -> config.partitions().get(0).entry().nameSpan());
      findings
          .warning(
              NAME,
              at,
              defined == 0
                  ? "there is no node, and no room for one to register"
                  : "MaxNodeCount leaves no room beside the " + defined + " nodes defined")
          .fix("set MaxNodeCount to the most nodes that there will be");
    }
  }
}
