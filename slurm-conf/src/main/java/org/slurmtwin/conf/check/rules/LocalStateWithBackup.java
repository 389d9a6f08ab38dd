package org.slurmtwin.conf.check.rules;

import static org.slurmtwin.conf.finding.Findings.brief;

import java.util.List;
import java.util.regex.Pattern;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.setting.Setting;

final class LocalStateWithBackup implements Rule.OfConfig {
  private static final String NAME = "local-state-with-backup";
  private static final Pattern USUALLY_LOCAL = Pattern.compile("/(var|tmp|run)(/.*)?");

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            A backup controller carries on from StateSaveLocation. If that is a local disk, it \
            takes over with no jobs.\
            """)
        .bad(
            """
            SlurmctldHost=ctl1(10.0.0.1)
            SlurmctldHost=ctl2(10.0.0.2)
            StateSaveLocation=/var/spool/slurmctld
            """)
        .good(
            """
            SlurmctldHost=ctl1(10.0.0.1)
            SlurmctldHost=ctl2(10.0.0.2)
            StateSaveLocation=/shared/slurm/state
            """);
  }

  @Override
  public void check(Config config, Findings findings) {
    String folder = config.globals().effective("StateSaveLocation");
    List<Setting> controllers = config.globals().controllers();
    if (controllers.size() > 1 && USUALLY_LOCAL.matcher(folder).matches()) {
      findings
          .warning(
              NAME,
              config
                  .fields()
                  .get("StateSaveLocation")
                  .map(Setting::span)
                  .orElse(controllers.get(1).span()),
              "state is saved in " + brief(folder) + ", which is usually a local disk")
          .label("the backup would start with no jobs")
          .fix(
              "put StateSaveLocation on storage that both controllers mount; if it is, silence this rule");
    }
  }
}
