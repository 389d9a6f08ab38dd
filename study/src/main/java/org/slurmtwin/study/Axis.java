package org.slurmtwin.study;

import static com.google.common.base.Preconditions.checkArgument;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slurmtwin.model.InputException;
import org.slurmtwin.study.internal.Refusals;
import org.slurmtwin.study.internal.Words;

/** One thing to vary, and its values in order. docs/what-if.md lists the names. */
public record Axis(String name, List<String> values) {
  /** The most values of one axis. */
  public static final int MOST_VALUES = 100_000;

  private static final String NUMBER = "(-?\\d{1,15}(?:\\.\\d{1,9})?)([a-zA-Z%]*)";
  private static final Pattern RANGE =
      Pattern.compile(NUMBER + "\\s*\\.\\.\\s*" + NUMBER + "(?:([:x])" + NUMBER + ")?");

  public Axis {
    values = List.copyOf(new LinkedHashSet<>(values));
    checkArgument(!values.isEmpty(), "%s needs a value", name);
  }

  /** Takes the values as a file would have them, such as {@code "5m"} or {@code "resilient"}. */
  public static Axis of(String name, String... values) {
    return new Axis(name, List.of(values));
  }

  /** Takes whole numbers, in the unit that the setting has in its file. */
  public static Axis of(String name, long... values) {
    return new Axis(name, Arrays.stream(values).mapToObj(Long::toString).toList());
  }

  /** Every whole number from the first to the last. */
  public static Axis range(String name, long first, long last) {
    return parse(name + "=" + first + ".." + last);
  }

  /**
   * Reads {@code Name=a,b,c}. A value may be a range: {@code 1..8}, {@code 60..600:60} with a step
   * or {@code 1..64x2} with a factor. Semicolons separate values that hold commas.
   *
   * @throws InputException if the text is no such list
   */
  public static Axis parse(String text) {
    String[] sides = text.split("=", 2);
    if (sides.length < 2 || sides[0].isBlank()) {
      throw Refusals.of(
          "bad-axis", text, "this is no name with values", "write it as SuspendTime=60,600");
    }
    List<String> values = new ArrayList<>();
    for (String item : split(sides[1])) {
      Matcher range = RANGE.matcher(item);
      if (range.matches()) {
        expand(range, text, values);
      } else if (item.matches("[^/]*\\.\\.[^/]*")) {
        throw Refusals.of(
            "bad-range", text, item + " is no range", "write it as 1..8, 60..600:60 or 1..64x2");
      } else if (!item.isEmpty()) {
        values.add(item);
      }
    }
    if (values.isEmpty()) {
      throw Refusals.of("empty-range", text, sides[0] + " has no values", "list some after the =");
    }
    return new Axis(sides[0].strip(), values);
  }

  private static List<String> split(String list) {
    char separator = list.contains(";") ? ';' : ',';
    List<String> items = new ArrayList<>();
    int depth = 0;
    int from = 0;
    for (int i = 0; i < list.length(); i++) {
      char c = list.charAt(i);
      depth += c == '[' || c == '(' ? 1 : c == ']' || c == ')' ? -1 : 0;
      if (c == separator && depth <= 0) {
        items.add(list.substring(from, i).strip());
        from = i + 1;
      }
    }
    items.add(list.substring(from).strip());
    return items;
  }

  private static void expand(Matcher range, String text, List<String> values) {
    var from = new BigDecimal(range.group(1));
    var to = new BigDecimal(range.group(3));
    boolean factor = "x".equals(range.group(5));
    BigDecimal step = range.group(6) == null ? BigDecimal.ONE : new BigDecimal(range.group(6));
    String unit = range.group(4);
    if (!Stream.of(range.group(2), range.group(7))
        .allMatch(u -> u == null || u.isEmpty() || u.equals(unit))) {
      throw Refusals.of("bad-range", text, range.group() + " mixes units", "give all in one unit");
    } else if (from.compareTo(to) > 0) {
      throw Refusals.of(
          "empty-range", text, range.group() + " is empty", "put the smaller end first");
    } else if (factor ? from.signum() <= 0 || step.doubleValue() < 1.01 : step.signum() <= 0) {
      throw Refusals.of(
          "bad-range",
          text,
          range.group() + " never ends",
          "give a step above 0, or a factor of 1.01 or more and a start above 0");
    }
    double count =
        factor ? 0 : Math.floor(to.subtract(from).doubleValue() / step.doubleValue()) + 1;
    if (values.size() + count > MOST_VALUES) {
      throw Refusals.of(
          "too-large",
          text,
          range.group()
              + " has "
              + Words.number(count)
              + " values; the limit is "
              + Words.number(MOST_VALUES),
          "give a step, as in 60..600:60, or a factor, as in 1..1024x2");
    }
    for (BigDecimal at = from;
        at.compareTo(to) <= 0;
        at = factor ? at.multiply(step) : at.add(step)) {
      BigDecimal shown =
          at.setScale(
              Math.max(from.scale(), factor ? to.scale() : step.scale()), RoundingMode.HALF_UP);
      values.add(shown.stripTrailingZeros().toPlainString() + unit);
    }
  }
}
