package org.slurmtwin.io;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmtwin.model.TimeLimit;

/** Reads spans of time. Each method throws {@link IllegalArgumentException} at other text. */
public final class Durations {
  private static final Pattern PART =
      Pattern.compile("\\G\\s*(\\d{1,10}(?:\\.\\d{1,9})?)\\s*(min|[smhd]|$)");
  private static final Pattern CLOCK = Pattern.compile("(\\d{1,5}-)?\\d{1,7}:\\d\\d:\\d\\d");
  private static final Map<String, Integer> UNITS =
      Map.of("", 1, "s", 1, "m", 60, "min", 60, "h", 3600, "d", 86_400);
  private static final long LONGEST = 100L * 366 * 86_400;

  private Durations() {}

  /** Reads seconds, {@code [D-]HH:MM:SS}, or parts such as {@code 90s} and {@code 1h30m}. */
  public static Duration parse(String text) {
    String plain = text.strip().toLowerCase(Locale.ROOT);
    Matcher part = PART.matcher(plain);
    double seconds = 0;
    int end = 0;
    if (CLOCK.matcher(plain).matches()) {
      seconds = TimeLimit.parse(plain).seconds();
      end = plain.length();
    }
    while (end < plain.length() && part.find()) {
      seconds += Double.parseDouble(part.group(1)) * requireNonNull(UNITS.get(part.group(2)));
      end = part.end();
    }
    checkArgument(
        end > 0 && end == plain.length(),
        "'%s' is not a span of time; write it as 90s, 15m, 2h or 3d",
        text);
    checkArgument(seconds <= LONGEST, "%s is over the limit of 100 years; shorten it", text);
    return Duration.ofSeconds(Math.round(seconds));
  }
}
