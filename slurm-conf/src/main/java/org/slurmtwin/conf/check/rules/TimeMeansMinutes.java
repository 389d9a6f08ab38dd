package org.slurmtwin.conf.check.rules;

import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.schema.Key;
import org.slurmtwin.conf.setting.Numbers;

final class TimeMeansMinutes implements Rule.OfConfig {
  private static final String NAME = "time-means-minutes";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            A time with one colon is minutes and seconds, so 24:00 is 24 minutes. Multiples of \
            five, such as 30:00, are taken to be meant as minutes.\
            """)
        .bad("PartitionName=main MaxTime=24:00")
        .good("PartitionName=main MaxTime=24:00:00")
        .bearsOnSimulation()
        .needsNoOtherFile();
  }

  @Override
  public void check(Config config, Findings findings) {
    config.forEachSetting(
        setting -> {
          String text = setting.written();
          if (setting.key().type() == Key.Type.MINUTES
              && text.matches("\\d+:00")
              && Numbers.leading(text) % 5 != 0) {
            findings
                .warning(NAME, setting.span(), setting + " means minutes, not hours")
                .label("read as " + setting.value())
                .unsafeFix(
                    "write " + text + ":00 for hours, or " + Numbers.leading(text) + " for minutes",
                    setting.pair().withValue(text + ":00"));
          }
        });
  }
}
