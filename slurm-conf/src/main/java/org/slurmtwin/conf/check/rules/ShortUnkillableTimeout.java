package org.slurmtwin.conf.check.rules;

import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;

final class ShortUnkillableTimeout implements Rule.OfConfig {
  private static final String NAME = "short-unkillable-timeout";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            UnkillableStepTimeout must be at least five times MessageTimeout, or a slow message \
            gets a node drained for a kill that did not fail.\
            """)
        .bad(
            """
            MessageTimeout=60
            UnkillableStepTimeout=240
            """)
        .good(
            """
            MessageTimeout=60
            UnkillableStepTimeout=300
            """);
  }

  @Override
  public void check(Config config, Findings findings) {
    long least = 5 * Math.min(config.globals().number("MessageTimeout"), 13_107);
    config
        .fields()
        .get("UnkillableStepTimeout")
        .filter(timeout -> timeout.number() < least)
        .ifPresent(
            timeout ->
                findings
                    .warning(NAME, timeout.span(), timeout + " is below five times MessageTimeout")
                    .label("nodes may drain with \"Kill task failed\"")
                    .unsafeFix(
                        "raise it to " + least, timeout.pair().withValue(Long.toString(least))));
  }
}
