package org.slurmtwin.io;

import com.google.common.base.Ascii;
import com.google.common.primitives.Longs;
import java.math.BigDecimal;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/** Reads numbers that users wrote. */
public final class Numbers {
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?(\\d++\\.?+\\d*+|\\.\\d++)([eE][-+]?\\d++)?");

  private Numbers() {}

  public static OptionalDouble parse(String text) {
    Long whole = Longs.tryParse(text);
    if (whole != null) {
      return OptionalDouble.of(whole.doubleValue());
    }
    return DECIMAL.matcher(text).matches()
        ? OptionalDouble.of(Double.parseDouble(text))
        : OptionalDouble.empty();
  }

  /** Returns the number, or reports why it is none from {@code min} to {@code max}. */
  public static OptionalDouble read(
      String name, String text, double min, double max, Place place, Findings findings) {
    OptionalDouble value = parse(text.strip());
    if (value.isPresent() && value.getAsDouble() >= min && value.getAsDouble() <= max) {
      return value;
    }
    findings.fatal(
        "bad-value",
        place,
        name + " cannot be '" + Ascii.truncate(text, 40, "...") + "'",
        "give a plain number from " + plain(min) + " to " + plain(max));
    return OptionalDouble.empty();
  }

  public static OptionalLong whole(
      String name, String text, long min, long max, Place place, Findings findings) {
    Long exact = Longs.tryParse(text.strip()); // a double would round a seed
    if (exact != null && exact >= min && exact <= max) {
      return OptionalLong.of(exact);
    }
    OptionalDouble value = read(name, text, (double) min, (double) max, place, findings);
    if (value.isEmpty()) {
      return OptionalLong.empty();
    }
    if (value.getAsDouble() % 1 != 0) {
      findings.fatal("bad-value", place, name + " cannot be " + text, "give a whole number");
    }
    return OptionalLong.of((long) value.getAsDouble());
  }

  private static String plain(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }
}
