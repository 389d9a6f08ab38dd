package org.slurmtwin.conf.check.rules;

import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;

final class WeightsWithoutMultifactor implements Rule.OfConfig {
  private static final String NAME = "weights-without-multifactor";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            priority/basic, which is the default before 23.11, starts jobs in order of \
            submission and reads no weight.\
            """)
        .bad(
            """
            PriorityType=priority/basic
            PriorityWeightAge=1000
            """)
        .good(
            """
            PriorityType=priority/multifactor
            PriorityWeightAge=1000
            """)
        .bearsOnSimulation();
  }

  @Override
  public void check(Config config, Findings findings) {
    if (config.globals().effective("PriorityType").equals("priority/basic")) {
      config.fields().all().stream()
          .filter(
              setting ->
                  setting.key().name().startsWith("PriorityWeight") && !setting.value().equals("0"))
          .findFirst()
          .ifPresent(
              weight ->
                  findings
                      .warning(
                          NAME,
                          weight.pair().span(),
                          weight.key() + " has no effect with priority/basic")
                      .fix("set PriorityType=priority/multifactor"));
    }
  }
}
