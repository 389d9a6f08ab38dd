package org.slurmtwin.conf.check.rules;

import static org.slurmtwin.conf.finding.Findings.brief;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.resolve.NodeLine;
import org.slurmtwin.model.Hostlist;

final class NodeInNoPartition implements Rule.OfConfig {
  private static final String NAME = "node-in-no-partition";
  private static final Pattern SERVICE =
      Pattern.compile("(?i)login|head|front|submit|master|mgmt|ctl");

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why("Jobs reach nodes through partitions only, so this node can never be used.")
        .bad(
            """
            NodeName=n[1-4]
            PartitionName=main Nodes=n[1-3]
            """)
        .good(
            """
            NodeName=n[1-4]
            PartitionName=main Nodes=n[1-4]
            """)
        .bearsOnSimulation();
  }

  @Override
  public void check(Config config, Findings findings) {
    if (config.partitions().isEmpty()
        || config.partitions().stream()
            .anyMatch(line -> line.partition().nodes().size() == config.nodes().sorted().size())) {
      return;
    }
    Set<String> members = new HashSet<>();
    config.partitions().forEach(line -> members.addAll(line.partition().nodes().names()));
    for (NodeLine line : config.nodes().lines()) {
      List<String> left =
          line.names().names().stream().filter(name -> !members.contains(name)).toList();
      if (!left.isEmpty() && !isSetAside(line)) {
        findings
            .warning(
                NAME, line.entry().nameSpan(), brief(Hostlist.of(left)) + " is in no partition")
            .label("no job can use it")
            .fix("add it to a partition's Nodes, or remove it");
      }
    }
  }

  /** Sites list login nodes only so that slurmd can hand them the configuration. */
  private static boolean isSetAside(NodeLine line) {
    return !line.fields().text("State", "IDLE").matches("UNKNOWN|IDLE|CLOUD")
        || SERVICE.matcher(line.entry().name()).find();
  }
}
