package org.slurmtwin.conf.setting;

import static com.google.common.base.Preconditions.checkArgument;

import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmtwin.model.Settings;

/** Numbers as C's library reads them. */
public final class Numbers {
  private static final Pattern INTEGER =
      Pattern.compile(
          "\\s*([-+]?)(?:0[xX](\\p{XDigit}{1,40})|(0[0-7]{0,40})|([1-9]\\d{0,40}))([kK]?)");
  private static final Pattern LEADING = Pattern.compile("\\s*([-+]?\\d{1,18})");

  private Numbers() {}

  /**
   * Returns an unsigned integer in decimal, or INFINITE for the greatest of its size. Throws {@link
   * IllegalArgumentException} with the cause.
   */
  static String unsigned(String text, int bits) {
    if (isSmallDecimal(text, bits == 16 ? 4 : 9)) {
      return text;
    }
    if (text.equalsIgnoreCase("UNLIMITED") || text.equalsIgnoreCase("INFINITE")) {
      return "INFINITE";
    }
    if (text.isEmpty()) {
      return "0";
    }
    Matcher form = INTEGER.matcher(text);
    checkArgument(
        form.matches() && (bits > 16 || form.group(5).isEmpty()), "is not a whole number");
    BigInteger number =
        form.group(2) != null
            ? new BigInteger(form.group(2), 16)
            : form.group(3) != null
                ? new BigInteger(form.group(3), 8)
                : new BigInteger(form.group(4));
    checkArgument(!form.group(1).equals("-") || number.signum() == 0, "is negative");
    number = form.group(5).isEmpty() ? number : number.shiftLeft(10);
    BigInteger greatest = BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE);
    checkArgument(number.compareTo(greatest) <= 0, "is above %s", greatest);
    return number.equals(greatest) || number.bitLength() > 63 ? "INFINITE" : number.toString();
  }

  static boolean isSmallDecimal(String text, int digits) {
    boolean plain = !text.isEmpty() && text.length() <= digits;
    for (int i = 0; plain && i < text.length(); i++) {
      plain = text.charAt(i) >= (i == 0 && text.length() > 1 ? '1' : '0') && text.charAt(i) <= '9';
    }
    return plain;
  }

  /** Returns the number that a text begins with, or 0, as C's atol does. */
  public static long leading(String text) {
    Matcher form = LEADING.matcher(text);
    return form.lookingAt() ? Long.parseLong(form.group(1)) : 0;
  }

  static long orInfinite(String canonical) {
    return canonical.equals("INFINITE") ? Settings.INFINITE : Long.parseLong(canonical);
  }
}
