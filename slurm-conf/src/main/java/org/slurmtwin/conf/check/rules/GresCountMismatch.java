package org.slurmtwin.conf.check.rules;

import java.util.List;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.resolve.GresFile;
import org.slurmtwin.conf.resolve.GresLine;
import org.slurmtwin.model.Gres;

final class GresCountMismatch implements Rule.OfConfig {
  private static final String NAME = "gres-count-mismatch";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            slurm.conf and gres.conf disagree about a node's devices. With too few, the node is \
            drained when it registers; any extra stay unused.\
            """)
        .bad(
            """
            GresTypes=gpu
            NodeName=n1 Gres=gpu:2
            --- gres.conf
            Name=gpu File=/dev/nvidia0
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
    boolean alike =
        config.nodes().lines().stream()
                .map(line -> line.spec().gres())
                .filter(gres -> !gres.isEmpty())
                .distinct()
                .count()
            == 1;
    for (GresFile.Group group :
        config.gres().map(file -> file.groups(config.nodes())).orElse(List.of())) {
      // Where nodes differ, a file that names no node is one node's own copy.
      boolean applies =
          alike
              || group.nodeLine().isCloud()
              || group.lines().stream().anyMatch(line -> line.nodes().isPresent());
      for (Gres gres :
          applies && !group.detectsDevices() ? group.nodeLine().spec().gres() : List.<Gres>of()) {
        List<GresLine> named =
            group.lines().stream().filter(line -> line.name().equals(gres.name())).toList();
        if (named.isEmpty() || (gres.isGpu() && named.get(0).devices().isEmpty())) {
          continue;
        }
        long found =
            named.stream()
                .filter(line -> gres.type().isEmpty() || line.type().equals(gres.type()))
                .mapToLong(GresLine::count)
                .sum();
        if (found < gres.count() || (found > gres.count() && gres.isGpu())) {
          findings
              .warning(
                  NAME,
                  group.nodeLine().entry().spanOf("Gres"),
                  group
                      + " has "
                      + gres
                      + " here, but "
                      + found
                      + " in "
                      + named.get(0).span().place())
              .label(found < gres.count() ? "drained when it registers" : "the others stay unused")
              .fix("give the same type and count in both files");
        }
      }
    }
  }
}
