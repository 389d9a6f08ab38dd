package org.slurmtwin.conf.check.rules;

import static org.slurmtwin.conf.finding.Findings.brief;

import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.setting.Setting;
import org.slurmtwin.model.internal.Behavior;

final class MissingProgram implements Rule.OfHost {
  private static final String NAME = "missing-program";

  @Override
  public RuleDoc doc() {
    return RuleDoc.fatalOrWarning(NAME)
        .why(
            """
            With --host: a program that slurmctld runs is absent or not executable. From 24.11 \
            it stops for PrologSlurmctld and EpilogSlurmctld; for the others it starts, and \
            cloud jobs stay CONFIGURING.\
            """)
        .bad("ResumeProgram=/no/such/resume")
        .good("ResumeProgram=/bin/sh");
  }

  @Override
  public void check(Config config, Host host, Findings findings) {
    for (Setting program : Programs.ofController(config)) {
      String path = program.value();
      boolean fatal =
          program.key().name().endsWith("Slurmctld")
              && findings.has(Behavior.CONTROLLER_PROLOG_MUST_EXIST);
      boolean absent = host.lacks(path);
      if (path.startsWith("/")
          && !path.contains("*")
          && (absent || host.file(path).filter(file -> !file.isProgram()).isPresent())) {
        findings
            .add(
                fatal,
                NAME,
                program.span(),
                brief(path) + (absent ? " does not exist" : " is not executable"))
            .fix(absent ? "install it, or correct the path" : "run chmod +x on it");
      }
    }
    String script = config.sources().beside("job_submit.lua").toString();
    if (config.fields().lists("JobSubmitPlugins", "job_submit/lua") && host.lacks(script)) {
      findings
          .fatal(NAME, config.spanOf("JobSubmitPlugins"), script + " does not exist")
          .fix("install it, or take lua out");
    }
  }
}
