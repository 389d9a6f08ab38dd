package org.slurmtwin.conf.check.rules;

import java.util.LinkedHashMap;
import java.util.Map;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.resolve.NodeLine;
import org.slurmtwin.conf.resolve.PartitionLine;
import org.slurmtwin.conf.setting.Setting;

final class ShortResumeTimeout implements Rule.OfConfig {
  private static final String NAME = "short-resume-timeout";
  private static final long USUAL_BOOT_SECONDS = 120;

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            A machine that takes longer than ResumeTimeout to boot is marked down, and its job \
            is requeued. The default is 60 seconds, which few clouds meet.\
            """)
        .bad("NodeName=c[1-4] State=CLOUD")
        .good(
            """
            ResumeTimeout=900
            NodeName=c[1-4] State=CLOUD
            """)
        .bearsOnSimulation();
  }

  @Override
  public void check(Config config, Findings findings) {
    long global = config.globals().number("ResumeTimeout");
    Map<NodeLine, Long> longest = new LinkedHashMap<>();
    for (PartitionLine partition : config.partitions()) {
      partition.nodeLines().stream()
          .filter(NodeLine::isCloud)
          .forEach(
              line ->
                  longest.merge(
                      line, partition.settings().number("ResumeTimeout", global), Math::max));
    }
    config.nodes().lines().stream()
        .filter(line -> line.isCloud() && longest.getOrDefault(line, global) < USUAL_BOOT_SECONDS)
        .findFirst()
        .ifPresent(
            line ->
                findings
                    .warning(
                        NAME,
                        config
                            .fields()
                            .get("ResumeTimeout")
                            .map(Setting::span)
                            .orElse(line.entry().spanOf("State")),
                        line + " has " + longest.getOrDefault(line, global) + " seconds to boot")
                    .fix("set ResumeTimeout above the slowest boot, such as 900"));
  }
}
