package org.slurmtwin.conf.check.rules;

import java.util.EnumSet;
import java.util.Set;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.schema.Key;

final class NumberMisread implements Rule.OfConfig {
  private static final String NAME = "number-misread";
  private static final Set<Key.Type> INTEGERS = EnumSet.range(Key.Type.U16, Key.Type.U64);

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            Numbers are read as in C: one that starts with 0 is octal. A K after a memory size \
            multiplies megabytes by 1024.\
            """)
        .bad("KillWait=030")
        .good("KillWait=30")
        .bearsOnSimulation()
        .needsNoOtherFile();
  }

  @Override
  public void check(Config config, Findings findings) {
    config.forEachSetting(
        setting -> {
          String text = setting.written();
          if (!INTEGERS.contains(setting.key().type()) || text.equals(setting.value())) {
            return;
          }
          if (text.matches("0+[1-9]\\d+")) {
            String decimal = text.replaceFirst("0+", "");
            findings
                .warning(NAME, setting.span(), setting + " is octal, and means " + setting.value())
                .unsafeFix("write " + decimal, setting.pair().withValue(decimal));
          } else if (text.matches("\\d+[kK]") && setting.key().name().contains("Mem")) {
            findings
                .warning(
                    NAME,
                    setting.span(),
                    setting + " means " + setting.value() + " MB, not kilobytes")
                .fix("write megabytes, with no unit");
          }
        });
  }
}
