package org.slurmtwin.conf.check.rules;

import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;

final class CredTypeMissing implements Rule.OfConfig {
  private static final String NAME = "cred-type-missing";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            CredType stays cred/munge when AuthType becomes auth/slurm. Without munged all \
            daemons start and nodes look idle, but no job can launch.\
            """)
        .bad("AuthType=auth/slurm")
        .good(
            """
            AuthType=auth/slurm
            CredType=cred/slurm
            """);
  }

  @Override
  public void check(Config config, Findings findings) {
    if (config.fields().lists("AuthType", "auth/slurm") && !config.fields().has("CredType")) {
      findings
          .warning(NAME, config.spanOf("AuthType"), "CredType is not set, so jobs still need MUNGE")
          .label("srun fails: Error generating job credential")
          .unsafeFix("add CredType=cred/slurm", config.addingItem("CredType", "cred/slurm"));
    }
  }
}
