package org.slurmtwin.conf.check.rules;

import static org.slurmtwin.conf.finding.Findings.quote;

import java.util.Set;
import java.util.TreeSet;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.resolve.PartitionLine;
import org.slurmtwin.model.NodeSet;

final class EmptyPartition implements Rule.OfConfig {
  private static final String NAME = "empty-partition";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            The partition has no node, so its jobs are refused. Often a node set asks for a \
            feature that no node has.\
            """)
        .bad(
            """
            NodeName=n1 Features=gpu
            NodeSet=gpus Feature=gpuu
            PartitionName=gpu Nodes=gpus
            """)
        .good(
            """
            NodeName=n1 Features=gpu
            NodeSet=gpus Feature=gpu
            PartitionName=gpu Nodes=gpus
            """)
        .bearsOnSimulation();
  }

  @Override
  public void check(Config config, Findings findings) {
    if (config.fields().number("MaxNodeCount", 0) > config.nodes().sorted().size()
        || config.nodes().sorted().isEmpty()) {
      return;
    }
    for (PartitionLine line : config.partitions()) {
      // Nodes="" is how the manual asks for an empty partition.
      if (line.partition().nodes().isEmpty()
          && (!line.fields().has("Nodes") || !line.nodeSets().isEmpty())) {
        findings
            .warning(NAME, line.entry().spanOf("Nodes"), "partition " + line + " has no node")
            .fix(advice(line, config, findings));
      }
    }
  }

  private static String advice(PartitionLine line, Config config, Findings findings) {
    for (NodeSet set : config.cluster().nodeSets()) {
      if (line.nodeSets().contains(set.name()) && !set.feature().isEmpty()) {
        Set<String> features = new TreeSet<>();
        config.nodes().lines().forEach(nodes -> features.addAll(nodes.spec().features()));
        return "no node has the feature "
            + quote(set.feature())
            + findings
                .guess(set.feature(), features)
                .map(meant -> "; write " + meant)
                .orElse("; name one that some have, or raise MaxNodeCount for dynamic nodes");
      }
    }
    return "give it Nodes";
  }
}
