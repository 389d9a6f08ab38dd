package org.slurmtwin.model;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.base.Strings;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A span of time as Slurm writes it, in whole seconds, or unlimited. */
public record TimeLimit(long seconds) implements Comparable<TimeLimit> {
  public static final TimeLimit UNLIMITED = new TimeLimit(Long.MAX_VALUE);

  private static final Pattern FORM =
      Pattern.compile("(?:(\\d{1,10})-(\\d{0,10})|(\\d{1,10}))(?::(\\d{1,10}))?(?::(\\d{1,10}))?");

  public TimeLimit {
    checkArgument(seconds >= 0, "a time limit cannot be negative: %s s", seconds);
  }

  /** Takes the whole seconds of a span. */
  public static TimeLimit of(Duration span) {
    return new TimeLimit(span.toSeconds());
  }

  public static TimeLimit ofMinutes(long minutes) {
    return new TimeLimit(Math.multiplyExact(minutes, 60));
  }

  /** Reads M, M:S, H:M:S, D-, D-H, D-H:M, D-H:M:S, -1, UNLIMITED or INFINITE. */
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static TimeLimit parse(String text) {
    if (text.equals("-1")
        || text.equalsIgnoreCase("UNLIMITED")
        || text.equalsIgnoreCase("INFINITE")) {
      return UNLIMITED;
    }
    Matcher form = FORM.matcher(text);
    checkArgument(
        form.matches() && !text.contains("-:"),
        "'%s' is not a time; write minutes, HH:MM:SS or D-HH:MM:SS",
        text);
    if (form.group(1) != null) {
      return new TimeLimit(
          ((field(form, 1) * 24 + field(form, 2)) * 60 + field(form, 4)) * 60 + field(form, 5));
    }
    long seconds = field(form, 3) * 60 + field(form, 4);
    return new TimeLimit(form.group(5) == null ? seconds : seconds * 60 + field(form, 5));
  }

  private static long field(Matcher form, int group) {
    String digits = form.group(group);
    return digits == null || digits.isEmpty() ? 0 : Long.parseLong(digits);
  }

  public boolean isUnlimited() {
    return seconds == Long.MAX_VALUE;
  }

  /** Slurm keeps most limits in whole minutes. */
  public TimeLimit roundedUpToMinutes() {
    return isUnlimited() || seconds % 60 == 0 ? this : ofMinutes(seconds / 60 + 1);
  }

  public boolean exceeds(TimeLimit other) {
    return seconds > other.seconds;
  }

  @Override
  public int compareTo(TimeLimit other) {
    return Long.compare(seconds, other.seconds);
  }

  /** Returns {@code [D-]HH:MM:SS} or {@code UNLIMITED}. */
  @Override
  @JsonValue
  public String toString() {
    if (isUnlimited()) {
      return "UNLIMITED";
    }
    String days = seconds >= 86_400 ? seconds / 86_400 + "-" : "";
    return days
        + twoDigits(seconds / 3600 % 24)
        + ":"
        + twoDigits(seconds / 60 % 60)
        + ":"
        + twoDigits(seconds % 60);
  }

  private static String twoDigits(long value) {
    return Strings.padStart(Long.toString(value), 2, '0');
  }
}
