package org.slurmtwin.cloud.cyclecloud;

import com.google.common.base.Splitter;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Longs;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.slurmtwin.io.Numbers;

/**
 * The values of a template's expressions, and ClassAd's operators on them. A value is a Boolean,
 * Long, Double, String, List, Map or {@link #UNDEFINED}.
 */
final class Values {
  static final Object UNDEFINED = Special.UNDEFINED;

  private static final int MAX_TEXT = 100_000;

  private enum Special {
    UNDEFINED
  }

  private Values() {}

  /**
   * Gives unquoted text its type. A number that would print differently, such as 007, stays text.
   */
  static Object guess(String text) {
    if (text.contains(",") && !text.contains("\n")) {
      return Splitter.on(',').trimResults().splitToStream(text).map(Values::guess).toList();
    }
    if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
      return Boolean.valueOf(text);
    }
    Object number = text.contains(".") ? Doubles.tryParse(text) : (Object) Longs.tryParse(text);
    return number != null && number.toString().equals(text) ? number : text;
  }

  static boolean isUndefined(Object value) {
    return value instanceof Special;
  }

  static String text(Object value) {
    if (value instanceof List<?> list) {
      return join(",", list);
    }
    return isUndefined(value) || value instanceof Map ? "" : value.toString();
  }

  static String join(String separator, List<?> values) {
    var text = new StringJoiner(separator);
    for (Object value : values) {
      if (text.add(text(value)).length() > MAX_TEXT) {
        throw new ExpressionException("a text grows beyond " + MAX_TEXT + " characters");
      }
    }
    return text.toString();
  }

  /** Returns true, false, or nothing for undefined. */
  static Optional<Boolean> truth(Object value) {
    if (value instanceof Number number) {
      return Optional.of(number.doubleValue() != 0);
    }
    if (isUndefined(value) || value.equals("")) {
      return Optional.empty();
    }
    if (guess(text(value)) instanceof Boolean flag) {
      return Optional.of(flag);
    }
    throw new ExpressionException("a condition is neither true nor false");
  }

  static Object apply(String operator, Object left, Object right) {
    switch (operator) {
      case "is", "===", "=?=" -> {
        return left.equals(right);
      }
      case "isnt", "!==", "=!=" -> {
        return !left.equals(right);
      }
      default -> {}
    }
    if (isUndefined(left) || isUndefined(right)) {
      return UNDEFINED;
    }
    return switch (operator) {
      case "==" -> same(left, right);
      case "!=" -> !same(left, right);
      case "<" -> compare(left, right) < 0;
      case "<=" -> compare(left, right) <= 0;
      case ">" -> compare(left, right) > 0;
      case ">=" -> compare(left, right) >= 0;
      case "in" ->
          (right instanceof List<?> list ? list : List.of(right))
              .stream().anyMatch(item -> same(left, item));
      default -> calculate(operator, number(left), number(right));
    };
  }

  static Object index(Object container, Object key) {
    if (container instanceof Map<?, ?> record) {
      return record.entrySet().stream()
          .filter(field -> same(field.getKey(), key))
          .<Object>map(Map.Entry::getValue)
          .findFirst()
          .orElse(UNDEFINED);
    }
    if (container instanceof List<?> list
        && key instanceof Long at
        && at >= 0
        && at < list.size()) {
      return list.get(at.intValue());
    }
    return UNDEFINED;
  }

  static Number number(Object value) {
    if (value instanceof Boolean flag) {
      return flag ? 1L : 0L;
    }
    if (value instanceof Number number) {
      return number;
    }
    if (guess(text(value)) instanceof Number number) {
      return number;
    }
    return Numbers.parse(text(value))
        .orElseThrow(() -> new ExpressionException("text stands where a number is needed"));
  }

  private static boolean same(Object left, Object right) {
    return compare(left, right) == 0;
  }

  /** Text compares without regard to case, as in ClassAd. */
  private static int compare(Object left, Object right) {
    return left instanceof Number a && right instanceof Number b
        ? Double.compare(a.doubleValue(), b.doubleValue())
        : text(left).compareToIgnoreCase(text(right));
  }

  private static Object calculate(String operator, Number left, Number right) {
    double a = left.doubleValue();
    double b = right.doubleValue();
    double result =
        switch (operator) {
          case "+" -> a + b;
          case "-" -> a - b;
          case "*" -> a * b;
          case "/" -> a / b;
          default -> a % b;
        };
    if (!(Math.abs(result) < 0x1p53)) {
      throw new ExpressionException("it divides by zero, or a number grows too large");
    }
    return left instanceof Long && right instanceof Long ? (Object) (long) result : (Object) result;
  }
}
