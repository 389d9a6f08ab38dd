package org.slurmtwin.commands;

import static com.google.common.base.Preconditions.checkArgument;
import static org.slurmtwin.commands.text.Quantities.whole;

import com.google.common.base.Splitter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.slurmtwin.model.Gres;

/**
 * Numbers as sbatch reads them. Faults are {@link IllegalArgumentException}s whose message is the
 * cause, a semicolon and the fix.
 */
final class Amounts {
  private Amounts() {}

  /** Reads a count of at least 1. */
  static int count(String text) {
    return positive(text, whole(text, 0, Long.MAX_VALUE));
  }

  /** Reads a count of at least 1, where k stands for 1024. */
  static int nodes(String text) {
    return positive(text, scaled(text));
  }

  private static int positive(String text, long count) {
    checkArgument(
        count >= 1 && count <= Integer.MAX_VALUE,
        "%s is out of range; write 1 to %s",
        text,
        Integer.MAX_VALUE);
    return (int) count;
  }

  /** Reads a count with an optional binary suffix: k, m, g, t or p. */
  static long scaled(String text) {
    int unit = text.length() < 2 ? -1 : "kmgtp".indexOf(lastLetter(text));
    int shift = 10 * (unit + 1);
    String digits = unit < 0 ? text : text.substring(0, text.length() - 1);
    return whole(digits, 0, Long.MAX_VALUE >> shift) << shift;
  }

  /** Reads a size such as 4000, 16G or 16GB into megabytes, rounding up. */
  static long megabytes(String text) {
    int digits = leadingDigits(text);
    String unit = text.substring(digits).toUpperCase(Locale.ROOT);
    int power = unit.isEmpty() ? 1 : "KMGT".indexOf(unit.charAt(0));
    checkArgument(
        digits > 0 && power >= 0 && (unit.length() < 2 || unit.substring(1).equals("B")),
        "'%s' is not a size; write a whole number and K, M, G or T, such as 1500M",
        text);
    long kilobytes = whole(text.substring(0, digits), 0, Integer.MAX_VALUE) << (10 * power);
    return (kilobytes + 1023) / 1024;
  }

  /**
   * Reads a list of {@code name[:type][:count]}, after putting the prefix before each item. Of two
   * counts for one resource, the later holds.
   */
  static List<Gres> gres(String prefix, String list) {
    Map<String, Gres> all = new LinkedHashMap<>();
    for (String item : Splitter.on(',').omitEmptyStrings().split(list)) {
      String plain =
          item.startsWith("gres/") || item.startsWith("gres:") ? item.substring(5) : item;
      List<String> parts = Splitter.on(':').splitToList(prefix + plain.replace('=', ':'));
      String last = parts.get(parts.size() - 1);
      boolean counted = parts.size() > 2 || (parts.size() == 2 && isCount(last));
      checkArgument(
          parts.size() <= 3 && !parts.contains("") && !last.startsWith("-"),
          "'%s' is not a generic resource; write %s",
          item,
          prefix.isEmpty() ? "name[:type][:count], such as gpu:a100:2" : "[type:]count");
      String type = parts.size() - (counted ? 1 : 0) == 2 ? parts.get(1) : "";
      long count = counted ? scaled(last) : 1;
      all.put(parts.get(0) + ":" + type, Gres.of(parts.get(0), type, count));
    }
    all.values().removeIf(each -> each.count() == 0);
    return List.copyOf(all.values());
  }

  private static boolean isCount(String text) {
    int digits = leadingDigits(text);
    return digits > 0
        && (digits == text.length()
            || (digits == text.length() - 1 && "kmgtp".indexOf(lastLetter(text)) >= 0));
  }

  private static char lastLetter(String text) {
    return Character.toLowerCase(text.charAt(text.length() - 1));
  }

  static int leadingDigits(String text) {
    int digits = 0;
    while (digits < text.length() && text.charAt(digits) >= '0' && text.charAt(digits) <= '9') {
      digits++;
    }
    return digits;
  }
}
