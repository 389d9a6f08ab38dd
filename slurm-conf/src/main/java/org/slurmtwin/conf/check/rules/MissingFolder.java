package org.slurmtwin.conf.check.rules;

import static org.slurmtwin.conf.finding.Findings.brief;

import java.util.List;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.setting.Setting;
import org.slurmtwin.conf.syntax.Span;

final class MissingFolder implements Rule.OfHost {
  private static final String NAME = "missing-folder";

  @Override
  public RuleDoc doc() {
    return RuleDoc.fatalOrWarning(NAME)
        .why(
            """
            With --host: a folder that slurmctld writes to is absent, or SlurmUser may not write \
            to it. It stops if it cannot save its state.\
            """)
        .bad("SlurmctldLogFile=/no/such/slurmctld.log")
        .good("SlurmctldLogFile=/tmp/slurmctld.log");
  }

  @Override
  public void check(Config config, Host host, Findings findings) {
    String user = config.fields().text("SlurmUser", "root");
    String state = config.globals().effective("StateSaveLocation");
    Span at = config.spanOf("StateSaveLocation");
    if (host.lacks(state)) {
      findings
          .warning(NAME, at, brief(state) + " does not exist")
          .label("slurmctld stops unless it can create it")
          .fix("create it, owned by " + user);
    }
    host.file(state)
        .filter(folder -> !folder.isFolder() || !folder.mayBeWrittenBy(user))
        .ifPresent(
            folder ->
                findings
                    .fatal(NAME, at, brief(state) + " is no folder that " + user + " can write to")
                    .fix("make it one, with chown " + user));
    for (String key : List.of("SlurmctldLogFile", "SlurmctldPidFile", "SlurmSchedLogFile")) {
      for (Setting file : config.globals().each(key)) {
        String folder = file.value().substring(0, file.value().lastIndexOf('/') + 1);
        if (folder.startsWith("/") && !folder.contains("%") && host.lacks(folder)) {
          findings
              .warning(NAME, file.span(), brief(folder) + " does not exist")
              .fix("create it, owned by " + user);
        }
      }
    }
  }
}
