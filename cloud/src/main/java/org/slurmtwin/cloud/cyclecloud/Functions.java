package org.slurmtwin.cloud.cyclecloud;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Sets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slurmtwin.io.Findings;

/** The functions of a template's expressions. Their names ignore case. */
final class Functions {
  /** A function that is undefined if any argument is. */
  private record Strict(int least, int most, Function<List<Object>, Object> body) {}

  private static final int ANY = Integer.MAX_VALUE;
  private static final Map<String, Strict> STRICT =
      ImmutableMap.<String, Strict>builder()
          .put("strcat", new Strict(0, ANY, args -> Values.join("", args)))
          .put("strjoin", new Strict(1, ANY, Functions::join))
          .put("size", new Strict(1, 1, args -> size(args.get(0))))
          .put("trim", new Strict(1, 1, args -> text(args, 0).strip()))
          .put("tolower", new Strict(1, 1, args -> text(args, 0).toLowerCase(Locale.ROOT)))
          .put("toupper", new Strict(1, 1, args -> text(args, 0).toUpperCase(Locale.ROOT)))
          .put("string", new Strict(1, 1, args -> text(args, 0)))
          .put("int", new Strict(1, 1, args -> Values.number(args.get(0)).longValue()))
          .put("substr", new Strict(2, 3, Functions::substring))
          .put("regexp", new Strict(2, 3, args -> Regexes.find(pattern(args, 2), text(args, 1))))
          .put(
              "regexps",
              new Strict(
                  3, 4, args -> Regexes.replaceAll(pattern(args, 3), text(args, 1), text(args, 2))))
          .buildOrThrow();

  private Functions() {}

  /** Calls a function. Arguments are worked out on demand, so a branch not taken cannot fail. */
  static Object call(String name, List<Supplier<Object>> args) {
    String key = name.toLowerCase(Locale.ROOT);
    switch (key) {
      case "ifthenelse" -> {
        checkCount(name, args, 3, 3);
        return Values.truth(args.get(0).get())
            .map(holds -> args.get(holds ? 1 : 2).get())
            .orElse(Values.UNDEFINED);
      }
      case "ifundefined" -> {
        checkCount(name, args, 2, 2);
        Object value = args.get(0).get();
        return Values.isUndefined(value) ? args.get(1).get() : value;
      }
      case "isundefined" -> {
        checkCount(name, args, 1, 1);
        return Values.isUndefined(args.get(0).get());
      }
      default -> {}
    }
    Strict function = STRICT.get(key);
    if (function == null) {
      Set<String> known =
          Sets.union(STRICT.keySet(), Set.of("ifthenelse", "ifundefined", "isundefined"));
      throw new ExpressionException(
          "the function " + name + " is not known; " + Findings.choose(name, known));
    }
    checkCount(name, args, function.least(), function.most());
    List<Object> values = args.stream().map(Supplier::get).toList();
    return values.stream().anyMatch(Values::isUndefined)
        ? Values.UNDEFINED
        : function.body().apply(values);
  }

  private static void checkCount(String name, List<?> args, int least, int most) {
    if (args.size() < least || args.size() > most) {
      throw new ExpressionException(name + " cannot take " + args.size() + " arguments");
    }
  }

  private static String text(List<Object> args, int index) {
    return Values.text(args.get(index));
  }

  /** Returns the first argument with the flags, such as "i", that may follow the others. */
  private static String pattern(List<Object> args, int flags) {
    boolean flagged = args.size() > flags && !text(args, flags).isEmpty();
    return (flagged ? "(?" + text(args, flags) + ")" : "") + text(args, 0);
  }

  private static String join(List<Object> args) {
    boolean oneList = args.size() == 2 && args.get(1) instanceof List;
    return Values.join(
        text(args, 0), oneList ? (List<?>) args.get(1) : args.subList(1, args.size()));
  }

  private static long size(Object value) {
    if (value instanceof Map<?, ?> record) {
      return record.size();
    }
    return value instanceof List<?> list ? list.size() : Values.text(value).length();
  }

  /** Takes a start and an end; either counts from the right if it is negative. */
  private static String substring(List<Object> args) {
    String text = text(args, 0);
    int start = position(args.get(1), text);
    int end = args.size() > 2 ? position(args.get(2), text) : text.length();
    return text.substring(start, Math.max(start, end));
  }

  private static int position(Object value, String text) {
    long at = Values.number(value).longValue();
    return (int) Math.max(0, Math.min(text.length(), at < 0 ? text.length() + at : at));
  }
}
