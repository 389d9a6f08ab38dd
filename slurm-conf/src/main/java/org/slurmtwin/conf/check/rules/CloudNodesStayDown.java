package org.slurmtwin.conf.check.rules;

import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.setting.Setting;

final class CloudNodesStayDown implements Rule.OfConfig {
  private static final String NAME = "cloud-nodes-stay-down";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            With ReturnToService=0 and no idle_on_node_suspend, each failed boot takes a cloud \
            node out until someone resumes it by hand.\
            """)
        .bad("NodeName=c[1-4] State=CLOUD")
        .good(
            """
            ReturnToService=2
            SlurmctldParameters=idle_on_node_suspend
            NodeName=c[1-4] State=CLOUD
            """)
        .bearsOnSimulation();
  }

  @Override
  public void check(Config config, Findings findings) {
    if (config.globals().number("ReturnToService") == 0
        && !config.fields().lists("SlurmctldParameters", "idle_on_node_suspend")) {
      CloudNodes.first(config)
          .ifPresent(
              cloud ->
                  findings
                      .warning(
                          NAME,
                          config.fields().get("ReturnToService").map(Setting::span).orElse(cloud),
                          "a cloud node that goes down stays down")
                      .fix(
                          "set ReturnToService=2, and add idle_on_node_suspend to SlurmctldParameters"));
    }
  }
}
