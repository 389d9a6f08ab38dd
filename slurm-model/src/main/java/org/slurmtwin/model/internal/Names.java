package org.slurmtwin.model.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;

/** Names that are safe in a configuration line, a hostlist and a shell word. */
public final class Names {
  /** The rule of {@link #isSafe}, for messages. */
  public static final String RULE = "at most 100 letters, digits, '-', '_' and '.'";

  private static final CharMatcher IN_HOST =
      CharMatcher.inRange('a', 'z')
          .or(CharMatcher.inRange('A', 'Z'))
          .or(CharMatcher.anyOf("0123456789-"));
  private static final CharMatcher SAFE = IN_HOST.or(CharMatcher.anyOf("_."));

  private Names() {}

  public static boolean isSafe(String name) {
    return !name.isEmpty() && name.length() <= 100 && SAFE.matchesAllOf(name);
  }

  /** Turns everything but letters, digits and dashes into dashes. */
  public static String forHost(String text) {
    return IN_HOST.negate().replaceFrom(text, '-');
  }

  public static void check(String what, String name) {
    checkArgument(isSafe(name), "%s takes %s, not '%s'", what, RULE, name);
  }
}
