package org.slurmtwin.conf.edit;

import java.util.List;
import java.util.StringJoiner;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.schema.Section;
import org.slurmtwin.conf.setting.Validation;
import org.slurmtwin.conf.syntax.Pair;
import org.slurmtwin.model.SlurmVersion;

/** Writes lines from callers' text, which stays text: it can add no pair, comment or line. */
final class NewLines {
  private NewLines() {}

  /** Each setting is {@code Key=Value}, with no quotes or escapes. */
  static String of(
      String head, String name, Section section, List<String> settings, SlurmVersion version) {
    var line = new StringJoiner(" ").add(head + "=" + name(name));
    for (String setting : settings) {
      String[] parts = setting.split("=", 2);
      if (parts.length < 2) {
        throw Validation.refusal(Findings.quote(setting) + " has no value", "write Key=Value");
      }
      line.add(pair(section, parts[0], parts[1], version));
    }
    return line.toString();
  }

  static String pair(Section section, String key, String value, SlurmVersion version) {
    return Validation.require(section, key, value, version) + "=" + Pair.written(value);
  }

  private static String name(String name) {
    if (name.isEmpty()
        || name.chars().anyMatch(c -> c <= ' ' || c == '"' || Character.isISOControl(c))) {
      throw Validation.refusal(Findings.quote(name) + " is no name", "leave out blanks and quotes");
    }
    return Pair.written(name);
  }
}
