package org.slurmtwin.conf.check.rules;

import java.util.List;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;

final class NeedsDatabase implements Rule.OfConfig {
  private static final String NAME = "needs-database";
  private static final List<String> KEYS =
      List.of(
          "PriorityWeightFairshare",
          "PriorityWeightAssoc",
          "PriorityWeightQOS",
          "AccountingStorageEnforce");

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            Fair share, QOS and enforced limits live in the accounting database. Without \
            slurmdbd the setting has no effect.\
            """)
        .bad("PriorityWeightFairshare=1000")
        .good(
            """
            AccountingStorageType=accounting_storage/slurmdbd
            PriorityWeightFairshare=1000
            """);
  }

  @Override
  public void check(Config config, Findings findings) {
    for (String key : config.globals().hasDatabase() ? List.<String>of() : KEYS) {
      config
          .fields()
          .get(key)
          .filter(setting -> !setting.value().equals("0"))
          .ifPresent(
              setting ->
                  findings
                      .warning(
                          NAME,
                          setting.pair().span(),
                          key + " has no effect without an accounting database")
                      .fix("set AccountingStorageType=accounting_storage/slurmdbd, or drop it"));
    }
  }
}
