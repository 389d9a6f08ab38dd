package org.slurmtwin.conf.setting;

import java.util.List;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.schema.Key;
import org.slurmtwin.conf.syntax.Pair;
import org.slurmtwin.conf.syntax.Span;
import org.slurmtwin.model.Settings;

/**
 * A value that was accepted, and where it was written.
 *
 * @param value in the one spelling that {@link Settings} describes
 */
public record Setting(Key key, String value, Pair pair) {
  public Span span() {
    return pair.valueSpan();
  }

  /** Returns {@link Settings#INFINITE} for INFINITE, and for what is too large for a long. */
  public long number() {
    return Numbers.orInfinite(value);
  }

  /** Returns the value as written. */
  public String written() {
    return pair.value();
  }

  public List<String> items() {
    return Items.of(value);
  }

  @Override
  public String toString() {
    return key + "=" + (key.type() == Key.Type.SECRET ? "(hidden)" : Findings.brief(written()));
  }
}
