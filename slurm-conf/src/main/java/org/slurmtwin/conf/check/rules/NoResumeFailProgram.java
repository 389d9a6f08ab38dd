package org.slurmtwin.conf.check.rules;

import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;

final class NoResumeFailProgram implements Rule.OfConfig {
  private static final String NAME = "no-resume-fail-program";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            When a machine boots too late, Slurm takes it for off, while it runs on and is \
            billed. ResumeFailProgram is where it gets deleted.\
            """)
        .bad(
            """
            ResumeProgram=/opt/resume
            NodeName=c[1-4] State=CLOUD
            """)
        .good(
            """
            ResumeProgram=/opt/resume
            ResumeFailProgram=/opt/suspend
            NodeName=c[1-4] State=CLOUD
            """);
  }

  @Override
  public void check(Config config, Findings findings) {
    if (config.fields().has("ResumeProgram")
        && !config.fields().has("ResumeFailProgram")
        && CloudNodes.first(config).isPresent()) {
      findings
          .warning(
              NAME, config.spanOf("ResumeProgram"), "nothing deletes a machine that boots too late")
          .fix("set ResumeFailProgram to a program that does");
    }
  }
}
