package org.slurmtwin.conf.check.rules;

import java.util.List;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;

final class NoAuthentication implements Rule.OfConfig {
  private static final String NAME = "no-authentication";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            With auth/none or cred/none, anyone who can reach the daemons can run anything as \
            any user.\
            """)
        .bad("AuthType=auth/none")
        .good("AuthType=auth/munge")
        .needsNoOtherFile();
  }

  @Override
  public void check(Config config, Findings findings) {
    for (String key : List.of("AuthType", "CredType")) {
      config
          .fields()
          .get(key)
          .filter(type -> type.value().endsWith("/none"))
          .ifPresent(
              type ->
                  findings
                      .warning(NAME, type.span(), type + " lets anyone act as any user")
                      .fix("use MUNGE, or auth/slurm with cred/slurm"));
    }
  }
}
