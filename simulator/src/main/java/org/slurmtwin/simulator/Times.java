package org.slurmtwin.simulator;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import org.slurmtwin.io.Durations;
import org.slurmtwin.simulator.cloud.Distribution;
import org.slurmtwin.simulator.sections.TimeSyntax;

/**
 * Spans and moments as scenarios write them. Each method throws {@link IllegalArgumentException}.
 */
public final class Times {

  private Times() {}

  /** Reads seconds, {@code [D-]HH:MM:SS}, or parts such as {@code 90s} and {@code 1h30m}. */
  public static Duration duration(String text) {
    return Durations.parse(text);
  }

  /** Reads a span, or a form such as {@code uniform(2m, 5m)} or {@code lognormal(3m, 8m)}. */
  public static Distribution distribution(String text) {
    return TimeSyntax.distribution(text);
  }

  /** Reads a rate such as {@code 5%/h}, {@code 2/d} or {@code 1/30d}, as events an hour. */
  public static double perHour(String text) {
    return TimeSyntax.perHour(text);
  }

  /** Reads a time zone such as {@code Europe/Oslo}. */
  public static ZoneId zone(String text) {
    try {
      return ZoneId.of(text);
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(
          "'" + text + "' is no time zone; write one such as Europe/Oslo, UTC or +02:00", e);
    }
  }

  /** Reads an ISO date, with or without a time and an offset; without, it is UTC. */
  public static Instant instant(String text) {
    String iso = text.strip().replace(' ', 'T').toUpperCase(Locale.ROOT);
    try {
      if (!iso.contains("T")) {
        return LocalDate.parse(iso).atStartOfDay(ZoneOffset.UTC).toInstant();
      }
      return OffsetDateTime.parse(iso.matches(".*T[\\d:.]+") ? iso + "Z" : iso).toInstant();
    } catch (DateTimeParseException e) {
      throw new IllegalArgumentException(
          "'" + text + "' is not a date; write it as 2026-01-05T00:00:00Z", e);
    }
  }
}
