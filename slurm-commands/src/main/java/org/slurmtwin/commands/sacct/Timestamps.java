package org.slurmtwin.commands.sacct;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.text.Fields;
import org.slurmtwin.model.Job;

/** Turns the times that Slurm prints into seconds since 1970, or {@link Job.History#NEVER}. */
final class Timestamps {
  private static final long NEVER = Job.History.NEVER;
  private static final long UNSET = 4_294_967_294L;
  private static final int HOURS_KEPT = 4096;
  private static final long CLOCK_CHANGE_MARGIN = 2 * 3600;
  private static final Set<String> NO_TIME = Set.of("", "Unknown", "None", "N/A");
  private static final Pattern ISO =
      Pattern.compile(
          "(\\d{4})[-/](\\d\\d)[-/](\\d\\d)[-T ](\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:\\.\\d+)?)? ?(Z|[-+]\\d\\d(?::?\\d\\d)?)?");

  private final ZoneId zone;
  private final boolean zoneGiven;
  private final long[] hours = new long[HOURS_KEPT];
  private final long[] hourStarts = new long[HOURS_KEPT];
  private boolean metLocalTime;
  private boolean metRepeatedTime;

  /** Local times are read as UTC if the zone is null. */
  Timestamps(@Nullable ZoneId zone) {
    this.zone = zone == null ? ZoneOffset.UTC : zone;
    this.zoneGiven = zone != null;
    Arrays.fill(hours, -1);
  }

  /** Whether a local time has been read as UTC for want of a zone. */
  boolean isZoneAssumed() {
    return metLocalTime && !zoneGiven;
  }

  /** Whether a local time that occurs twice was read since the last call. */
  boolean pollRepeatedTime() {
    boolean met = metRepeatedTime;
    metRepeatedTime = false;
    return met;
  }

  /** Returns a time as it was read, and its second occurrence if clocks were put back over it. */
  List<Long> occurrences(long first) {
    long second =
        first == NEVER
            ? NEVER
            : Instant.ofEpochSecond(first).atZone(zone).withLaterOffsetAtOverlap().toEpochSecond();
    return second == first ? List.of(first) : List.of(first, second);
  }

  /** Reads a field. sacct's own two forms are read without a string, from a cache of hours. */
  long read(Fields row, int index) {
    if (index < 0) {
      return NEVER;
    }
    byte[] text = row.bytes();
    int at = row.from(index);
    if (row.to(index) - at == 19
        && text[at + 4] == '-'
        && text[at + 10] == 'T'
        && text[at + 13] == ':') {
      long year = Fields.digits(text, at, at + 4);
      long month = Fields.digits(text, at + 5, at + 7);
      long day = Fields.digits(text, at + 8, at + 10);
      long hour = Fields.digits(text, at + 11, at + 13);
      long minute = Fields.digits(text, at + 14, at + 16);
      long second = Fields.digits(text, at + 17, at + 19);
      long key = ((year * 100 + month) * 100 + day) * 100 + hour;
      int slot = (int) (((month * 31 + day) * 24 + hour) & (HOURS_KEPT - 1));
      if ((year | month | day | hour | minute | second) >= 0 && minute < 60 && second < 60) {
        if (hours[slot] != key) {
          long time = parse(row.text(index));
          if (isNearClockChange(time)) {
            return time;
          }
          hourStarts[slot] = time - minute * 60 - second;
          hours[slot] = key;
        }
        return hourStarts[slot] + minute * 60 + second;
      }
    }
    long epoch = row.digits(index);
    return epoch >= 0 ? ofEpoch(epoch) : parse(row.text(index));
  }

  /** Such an hour is not cached: its times may occur twice, or have two offsets between them. */
  private boolean isNearClockChange(long time) {
    ZoneOffsetTransition next =
        zone.getRules().nextTransition(Instant.ofEpochSecond(time - CLOCK_CHANGE_MARGIN));
    return next != null && next.toEpochSecond() <= time + CLOCK_CHANGE_MARGIN;
  }

  long parse(String text) {
    if (NO_TIME.contains(text)) {
      return NEVER;
    }
    Matcher iso = ISO.matcher(text);
    if (!iso.matches()) {
      // A small number with a fraction is a spreadsheet's count of days.
      if (text.matches("\\d{1,12}|\\d{9,12}\\.\\d+")) {
        return ofEpoch((long) Double.parseDouble(text));
      }
      throw new IllegalArgumentException(
          "'"
              + text
              + "' is not a full date and time in a known order; export with SLURM_TIME_FORMAT=%s, or with that variable unset");
    }
    try {
      LocalDateTime time =
          LocalDate.of(number(iso, 1), number(iso, 2), number(iso, 3))
              .atTime(number(iso, 4), number(iso, 5), number(iso, 6));
      if (iso.group(7) != null) {
        return time.toEpochSecond(ZoneOffset.of(iso.group(7)));
      }
      metLocalTime = true;
      metRepeatedTime |= zone.getRules().getValidOffsets(time).size() > 1;
      return time.atZone(zone).toEpochSecond();
    } catch (DateTimeException e) {
      throw new IllegalArgumentException("there is no such time as " + text + "; fix the row", e);
    }
  }

  private static long ofEpoch(long seconds) {
    return seconds == 0 || seconds == UNSET || seconds == UNSET + 1 ? NEVER : seconds;
  }

  private static int number(Matcher form, int group) {
    return form.group(group) == null ? 0 : Integer.parseInt(form.group(group));
  }
}
