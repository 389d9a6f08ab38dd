package org.slurmtwin.conf.check.rules;

import static org.slurmtwin.conf.finding.Findings.brief;

import java.util.List;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.setting.Setting;

final class ControllerWithoutAddress implements Rule.OfConfig {
  private static final String NAME = "controller-without-address";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            Daemons find a controller that has no address by its name. If the name goes with the \
            failed host, as in some clouds, the backup never takes over.\
            """)
        .bad(
            """
            SlurmctldHost=ctl1
            SlurmctldHost=ctl2
            """)
        .good(
            """
            SlurmctldHost=ctl1(10.0.0.1)
            SlurmctldHost=ctl2(10.0.0.2)
            """);
  }

  @Override
  public void check(Config config, Findings findings) {
    List<Setting> controllers = config.globals().controllers();
    if (controllers.size() > 1) {
      controllers.stream()
          .filter(controller -> !controller.value().contains("("))
          .findFirst()
          .ifPresent(
              controller ->
                  findings
                      .warning(
                          NAME,
                          controller.span(),
                          "a takeover depends on the name "
                              + brief(controller.value())
                              + " resolving")
                      .fix("write name(address) for each controller"));
    }
  }
}
