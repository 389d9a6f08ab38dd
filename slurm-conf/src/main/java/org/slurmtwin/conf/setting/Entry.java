package org.slurmtwin.conf.setting;

import org.slurmtwin.conf.syntax.Line;
import org.slurmtwin.conf.syntax.Span;
import org.slurmtwin.conf.syntax.TextEdit;

/**
 * A line that defines something, such as a partition, with what it inherits.
 *
 * @param name the value of its first key
 */
public record Entry(Line line, String name, Fields fields) {

  public Span nameSpan() {
    return line.head().valueSpan();
  }

  public boolean isDefaults() {
    return name().equalsIgnoreCase("DEFAULT");
  }

  /** Returns where a key's value is written, or else the name. */
  public Span spanOf(String key) {
    return fields.get(key).map(Setting::span).orElseGet(this::nameSpan);
  }

  /** Returns the edit that gives this line, and no other, a value. */
  public TextEdit set(String key, String value) {
    return line.pair(key)
        .map(pair -> pair.withValue(value))
        .orElseGet(() -> line.append(key, value));
  }
}
