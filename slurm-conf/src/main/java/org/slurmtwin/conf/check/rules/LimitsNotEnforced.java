package org.slurmtwin.conf.check.rules;

import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;

final class LimitsNotEnforced implements Rule.OfConfig {
  private static final String NAME = "limits-not-enforced";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            By default a job that asks for more time than its partition allows is accepted, and \
            waits forever. Write EnforcePartLimits=NO if that is what you want.\
            """)
        .bad("PartitionName=main MaxTime=60")
        .good(
            """
            EnforcePartLimits=ALL
            PartitionName=main MaxTime=60
            """);
  }

  @Override
  public void check(Config config, Findings findings) {
    if (!config.fields().has("EnforcePartLimits")) {
      config.partitions().stream()
          .filter(line -> !line.partition().maxTime().isUnlimited())
          .findFirst()
          .ifPresent(
              line ->
                  findings
                      .warning(
                          NAME,
                          line.entry().spanOf("MaxTime"),
                          "a job above MaxTime is accepted, and never starts")
                      .unsafeFix(
                          "set EnforcePartLimits=ALL",
                          config.addingItem("EnforcePartLimits", "ALL")));
    }
  }
}
