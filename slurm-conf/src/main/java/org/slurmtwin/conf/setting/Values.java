package org.slurmtwin.conf.setting;

import static com.google.common.base.Preconditions.checkArgument;
import static org.slurmtwin.conf.finding.Findings.quote;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmtwin.conf.finding.Finding;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.schema.Key;
import org.slurmtwin.conf.syntax.Pair;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.model.internal.Behavior;

/** Reads a value by its key's type, into its one spelling. */
public final class Values {
  private static final List<String> YES = List.of("yes", "true", "up", "1");
  private static final List<String> NO = List.of("no", "false", "down", "0");
  private static final List<String> LEVELS =
      List.of("quiet fatal error info verbose debug debug2 debug3 debug4 debug5".split(" ", -1));
  private static final Pattern PORTS = Pattern.compile("(\\d{1,5})(?:-(\\d{1,5}))?");
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?(\\d+(\\.\\d*)?|\\.\\d+)([eE][-+]?\\d{1,3})?");
  private static final Pattern SIZE = Pattern.compile("(?i)(\\d{1,9}(?:\\.\\d{1,9})?)([MGT])i?B?");
  private static final long MOST_SHARES = 32_767;

  private final Findings findings;
  private final WordValues words;

  Values(Findings findings) {
    this.findings = findings;
    this.words = new WordValues(findings);
  }

  /** Returns empty, after reporting why, if the value does not count. */
  Optional<Setting> read(Key key, Pair pair) {
    try {
      return canonical(key, pair).map(value -> new Setting(key, value, pair));
    } catch (IllegalArgumentException e) {
      String message = key + ": " + quote(pair.value()) + " " + e.getMessage();
      advise(key, pair, findings.fatal("bad-value", pair.valueSpan(), message));
      return Optional.empty();
    }
  }

  private Optional<String> canonical(Key key, Pair pair) {
    String text = pair.value();
    return switch (key.type()) {
      case TEXT, SECRET, REPEATED, RECORD, OPTIONS -> Optional.of(text);
      case U16 -> Optional.of(Numbers.unsigned(text, 16));
      case U32 -> Optional.of(Numbers.unsigned(text, 32));
      case U64 -> Optional.of(Numbers.unsigned(text, 64));
      case FLOAT -> Optional.of(decimal(text));
      case BOOLEAN -> Optional.of(yesOrNo(text));
      case MINUTES -> Optional.of(time(text).roundedUpToMinutes().toString());
      case TIME -> Optional.of(time(text).toString());
      case SUSPEND_TIME -> Optional.of(suspendTime(text));
      case PORTS -> Optional.of(ports(text));
      case LOG_LEVEL -> Optional.of(logLevel(text));
      case OVERSUBSCRIBE -> Optional.of(overSubscribe(pair));
      case CHOICE, STATE -> words.one(key, pair);
      case FLAGS, LAX_FLAGS -> words.flags(key, pair);
      case PLUGINS, LAZY_PLUGINS -> words.plugins(key, pair);
    };
  }

  private static String decimal(String text) {
    checkArgument(DECIMAL.matcher(text).matches(), "is not a number");
    return text;
  }

  public static boolean isYes(String text) {
    return YES.contains(text.toLowerCase(Locale.ROOT));
  }

  private static String yesOrNo(String text) {
    checkArgument(isYes(text) || NO.contains(text.toLowerCase(Locale.ROOT)), "is not YES or NO");
    return isYes(text) ? "YES" : "NO";
  }

  private static TimeLimit time(String text) {
    try {
      return TimeLimit.parse(text);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("is not a time", e);
    }
  }

  private String suspendTime(String text) {
    long seconds = Numbers.leading(text);
    checkArgument(
        seconds >= -1 || !findings.has(Behavior.NEGATIVE_SUSPEND_TIME_REFUSED), "is negative");
    boolean off = seconds < 0 || text.equalsIgnoreCase("INFINITE") || text.equalsIgnoreCase("NONE");
    return off ? "INFINITE" : Long.toString(seconds);
  }

