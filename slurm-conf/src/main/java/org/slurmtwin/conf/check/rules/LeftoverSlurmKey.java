package org.slurmtwin.conf.check.rules;

import java.util.List;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;

final class LeftoverSlurmKey implements Rule.OfConfig {
  private static final String NAME = "leftover-slurm-key";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            On a host without its own slurm.conf, slurmd and sackd choose auth/slurm if they \
            find its key. Under MUNGE they then never get the configuration.\
            """)
        .bad(
            """
            AuthType=auth/munge
            --- slurm.key
            """)
        .good("AuthType=auth/munge");
  }

  @Override
  public void check(Config config, Findings findings) {
    for (String name : List.of("slurm.key", "slurm.jwks")) {
      if (config.globals().effective("AuthType").equals("auth/munge")
          && !config.fields().lists("CredType", "cred/slurm")
          && !config.fields().lists("AuthAltTypes", "auth/slurm")
          && config.sources().exists(config.sources().beside(name))) {
        findings
            .warning(
                NAME,
                config.spanOf("AuthType"),
                name + " lies beside slurm.conf, but the cluster uses MUNGE")
            .fix("remove it from every host");
      }
    }
  }
}
