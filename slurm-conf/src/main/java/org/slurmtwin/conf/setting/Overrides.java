package org.slurmtwin.conf.setting;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slurmtwin.conf.finding.Finding;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.schema.Key;
import org.slurmtwin.conf.schema.Section;
import org.slurmtwin.conf.syntax.Line;
import org.slurmtwin.conf.syntax.Pair;
import org.slurmtwin.conf.syntax.SourceText;
import org.slurmtwin.conf.syntax.Span;

/** Global keys that are set from outside the files. A bad one is never passed over. */
public final class Overrides {
  private static final Map<String, String> RIVALS =
      Map.of(
          "DefMemPerCPU", "DefMemPerNode",
          "DefMemPerNode", "DefMemPerCPU",
          "MaxMemPerCPU", "MaxMemPerNode",
          "MaxMemPerNode", "MaxMemPerCPU");

  private Overrides() {}

  /** The key that cannot stand beside this one; empty for none. */
  public static String rivalOf(String key) {
    return RIVALS.getOrDefault(key, "");
  }

  public static void apply(Map<String, String> overrides, Globals globals, Findings findings) {
    int before = findings.all().size();
    overrides.forEach((key, value) -> apply(key, value, globals, findings));
    findings.all().stream().skip(before).forEach(Finding::insist);
  }

  private static void apply(String name, String value, Globals globals, Findings findings) {
    var source = SourceText.of("--set", name + "=" + value);
    Span all = source.span(0, source.text().length());
    var pair = new Pair(source, name, value, 0, name.length() + 1, all.end());
    Optional<Key> key = Section.GLOBAL.find(name);
    if (key.isPresent() && key.get().type() == Key.Type.RECORD) {
      findings
          .fatal("bad-value", pair.keySpan(), key.get() + " starts a line, and is no setting")
          .fix("edit slurm.conf instead");
      return;
    } else if (key.isPresent() && value.isEmpty()) {
      globals.fields().remove(key.get().name());
      return;
    }
    // Slurm takes any text for this key, and would read 5m as 5 seconds.
    if (name.equalsIgnoreCase("SuspendTime")
        && !value.matches("(?i)-?\\d+|INFINITE|UNLIMITED|NONE")) {
      findings
          .fatal("bad-value", pair.valueSpan(), "Slurm would not read " + value + " as meant")
          .fix("give seconds with no unit, or INFINITE");
      return;
    }
    Globals read =
        new FieldReader(findings)
            .file(List.of(new Line(all, List.of(pair), false, null)), Section.GLOBAL);
    for (Setting setting : read.fields().all()) {
      globals.fields().remove(rivalOf(setting.key().name()));
      globals.fields().put(setting);
      globals.repeats().put(setting.key().name(), List.of(setting));
      OptionWords.check(setting, findings);
    }
  }
}
