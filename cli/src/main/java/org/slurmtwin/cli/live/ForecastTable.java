package org.slurmtwin.cli.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.function.Function;
import org.slurmtwin.io.CsvWriter;
import org.slurmtwin.live.internal.Texts;
import org.slurmtwin.live.snapshot.Forecast;

/** Prints a forecast. */
final class ForecastTable {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);

  private ForecastTable() {}

  /** With times of day, in UTC. */
  static String text(List<Forecast.Start> starts, Instant snapshot, boolean isCalibrated) {
    var text =
        new StringBuilder(
            "As of "
                + TIME.format(snapshot)
                + " UTC, "
                + (isCalibrated
                    ? "four jobs in five start from EARLIEST to LATEST"
                    : "if no other job is submitted")
                + ":\n");
    if (starts.isEmpty()) {
      return text + "no job is waiting\n";
    }
    Function<OptionalLong, String> time =
        after -> after.isEmpty() ? "never" : TIME.format(snapshot.plusSeconds(after.getAsLong()));
    text.append(row("JOB", "USER", "EARLIEST", "LIKELY", "LATEST", "BY LIMITS", ""));
    starts.forEach(
        one ->
            text.append(
                row(
                    Texts.oneLine(one.job()),
                    Texts.oneLine(one.user()),
                    time.apply(one.earliest()),
                    time.apply(one.likely()),
                    time.apply(one.latest()),
                    time.apply(one.byLimits()),
                    one.reason())));
    return text.toString();
  }

  private static String row(Object... cells) {
    return String.format("%-12s %-12s %-20s %-20s %-20s %-20s %s", cells).stripTrailing() + "\n";
  }

  /** With seconds after the snapshot; an empty cell is never. */
  static String csv(List<Forecast.Start> starts) throws IOException {
    var bytes = new ByteArrayOutputStream();
    var out = new CsvWriter(bytes, "job,user,earliest_s,likely_s,latest_s,reason,by_limits_s");
    for (Forecast.Start one : starts) {
      out.text(one.job()).text(one.user());
      for (OptionalLong time : List.of(one.earliest(), one.likely(), one.latest())) {
        out.text(seconds(time));
      }
      out.text(one.reason()).text(seconds(one.byLimits())).endRow();
    }
    out.flush();
    return bytes.toString(UTF_8);
  }

  private static String seconds(OptionalLong time) {
    return time.isEmpty() ? "" : Long.toString(time.getAsLong());
  }
}
