package org.slurmtwin.conf.check.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.schema.Section;
import org.slurmtwin.conf.syntax.Span;
import org.slurmtwin.model.Settings;

final class PowerSavingOff implements Rule.OfConfig {
  private static final String NAME = "power-saving-off";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            Power saving needs a SuspendTime, a ResumeProgram and a SuspendProgram. If one is \
            missing, no node is powered up or down, and a job on a cloud node stays CONFIGURING.\
            """)
        .bad(
            """
            ResumeProgram=/opt/resume
            SuspendProgram=/opt/suspend
            NodeName=c[1-4] State=CLOUD
            """)
        .good(
            """
            ResumeProgram=/opt/resume
            SuspendProgram=/opt/suspend
            SuspendTime=300
            NodeName=c[1-4] State=CLOUD
            """)
        .bearsOnSimulation();
  }

  @Override
  public void check(Config config, Findings findings) {
    boolean timed =
        config.globals().number("SuspendTime") != Settings.INFINITE
            || Stream.of(Section.NODE, Section.PARTITION)
                .flatMap(section -> config.entries(section).stream())
                .anyMatch(
                    entry ->
                        entry.fields().number("SuspendTime", Settings.INFINITE)
                            != Settings.INFINITE);
    List<String> missing = new ArrayList<>(timed ? List.of() : List.of("SuspendTime"));
    if (config.entries(Section.POWER_ACTION).isEmpty()) {
      Stream.of("ResumeProgram", "SuspendProgram")
          .filter(key -> !config.fields().has(key))
          .forEach(missing::add);
    }
    Optional<Span> cloud = CloudNodes.first(config);
    if (!missing.isEmpty() && (timed || cloud.isPresent())) {
      findings
          .warning(
              NAME,
              cloud.orElse(config.spanOf("SuspendTime")),
              "power saving is off, for want of " + String.join(" and ", missing))
          .label(cloud.isPresent() ? "these nodes never start" : "")
          .fix("set " + String.join(" and ", missing));
    }
  }
}
