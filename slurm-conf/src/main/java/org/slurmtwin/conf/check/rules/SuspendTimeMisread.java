package org.slurmtwin.conf.check.rules;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmtwin.conf.finding.Finding;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.schema.Key;
import org.slurmtwin.model.TimeLimit;

final class SuspendTimeMisread implements Rule.OfConfig {
  private static final String NAME = "suspend-time-misread";
  private static final Pattern WITH_UNIT = Pattern.compile("(\\d{1,6})(m|min|h)");

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            SuspendTime takes its leading digits as seconds. 10m is 10 seconds, and 00:10:00 and \
            UNLIMITED are 0, which powers nodes down at once.\
            """)
        .bad("SuspendTime=10m")
        .good("SuspendTime=600")
        .bearsOnSimulation()
        .needsNoOtherFile();
  }

  @Override
  public void check(Config config, Findings findings) {
    config.forEachSetting(
        setting -> {
          String text = setting.written();
          if (setting.key().type() != Key.Type.SUSPEND_TIME
              || text.matches("-?\\d+")
              || setting.value().equals("INFINITE")
              || text.equals(setting.value() + "s")) {
            return;
          }
          Finding finding =
              findings
                  .warning(NAME, setting.span(), setting + " means " + setting.value() + " seconds")
                  .fix("write seconds, or INFINITE");
          meant(text)
              .ifPresent(
                  value -> finding.unsafeFix("write " + value, setting.pair().withValue(value)));
        });
  }

  private static Optional<String> meant(String text) {
    Matcher form = WITH_UNIT.matcher(text);
    if (form.matches()) {
      return Optional.of(
          "" + Long.parseLong(form.group(1)) * (form.group(2).equals("h") ? 3600 : 60));
    } else if (text.matches("\\d{1,4}(:\\d\\d){1,2}")) {
      return Optional.of("" + TimeLimit.parse(text).seconds());
    }
    return text.equalsIgnoreCase("UNLIMITED") ? Optional.of("INFINITE") : Optional.empty();
  }
}
