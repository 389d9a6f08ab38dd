package org.slurmtwin.conf.check.rules;

import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.setting.OptionWords;

final class UnknownOption implements Rule.OfConfig {

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning("unknown-option")
        .why(
            """
            Slurm looks for the options that it knows and passes over the rest, so a misspelt \
            one has no effect and draws no message.\
            """)
        .bad("SchedulerParameters=bf_contnue")
        .good("SchedulerParameters=bf_continue")
        .bearsOnSimulation()
        .needsNoOtherFile();
  }

  @Override
  public void check(Config config, Findings findings) {
    config.fields().all().forEach(list -> OptionWords.check(list, findings));
  }
}
