package org.slurmtwin.emulator.format;

import com.google.common.base.Splitter;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmtwin.commands.values.SlurmTimes;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.model.TimeLimit;

/** Times as a command prints and reads them, under its TZ and SLURM_TIME_FORMAT. */
public final class TimeText {
  private static final DateTimeFormatter STANDARD =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss", Locale.ROOT);
  private static final Pattern CODE = Pattern.compile("%(.)");

  /** The codes of strftime(3), and their patterns in java.time. */
  private static final Map<String, String> PATTERNS =
      Splitter.on('|')
          .withKeyValueSeparator('=')
          .split(
              "Y=uuuu|y=uu|m=MM|d=dd|e=ppd|j=DDD|H=HH|I=hh|M=mm|S=ss|p=a|a=EEE|A=EEEE|b=MMM|h=MMM|B=MMMM"
                  + "|F=uuuu-MM-dd|D=MM/dd/uu|x=MM/dd/uu|T=HH:mm:ss|X=HH:mm:ss|R=HH:mm|z=xx|Z=zzz"
                  + "|c=EEE MMM ppd HH:mm:ss uuuu|%='%'");

  private final ZoneId zone;
  private final String format;
  private final long now;

  public TimeText(Call call, ClusterView view) {
    zone = call.variable("TZ").map(TimeText::zone).orElseGet(ZoneId::systemDefault);
    format = call.variable("SLURM_TIME_FORMAT").orElse("standard");
    now = view.now();
  }

  /** The C library takes a zone that it does not know for UTC. */
  private static ZoneId zone(String name) {
    try {
      return name.equals("UTC") ? ZoneOffset.UTC : ZoneId.of(name.replaceFirst("^:", ""));
    } catch (DateTimeException e) {
      return ZoneOffset.UTC;
    }
  }

  /** {@code absent} stands for the time 0. */
  public String of(long time, String absent) {
    if (time == 0) {
      return absent;
    }
    if (format.equals("relative")) {
      return strftime(relativeFormat(time), time);
    }
    return format.contains("%") ? strftime(format, time) : STANDARD.format(at(time));
  }

  /** Such as {@code Fri Jan 01 07:06:32 2027}, which stands above a long listing. */
  public String dateLine(long time) {
    return strftime("%a %b %d %T %Y", time);
  }

  /** Reads a moment, such as {@code 16:00} for the next such time; empty if it is malformed. */
  public OptionalLong parse(String text) {
    return parse(text, now);
  }

  private OptionalLong parse(String text, long after) {
    try {
      return OptionalLong.of(
          SlurmTimes.parse(text, Instant.ofEpochSecond(after), zone).getEpochSecond());
    } catch (IllegalArgumentException e) {
      return OptionalLong.empty();
    }
  }

  /** As sacct reads a moment: a time of day is today's, and a date with no year is this year's. */
  public OptionalLong parsePast(String text) {
    if (text.matches("(?i).*(now|today|tomorrow).*")) {
      return parse(text);
    }
    boolean dated = text.matches("(\\d{4}|\\d\\d?[/.]\\d).*");
    return parse(
        text,
        (dated ? midnightBefore(at(now).withDayOfYear(1).toEpochSecond()) : midnightBefore(now))
            - 1);
  }

  /** Slurm's message for a moment that it cannot read. */
  public static String invalid(String text) {
    return "Invalid time specification (pos=0): " + text;
  }

  /** Reads such as {@code 1:30:00}; empty if it is malformed. */
  public static Optional<TimeLimit> limit(String text) {
    try {
      return Optional.of(TimeLimit.parse(text));
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  /** When the day of that time began. */
  public long midnightBefore(long time) {
    return at(time).truncatedTo(ChronoUnit.DAYS).toEpochSecond();
  }

  private String relativeFormat(long time) {
    long days = ChronoUnit.DAYS.between(at(now).toLocalDate(), at(time).toLocalDate());
    if (Math.abs(days) <= 1) {
      return days == 0 ? "%T" : days < 0 ? "Ystday %R" : "Tomorr %R";
    }
    String day = Integer.toString(at(time).getDayOfMonth());
    return Math.abs(days) > 365 ? day + " %b %Y" : days < 0 || days > 6 ? day + " %b %R" : "%a %R";
  }

  private String strftime(String codes, long time) {
    return CODE.matcher(codes)
        .replaceAll(
            code -> {
              String pattern = PATTERNS.get(code.group(1));
              if (pattern != null) {
                return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).format(at(time));
              }
              return code.group(1).equals("s")
                  ? Long.toString(time)
                  : Matcher.quoteReplacement(code.group());
            });
  }

  private ZonedDateTime at(long time) {
    return Instant.ofEpochSecond(time).atZone(zone);
  }

  /** Such as {@code 00:02:35} or {@code 1-00:00:00}. */
  public static String span(long seconds) {
    return (seconds >= 86_400 ? seconds / 86_400 + "-" : "")
        + two(seconds / 3600 % 24)
        + ":"
        + two(seconds / 60 % 60)
        + ":"
        + two(seconds % 60);
  }

  /** Such as {@code 2:35} or {@code 1:30:00}. */
  public static String shortSpan(long seconds) {
    if (seconds < 0 || seconds >= 86_400) {
      return seconds < 0 ? "INVALID" : span(seconds);
    }
    return (seconds >= 3600
            ? seconds / 3600 + ":" + two(seconds / 60 % 60)
            : Long.toString(seconds / 60))
        + ":"
        + two(seconds % 60);
  }

  private static String two(long number) {
    return (number < 10 ? "0" : "") + number;
  }
}
