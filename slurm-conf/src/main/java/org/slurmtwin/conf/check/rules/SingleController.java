package org.slurmtwin.conf.check.rules;

import java.util.List;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.setting.Setting;

final class SingleController implements Rule.OfConfig {
  private static final String NAME = "single-controller";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            With one controller, no job starts and no command answers while its host is down. \
            Many sites accept that.\
            """)
        .bad("SlurmctldHost=ctl1(10.0.0.1)")
        .good(
            """
            SlurmctldHost=ctl1(10.0.0.1)
            SlurmctldHost=ctl2(10.0.0.2)
            """)
        .offByDefault();
  }

  @Override
  public void check(Config config, Findings findings) {
    List<Setting> controllers = config.globals().controllers();
    if (controllers.size() == 1 && !controllers.get(0).value().contains(",")) {
      findings
          .warning(
              NAME, controllers.get(0).span(), "the one controller is a single point of failure")
          .fix("add a second SlurmctldHost line, with StateSaveLocation on shared storage");
    }
  }
}
