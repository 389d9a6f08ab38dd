package org.slurmtwin.simulator.workload;

import static com.google.common.base.Preconditions.checkArgument;

import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmtwin.model.TimeLimit;

/** Spans of time as a job list writes them. */
final class Seconds {
  private static final Pattern NUMBER =
      Pattern.compile("(-?\\d{1,12}(?:\\.\\d{1,20})?) ?([smhd]?)");
  private static final Pattern CLOCK = Pattern.compile("(\\d{1,5}-)?\\d{1,7}:\\d\\d:\\d\\d");

  private Seconds() {}

  /**
   * Reads {@code 90}, {@code 90s}, {@code 1.5m}, {@code 2h}, {@code 7d} or {@code [D-]HH:MM:SS},
   * dropping fractions of a second. Throws {@link IllegalArgumentException} at anything else.
   */
  static long parse(String text) {
    return exact(text).longValue();
  }

  static BigDecimal exact(String text) {
    if (CLOCK.matcher(text).matches()) {
      return BigDecimal.valueOf(TimeLimit.parse(text).seconds());
    }
    Matcher number = NUMBER.matcher(text);
    checkArgument(
        number.matches(), "'%s' is not a time; write 90 (seconds), 15m, 2h, 7d or 01:30:00", text);
    long unit =
        switch (number.group(2)) {
          case "m" -> 60;
          case "h" -> 3600;
          case "d" -> 86_400;
          default -> 1;
        };
    return new BigDecimal(number.group(1)).multiply(BigDecimal.valueOf(unit));
  }
}
