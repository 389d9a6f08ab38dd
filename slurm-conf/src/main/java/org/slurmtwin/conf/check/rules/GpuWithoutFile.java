package org.slurmtwin.conf.check.rules;

import java.util.List;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.resolve.GresFile;
import org.slurmtwin.conf.resolve.GresLine;

final class GpuWithoutFile implements Rule.OfConfig {
  private static final String NAME = "gpu-without-file";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            slurmd drops a GPU that has no device file, and the node is then drained for having \
            too few.\
            """)
        .bad(
            """
            GresTypes=gpu
            NodeName=n1 Gres=gpu:2
            --- gres.conf
            Name=gpu Count=2
            """)
        .good(
            """
            GresTypes=gpu
            NodeName=n1 Gres=gpu:2
            --- gres.conf
            Name=gpu File=/dev/nvidia[0-1]
            """);
  }

  @Override
  public void check(Config config, Findings findings) {
    for (GresFile.Group group :
        config.gres().map(file -> file.groups(config.nodes())).orElse(List.of())) {
      for (GresLine line : group.detectsDevices() ? List.<GresLine>of() : group.lines()) {
        if (line.name().equals("gpu") && line.devices().isEmpty()) {
          findings
              .warning(NAME, line.span(), "GPUs without File count as none")
              .fix("name the devices, as in File=/dev/nvidia[0-3]");
        }
      }
    }
  }
}
