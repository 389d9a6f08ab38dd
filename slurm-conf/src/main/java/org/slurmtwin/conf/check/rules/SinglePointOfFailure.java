package org.slurmtwin.conf.check.rules;

import java.util.HashSet;
import java.util.Set;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.setting.Globals;
import org.slurmtwin.conf.setting.Setting;

final class SinglePointOfFailure implements Rule.OfConfig {
  private static final String NAME = "single-point-of-failure";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            The cluster names a backup, but it would fail with the primary: it has the same \
            address, or shares its line and so is no backup at all.\
            """)
        .bad(
            """
            SlurmctldHost=ctl1(10.0.0.1)
            SlurmctldHost=ctl2(10.0.0.1)
            """)
        .good(
            """
            SlurmctldHost=ctl1(10.0.0.1)
            SlurmctldHost=ctl2(10.0.0.2)
            """);
  }

  @Override
  public void check(Config config, Findings findings) {
    Set<String> addresses = new HashSet<>();
    for (Setting controller : config.globals().controllers()) {
      String host = Globals.hostOf(controller);
      String address = controller.value().substring(host.length());
      if (host.contains(",") && address.isEmpty()) {
        findings
            .warning(
                NAME,
                controller.span(),
                controller + " is one controller, with a name that does not resolve")
            .fix("write a SlurmctldHost line for each");
      } else if (!address.isEmpty() && !addresses.add(address)) {
        findings
            .warning(NAME, controller.span(), "the backup has the address of another controller")
            .fix("give each controller its own");
      }
    }
    String database = config.globals().effective("AccountingStorageHost");
    config
        .fields()
        .get("AccountingStorageBackupHost")
        .filter(backup -> backup.value().equals(database))
        .ifPresent(
            backup ->
                findings
                    .warning(NAME, backup.span(), "the backup slurmdbd is the primary itself")
                    .fix("name another host"));
  }
}
