package org.slurmtwin.conf.check.rules;

import java.nio.file.Path;
import java.util.List;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.resolve.TopologyDraft;
import org.slurmtwin.model.internal.Behavior;

final class TopologyNotUsed implements Rule.OfConfig {
  private static final String NAME = "topology-not-used";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            topology.conf is read only with a TopologyPlugin, and not at all beside a \
            topology.yaml, which releases before 25.05 ignore.\
            """)
        .bad(
            """
            --- topology.conf
            SwitchName=s1 Nodes=n[1-4]
            """)
        .good(
            """
            TopologyPlugin=topology/tree
            NodeName=n[1-4]
            PartitionName=main Nodes=ALL
            --- topology.conf
            SwitchName=s1 Nodes=n[1-4]
            """)
        .bearsOnSimulation();
  }

  @Override
  public void check(Config config, Findings findings) {
    for (String name : List.of("topology.conf", "topology.yaml")) {
      Path path = config.sources().beside(name);
      String shown = path.normalize().toString();
      if (config.sources().exists(path)
          && config.files().stream().noneMatch(file -> file.name().equals(shown))
          && (name.endsWith("conf") || !findings.has(Behavior.TOPOLOGY_YAML))
          && config.topologies().stream()
              .noneMatch(draft -> draft.kind() == TopologyDraft.Kind.OTHER)) {
        String fix =
            name.endsWith("yaml")
                ? "it needs Slurm 25.05; write a topology.conf"
                : config.topologies().isEmpty()
                    ? "set TopologyPlugin=topology/tree or topology/block, or delete the file"
                    : "topology.yaml outranks it; delete one of them";
        findings.warning(NAME, config.spanOf("TopologyPlugin"), shown + " is not used").fix(fix);
      }
    }
  }
}