  private static String ports(String text) {
    Matcher form = PORTS.matcher(text);
    checkArgument(form.matches(), "is no port");
    int first = Integer.parseInt(form.group(1));
    int last = form.group(2) == null ? first : Integer.parseInt(form.group(2));
    checkArgument(first > 0 && last <= 65_535, "is outside 1-65535");
    checkArgument(form.group(2) == null || last > first, "is no rising range");
    return last == first ? Integer.toString(first) : first + "-" + last;
  }

  private static String logLevel(String text) {
    if (!text.isEmpty() && Character.isDigit(text.charAt(0))) {
      return LEVELS.get((int) Math.min(Numbers.leading(text), LEVELS.size() - 1));
    }
    checkArgument(LEVELS.contains(text.toLowerCase(Locale.ROOT)), "is no log level");
    return text.toLowerCase(Locale.ROOT);
  }

  private String overSubscribe(Pair pair) {
    String text = pair.value().toUpperCase(Locale.ROOT);
    if (text.startsWith("YES:") || text.startsWith("FORCE:")) {
      String mode = text.substring(0, text.indexOf(':') + 1);
      long jobs = Numbers.leading(text.substring(mode.length()));
      if (jobs >= (mode.equals("YES:") ? 2 : 1)) {
        return mode + Math.min(jobs, MOST_SHARES);
      }
      findings
          .warning("value-not-used", pair.valueSpan(), quote(pair.value()) + " is taken as NO")
          .fix("give the number of jobs that may share, as in " + mode + "2");
      return "NO";
    }
    checkArgument(
        List.of("NO", "YES", "FORCE", "EXCLUSIVE").contains(text), "is no way of sharing");
    return text.equals("YES") || text.equals("FORCE") ? text + ":4" : text;
  }

  private static void advise(Key key, Pair pair, Finding finding) {
    String text = pair.value();
    Matcher size = SIZE.matcher(text);
    boolean memory = key.name().contains("Mem") || key.name().equals("TmpDisk");
    switch (key.type()) {
      case U16, U32, U64 -> {
        if (memory && size.matches()) {
          int steps = "MGT".indexOf(Character.toUpperCase(size.group(2).charAt(0)));
          String megabytes = "" + (long) (Double.parseDouble(size.group(1)) * (1 << (10 * steps)));
          finding.safeFix("write megabytes, with no unit: " + megabytes, pair.withValue(megabytes));
        } else if (text.equals("-1")) {
          finding.unsafeFix("write UNLIMITED", pair.withValue("UNLIMITED"));
        } else if (isYes(text) || NO.contains(text.toLowerCase(Locale.ROOT))) {
          String number = isYes(text) ? "1" : "0";
          finding.unsafeFix("this key takes a number: " + number, pair.withValue(number));
        } else {
          finding.fix(
              text.contains(",")
                  ? "separate keys with blanks, not commas"
                  : "write a whole number with no unit and no leading 0, or UNLIMITED");
        }
      }
      case MINUTES, TIME -> {
        if (key.name().equals("DefaultTime") && text.equalsIgnoreCase("NONE")) {
          finding.unsafeFix("leave the key out, which scontrol shows as NONE", pair.removal());
        } else {
          finding.fix("write minutes, HH:MM:SS, D-HH:MM:SS or UNLIMITED");
        }
      }
      case BOOLEAN -> finding.fix("write YES or NO");
      case SUSPEND_TIME -> finding.fix("write seconds, or INFINITE");
      case PORTS -> finding.fix("write a port, such as 6817, or a range, such as 6817-6820");
      case LOG_LEVEL -> finding.fix("write one of " + String.join(", ", LEVELS));
      case OVERSUBSCRIBE -> finding.fix("write NO, EXCLUSIVE, YES[:jobs] or FORCE[:jobs]");
      default -> finding.fix("write a number");
    }
  }
}
