package org.slurmtwin.conf.check.rules;

import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;

final class NoBackupSlurmdbd implements Rule.OfConfig {
  private static final String NAME = "no-backup-slurmdbd";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            The controller has a backup and slurmdbd has none. While it is down, sacct and \
            sacctmgr fail, and job records wait in the controller's memory.\
            """)
        .bad(
            """
            SlurmctldHost=ctl1(10.0.0.1)
            SlurmctldHost=ctl2(10.0.0.2)
            AccountingStorageType=accounting_storage/slurmdbd
            AccountingStorageHost=ctl1
            """)
        .good(
            """
            SlurmctldHost=ctl1(10.0.0.1)
            SlurmctldHost=ctl2(10.0.0.2)
            AccountingStorageType=accounting_storage/slurmdbd
            AccountingStorageHost=ctl1
            AccountingStorageBackupHost=ctl2
            """);
  }

  @Override
  public void check(Config config, Findings findings) {
    if (config.globals().controllers().size() > 1
        && config.globals().hasDatabase()
        && !config.fields().has("AccountingStorageBackupHost")) {
      findings
          .warning(
              NAME, config.spanOf("AccountingStorageType"), "slurmdbd is a single point of failure")
          .fix("set AccountingStorageBackupHost here, and DbdBackupHost in slurmdbd.conf");
    }
  }
}
