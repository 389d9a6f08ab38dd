package org.slurmtwin.commands.values;

import static com.google.common.base.Preconditions.checkArgument;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Moments as {@code --begin}, {@code --deadline} and scontrol take them. */
public final class SlurmTimes {
  private static final Pattern RELATIVE = Pattern.compile("now(?: *([+-]\\d{1,10}) *([a-z]*))?");
  private static final Pattern ABSOLUTE =
      Pattern.compile(
          "(?:(?<iso>\\d{4}-\\d\\d?-\\d\\d?)|(?<word>today|tomorrow)"
              + "|(?<month>\\d\\d|\\d(?=[/.]))[/.]?(?<day>\\d\\d|(?<=[/.])\\d)(?:[/.]?(?<year>\\d\\d))?)?[-t ]?"
              + "(?:(?<hour>\\d\\d?):(?<minute>\\d\\d)(?::(?<second>\\d\\d))? ?(?<half>[ap]m)?"
              + "|(?<named>midnight|elevenses|noon|fika|teatime))?");
  private static final Map<String, Integer> NAMED_HOURS =
      Map.of("midnight", 0, "elevenses", 11, "noon", 12, "fika", 15, "teatime", 16);

  private SlurmTimes() {}

  /** Reads a moment on a cluster whose clocks show UTC. */
  public static Instant parse(String text, Instant now) {
    return parse(text, now, ZoneOffset.UTC);
  }

  /**
   * Reads {@code now[+N[units]]}, {@code uts} and a Unix time, or a date, a time of day or both. A
   * time of day that has passed means tomorrow's. Throws {@link IllegalArgumentException} if the
   * text is malformed.
   */
  public static Instant parse(String text, Instant now, ZoneId zone) {
    String lower = text.strip().toLowerCase(Locale.ROOT);
    if (lower.matches("uts\\d{1,11}")) {
      return Instant.ofEpochSecond(Long.parseLong(lower.substring("uts".length())));
    }
    Matcher relative = RELATIVE.matcher(lower);
    if (relative.matches()) {
      return relative.group(1) == null
          ? now
          : now.plusSeconds(Long.parseLong(relative.group(1)) * unit(relative.group(2)));
    }
    Matcher form = ABSOLUTE.matcher(lower);
    checkArgument(
        lower.length() > 1 && form.matches(),
        "'%s' is not a moment; write now+90, now+2hours, 16:00 or 2026-01-05T16:00:00",
        text);
    try {
      LocalDate today = LocalDate.ofInstant(now, zone);
      LocalTime time = time(form);
      boolean passed = !today.atTime(time).atZone(zone).toInstant().isAfter(now);
      return date(form, today, passed).atTime(time).atZone(zone).toInstant();
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(
          "there is no such moment as '" + text + "'; check its day and hour", e);
    }
  }

  private static long unit(String word) {
    return switch (word.endsWith("s") && word.length() > 1
        ? word.substring(0, word.length() - 1)
        : word) {
      case "", "second" -> 1;
      case "minute" -> 60;
      case "hour" -> 3600;
      case "day" -> 86_400;
      case "week" -> 604_800;
      default ->
          throw new IllegalArgumentException(
              "'" + word + "' is no unit; write seconds, minutes, hours, days or weeks");
    };
  }

  private static LocalTime time(Matcher form) {
    if (form.group("hour") == null) {
      String named = form.group("named");
      return LocalTime.of(named == null ? 0 : NAMED_HOURS.getOrDefault(named, 0), 0);
    }
    int hour = number(form, "hour");
    if (form.group("half") != null && hour <= 12) {
      hour = hour % 12 + (form.group("half").equals("pm") ? 12 : 0);
    }
    return LocalTime.of(hour, number(form, "minute"), number(form, "second"));
  }

  private static LocalDate date(Matcher form, LocalDate today, boolean timeHasPassed) {
    if (form.group("iso") != null) {
      String[] parts = form.group("iso").split("-", -1);
      return LocalDate.of(
          Integer.parseInt(parts[0]), Integer.parseInt(parts[1]), Integer.parseInt(parts[2]));
    }
    if (form.group("word") != null) {
      return form.group("word").equals("today") ? today : today.plusDays(1);
    }
    if (form.group("month") == null) {
      return timeHasPassed ? today.plusDays(1) : today;
    }
    var day = MonthDay.of(number(form, "month"), number(form, "day"));
    if (form.group("year") != null) {
      return day.atYear(2000 + number(form, "year"));
    }
    LocalDate date = day.atYear(today.getYear());
    return date.isBefore(today) || (date.equals(today) && timeHasPassed) ? date.plusYears(1) : date;
  }

  private static int number(Matcher form, String group) {
    return form.group(group) == null ? 0 : Integer.parseInt(form.group(group));
  }
}
