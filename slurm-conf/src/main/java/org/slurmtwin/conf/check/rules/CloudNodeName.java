package org.slurmtwin.conf.check.rules;

import static org.slurmtwin.conf.finding.Findings.quote;

import java.util.regex.Pattern;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.resolve.NodeLine;

final class CloudNodeName implements Rule.OfConfig {
  private static final String NAME = "cloud-node-name";
  private static final Pattern HOST_NAME =
      Pattern.compile("[a-z0-9][-a-z0-9]{0,62}(\\.[-.a-z0-9]+)?");

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            A cloud node's name becomes its host name, which may hold only lower-case letters, \
            digits and hyphens, 63 at most.\
            """)
        .bad("NodeName=Big_gpu-[1-2] State=CLOUD")
        .good("NodeName=big-gpu-[1-2] State=CLOUD")
        .needsNoOtherFile();
  }

  @Override
  public void check(Config config, Findings findings) {
    for (NodeLine line : config.nodes().lines()) {
      if (line.isCloud() && !line.fields().has("NodeHostname")) {
        line.names().names().stream()
            .filter(name -> !HOST_NAME.matcher(name).matches())
            .findFirst()
            .ifPresent(
                name ->
                    findings
                        .warning(
                            NAME, line.entry().nameSpan(), quote(name) + " is no valid host name")
                        .label("the cloud cannot register it")
                        .fix("use lower-case letters, digits and hyphens, or give NodeHostname"));
      }
    }
  }
}
