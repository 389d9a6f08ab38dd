package org.slurmtwin.conf.check.rules;

import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.schema.Section;
import org.slurmtwin.conf.setting.Setting;

final class RelativeProgram implements Rule.OfConfig {
  private static final String NAME = "relative-program";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            The daemons run programs by their full path only. With a relative one, slurmctld \
            starts, and then cannot run it.\
            """)
        .bad("ResumeProgram=resume.sh")
        .good("ResumeProgram=/etc/slurm/resume.sh")
        .needsNoOtherFile();
  }

  @Override
  public void check(Config config, Findings findings) {
    for (Setting program : Programs.ofController(config)) {
      if (!program.value().startsWith("/")
          && !program.value().isEmpty()
          && config.entries(Section.POWER_ACTION).stream()
              .noneMatch(action -> action.name().equals(program.value()))) {
        findings.warning(NAME, program.span(), program + " is no full path").fix("start it with /");
      }
    }
  }
}
