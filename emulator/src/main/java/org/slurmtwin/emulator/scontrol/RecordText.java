package org.slurmtwin.emulator.scontrol;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Map;
import java.util.Set;

/**
 * Records of {@code Key=Value} fields: in indented lines, or with {@code --oneliner} a line each.
 */
final class RecordText {
  private final boolean oneLine;
  private final StringBuilder out = new StringBuilder();
  private boolean begun;

  RecordText(boolean oneLine) {
    this.oneLine = oneLine;
  }

  /** Begins a line with this field. */
  @CanIgnoreReturnValue
  RecordText line(String key, Object value) {
    out.append(!begun ? "" : oneLine ? " " : "\n   ").append(key).append('=').append(value);
    begun = true;
    return this;
  }

  /** A line that is left out if the value is empty. */
  @CanIgnoreReturnValue
  RecordText lineIfAny(String key, String value) {
    return value.isEmpty() ? this : line(key, value);
  }

  /** Adds a field to the line. */
  @CanIgnoreReturnValue
  RecordText and(String key, Object value) {
    out.append(' ').append(key).append('=').append(value);
    return this;
  }

  /** Ends the record. */
  void end() {
    out.append(oneLine ? "\n" : "\n\n");
    begun = false;
  }

  /** Adds a whole record, in which those keys begin lines. */
  void add(Map<String, String> fields, Set<String> lineKeys) {
    fields.forEach(
        (key, value) -> {
          if (!begun || lineKeys.contains(key)) {
            line(key, value);
          } else {
            and(key, value);
          }
        });
    end();
  }

  @Override
  public String toString() {
    return out.toString();
  }
}
