package org.slurmtwin.conf.setting;

import java.util.List;
import org.slurmtwin.conf.finding.Finding;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.schema.Key;
import org.slurmtwin.conf.schema.Section;
import org.slurmtwin.conf.syntax.Line;
import org.slurmtwin.conf.syntax.Pair;
import org.slurmtwin.conf.syntax.SourceText;
import org.slurmtwin.conf.syntax.Span;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.SlurmVersion;

/** Judges a key and a value on their own, before they are written anywhere. */
public final class Validation {
  private Validation() {}

  /** Returns the key, or throws {@link InputException} if the release would not take the pair. */
  public static Key require(Section section, String key, String value, SlurmVersion version) {
    String written;
    try {
      written = Pair.written(value);
    } catch (IllegalArgumentException e) {
      throw refusal(Findings.brief(key) + ": " + e.getMessage(), "change the value");
    }
    var source = SourceText.of("(new value)", key + "=" + written);
    Span all = source.span(0, source.text().length());
    var line =
        new Line(
            all,
            List.of(new Pair(source, key, value, 0, key.length() + 1, all.end())),
            false,
            null);
    var findings = new Findings(version);
    new FieldReader(findings).entry(line, 0, section, new Fields());
    InputException.throwIfFatal(findings.all().stream().map(Finding::diagnostic).toList());
    if (section.key(key).type() == Key.Type.RECORD) {
      throw refusal(
          key + " starts a line, and is no setting", "use the method that adds such a line");
    }
    return section.key(key);
  }

  /** Returns the names, or throws {@link InputException} if they are malformed or none. */
  public static Hostlist hostlist(String text, SlurmVersion version) {
    var findings = new Findings(version);
    Hostlist names =
        findings.hostlist(text, SourceText.of("(new value)", text).span(0, text.length()), true);
    InputException.throwIfFatal(findings.all().stream().map(Finding::diagnostic).toList());
    if (names.isEmpty()) {
      throw refusal("the list of nodes is empty", "name at least one");
    }
    return names;
  }

  public static InputException refusal(String message, String fix) {
    return new InputException(Diagnostic.fatal("bad-value", null, message, fix));
  }
}
