package org.slurmtwin.io;

import static com.google.common.base.Preconditions.checkArgument;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmtwin.model.TimeLimit;

/**
 * Reads spans of time: seconds, {@code [D-]HH:MM:SS}, or parts such as {@code 90s} and {@code
 * 1h30m}. Any other text throws {@link IllegalArgumentException}.
 */
public final class Durations {
  private static final Pattern PART =
      Pattern.compile("\\G\\s*(\\d{1,12}(?:\\.\\d{1,20})?)\\s*(min|[smhd]|$)");
  private static final Pattern CLOCK = Pattern.compile("(\\d{1,5}-)?\\d{1,7}:\\d\\d:\\d\\d");
  private static final long LONGEST = 100L * 366 * 86_400;

  private Durations() {}

  /** Drops fractions of a second, and refuses a negative span. */
  public static Duration parse(String text) {
    BigDecimal seconds = seconds(text);
    checkArgument(seconds.signum() >= 0, "%s is negative; write 0 or more", text);
    return Duration.ofSeconds(seconds.longValue());
  }

  /** Returns the exact seconds, which a leading minus makes negative. */
  public static BigDecimal seconds(String text) {
    String signed = text.strip().toLowerCase(Locale.ROOT);
    String plain = signed.startsWith("-") ? signed.substring(1) : signed;
    BigDecimal sum = BigDecimal.ZERO;
    int end = 0;
    if (plain.contains(":") && CLOCK.matcher(plain).matches()) {
      sum = BigDecimal.valueOf(TimeLimit.parse(plain).seconds());
      end = plain.length();
    }
    for (Matcher part = PART.matcher(plain);
        end < plain.length() && part.find();
        end = part.end()) {
      long unit =
          switch (part.group(2)) {
            case "m", "min" -> 60;
            case "h" -> 3600;
            case "d" -> 86_400;
            default -> 1;
          };
      sum = sum.add(new BigDecimal(part.group(1)).multiply(BigDecimal.valueOf(unit)));
    }
    checkArgument(
        end > 0 && end == plain.length(),
        "'%s' is not a duration; write it as 90s, 15m, 2h or 3d",
        text);
    checkArgument(
        sum.compareTo(BigDecimal.valueOf(LONGEST)) <= 0,
        "%s is over the limit of 100 years; shorten it",
        text);
    return signed.startsWith("-") ? sum.negate() : sum;
  }
}
