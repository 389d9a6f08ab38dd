package org.slurmtwin.commands.text;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import com.google.common.primitives.Longs;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Amounts as Slurm's commands take and print them. Faults are {@link IllegalArgumentException}s.
 */
public final class Quantities {
  private static final Pattern FORM =
      Pattern.compile("(-?\\d{1,19}(?:\\.(\\d{1,9}))?)(?:([KMGTP])B?)?", Pattern.CASE_INSENSITIVE);

  private Quantities() {}

  /** Reads a whole number within bounds. */
  public static long whole(String text, long min, long max) {
    try {
      long value = Long.parseLong(text);
      if (value >= min && value <= max) {
        return value;
      }
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException("'" + text + "' is not a whole number; write digits", e);
    }
    throw new IllegalArgumentException(text + " is out of range; write " + min + " to " + max);
  }

  /** Reads a count such as {@code 12} or {@code 1.50K}. */
  public static long count(String text) {
    return scaled(text, 0);
  }

  /** Reads a size such as {@code 4000} or {@code 62.50G}. */
  public static long megabytes(String text) {
    return scaled(text, 2);
  }

  /** Reads a list such as {@code cpu=4,mem=2G,gres/gpu=1}; memory comes in megabytes. */
  public static Map<String, Long> tres(String list) {
    Map<String, Long> amounts = new LinkedHashMap<>();
    for (String item : Splitter.on(',').trimResults().omitEmptyStrings().split(list)) {
      int equals = item.indexOf('=');
      checkArgument(equals > 0, "'%s' is not an amount of a resource; write it as cpu=4", item);
      String written = item.substring(0, equals);
      int slash = written.indexOf('/') < 0 ? written.length() : written.indexOf('/');
      String name = written.substring(0, slash).toLowerCase(Locale.ROOT) + written.substring(slash);
      String amount = item.substring(equals + 1);
      amounts.put(name, name.startsWith("mem") ? megabytes(amount) : count(amount));
    }
    return amounts;
  }

  private static long scaled(String text, int plainPower) {
    Long plain = text.isEmpty() ? null : Longs.tryParse(text);
    if (plain != null) {
      return plain;
    }
    Matcher form = FORM.matcher(text);
    checkArgument(form.matches(), "'%s' is not an amount; write a number such as 12 or 4G", text);
    double value = Double.parseDouble(form.group(1));
    if (form.group(3) == null) {
      return (long) value;
    }
    double unit =
        Math.pow(1024, "KMGTP".indexOf(form.group(3).toUpperCase(Locale.ROOT)) + 1 - plainPower);
    if (form.group(2) == null || form.group(2).length() != 2 || unit <= 1) {
      return (long) Math.ceil(value * unit);
    }
    return roundest(value * unit, 0.005 * unit);
  }

  /**
   * Slurm prints 187000M as 182.62G, which is 187003M and would no longer fit the node. So this
   * takes the roundest number that prints the same, or else the least.
   */
  private static long roundest(double printed, double error) {
    for (long step : new long[] {1000, 1024, 100, 128, 10}) {
      long candidate = Math.round(printed / step) * step;
      if (Math.abs(candidate - printed) <= error + 1e-6) {
        return candidate;
      }
    }
    return (long) Math.ceil(printed - error);
  }
}
