package org.slurmtwin.conf.check.rules;

import java.util.List;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.setting.Setting;

final class Programs {
  private static final List<String> KEYS =
      List.of(
          "ResumeProgram",
          "SuspendProgram",
          "ResumeFailProgram",
          "PrologSlurmctld",
          "EpilogSlurmctld",
          "ResvProlog",
          "ResvEpilog",
          "SlurmctldPrimaryOnProg",
          "SlurmctldPrimaryOffProg",
          "MailProg");

  private Programs() {}

  /** Returns the programs that run on the controller's host. */
  static List<Setting> ofController(Config config) {
    return KEYS.stream().flatMap(key -> config.globals().each(key).stream()).toList();
  }
}
