package org.slurmtwin.conf.check.rules;

import java.util.List;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.resolve.GresFile;
import org.slurmtwin.conf.resolve.NodeLine;

final class GpusNotInGresConf implements Rule.OfConfig {
  private static final String NAME = "gpus-not-in-gres-conf";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            A node's GPUs count only if gres.conf names their devices or sets AutoDetect. The \
            controller needs those lines too for cloud nodes. Otherwise the node is invalid once \
            it boots.\
            """)
        .bad(
            """
            GresTypes=gpu
            NodeName=c[1-2] Gres=gpu:1 State=CLOUD
            --- gres.conf
            NodeName=c1 Name=gpu File=/dev/nvidia0
            """)
        .good(
            """
            GresTypes=gpu
            NodeName=c[1-2] Gres=gpu:1 State=CLOUD
            --- gres.conf
            NodeName=c[1-2] Name=gpu File=/dev/nvidia0
            """);
  }

  @Override
  public void check(Config config, Findings findings) {
    if (config.gres().isEmpty() && CloudNodes.first(config).isEmpty()) {
      return;
    }
    GresFile file =
        config.gres().orElseGet(() -> new GresFile(config.mainFile().source(), List.of()));
    for (GresFile.Group group : file.groups(config.nodes())) {
      NodeLine line = group.nodeLine();
      if (line.spec().gpus() > 0
          // Fixed nodes may have a gres.conf that the controller lacks.
          && (line.isCloud() || config.gres().isPresent())
          && group.listsAllDevices()
          && group.linesOf("gpu").isEmpty()) {
        findings
            .warning(NAME, line.entry().spanOf("Gres"), "gres.conf has no GPU for " + group)
            .label("drained when it registers")
            .fix(
                "add NodeName="
                    + group
                    + " Name=gpu File=/dev/nvidia"
                    + (line.spec().gpus() == 1 ? "0" : "[0-" + (line.spec().gpus() - 1) + "]")
                    + " to gres.conf");
      }
    }
  }
}
