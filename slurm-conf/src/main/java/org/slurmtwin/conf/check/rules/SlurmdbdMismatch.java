package org.slurmtwin.conf.check.rules;

import java.util.List;
import java.util.Optional;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.setting.Fields;
import org.slurmtwin.conf.setting.Setting;
import org.slurmtwin.conf.syntax.Span;

final class SlurmdbdMismatch implements Rule.OfConfig {
  private static final String NAME = "slurmdbd-mismatch";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            slurmctld cannot use the slurmdbd that slurmdbd.conf describes: the port or the \
            authentication differs, or a key that slurmdbd needs is missing.\
            """)
        .bad(
            """
            AccountingStorageType=accounting_storage/slurmdbd
            AccountingStoragePort=7031
            --- slurmdbd.conf
            DbdHost=db
            StorageType=accounting_storage/mysql
            """)
        .good(
            """
            AccountingStorageType=accounting_storage/slurmdbd
            AccountingStoragePort=7031
            --- slurmdbd.conf
            DbdHost=db
            StorageType=accounting_storage/mysql
            DbdPort=7031
            """);
  }

  @Override
  public void check(Config config, Findings findings) {
    if (config.dbd().isEmpty() || !config.globals().hasDatabase()) {
      return;
    }
    Fields dbd = config.dbd().get().fields();
    Span file =
        config.sources().read(config.sources().beside("slurmdbd.conf")).orElseThrow().span(0, 0);
    compare(config.fields().get("AuthType"), dbd.get("AuthType"), "auth/munge", findings);
    compare(config.fields().get("AccountingStoragePort"), dbd.get("DbdPort"), "6819", findings);
    for (String key : List.of("DbdHost", "StorageType")) {
      if (!dbd.has(key) && !dbd.all().isEmpty()) {
        findings.warning(NAME, file, "slurmdbd does not start without " + key).fix("set it");
      }
    }
  }

  private static void compare(
      Optional<Setting> ours, Optional<Setting> theirs, String preset, Findings findings) {
    String controller = ours.map(Setting::value).orElse(preset);
    String daemon = theirs.map(Setting::value).orElse(preset);
    if (!controller.equals(daemon)) {
      findings
          .warning(
              NAME,
              theirs.or(() -> ours).orElseThrow().span(),
              "slurm.conf has " + controller + ", but slurmdbd.conf " + daemon)
          .fix("make them the same");
    }
  }
}
