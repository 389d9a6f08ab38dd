package org.slurmtwin.emulator.submit;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import java.util.List;
import org.slurmtwin.io.Durations;

/** How long a job that is not executed runs, and how it ends. */
public record RunTime(long seconds, int exitCode) {
  /** Longer than any limit. */
  static final RunTime UNKNOWN = new RunTime(100L * 365 * 86_400, 0);

  public RunTime {
    checkArgument(seconds >= 0, "a run time cannot be negative");
    checkArgument(exitCode >= 0 && exitCode <= 255, "an exit code is from 0 to 255");
  }

  /**
   * Reads a span, and perhaps an exit code after a comma, such as {@code 90m,1}.
   *
   * @throws IllegalArgumentException if the text is neither
   */
  public static RunTime parse(String text) {
    List<String> parts = Splitter.on(',').limit(2).splitToList(text);
    String code = parts.size() == 1 ? "0" : parts.get(1);
    checkArgument(code.matches("\\d{1,3}"), "'%s' is no exit code; write 0 to 255", code);
    return new RunTime(Durations.parse(parts.get(0)).toSeconds(), Integer.parseInt(code));
  }
}
