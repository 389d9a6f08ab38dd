package org.slurmtwin.commands.accounts;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.slurmtwin.model.TimeLimit;

/**
 * One {@code Key=value} of sacctmgr.
 *
 * @param key in its one spelling, as {@link SacctmgrKeys} gives it
 * @param operator {@code =}, or the sign of {@code +=} or {@code -=}
 */
record Setting(String key, char operator, String value) {
  static final CharMatcher QUOTES = CharMatcher.anyOf("'\"");

  private static final Pattern DECIMAL = Pattern.compile("-?\\d{1,18}(\\.\\d+)?");

  /** Reads a word; a bare one is a name. */
  static Setting parse(String word) {
    int equals = word.indexOf('=');
    if (equals < 0) {
      return new Setting("name", '=', word);
    }
    boolean signed = equals > 0 && "+-".indexOf(word.charAt(equals - 1)) >= 0;
    return new Setting(
        SacctmgrKeys.resolve(word.substring(0, signed ? equals - 1 : equals).strip()),
        signed ? word.charAt(equals - 1) : '=',
        QUOTES.trimFrom(word.substring(equals + 1).strip()));
  }

  List<String> names() {
    return Splitter.on(',')
        .trimResults(QUOTES.or(CharMatcher.whitespace()))
        .omitEmptyStrings()
        .splitToList(name());
  }

  String name() {
    return value.toLowerCase(Locale.ROOT);
  }

  boolean clears() {
    return value.isEmpty() || value.equals("-1");
  }

  /** Returns -1 for a value that clears. */
  long whole() {
    if (clears()) {
      return -1;
    }
    checkArgument(
        value.matches("\\d{1,18}(\\.0+)?"),
        "%s cannot be '%s'; write a whole number, or -1 to clear it",
        key,
        value);
    return Long.parseLong(value.replaceFirst("\\..*", ""));
  }

  /** Returns -1 for a value that clears. */
  double decimal() {
    checkArgument(
        clears() || DECIMAL.matcher(value).matches(),
        "%s cannot be '%s'; write a number such as 0.5",
        key,
        value);
    return clears() ? -1 : Double.parseDouble(value);
  }

  /** Returns -1 for a value that clears; a bare number is minutes. */
  long seconds() {
    TimeLimit time = clears() ? TimeLimit.UNLIMITED : TimeLimit.parse(value);
    return time.isUnlimited() ? -1 : time.seconds();
  }

  /** Replaces, adds to or takes from a set of names. */
  void change(Set<String> set) {
    if (operator == '=' && !value.startsWith("+") && !value.startsWith("-")) {
      set.clear();
    }
    if (operator == '=' && clears()) {
      set.clear();
      return;
    }
    for (String item : names()) {
      String name = CharMatcher.anyOf("+-").trimLeadingFrom(item);
      if (operator == '-' || item.startsWith("-")) {
        set.remove(name);
      } else {
        set.add(name);
      }
    }
  }
}
