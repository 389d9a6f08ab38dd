package org.slurmtwin.live.recording;

import com.google.common.primitives.Doubles;
import com.google.common.primitives.Longs;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Locale;
import org.slurmtwin.commands.status.NodeState;
import org.slurmtwin.commands.text.Table;

/** The sums over the rows of one poll. */
final class Totals {
  final Instant time;
  final double index;
  final double intervalSeconds;
  final double queued;
  final double running;
  int nodes;
  int idle;
  int bad;
  double cpus;
  double freeCpus;
  double gpus;
  double freeGpus;
  double memory;
  double freeMemory;

  Totals(Table.Row first) {
    try {
      time = Recording.TIME.parse(first.get("time"), Instant::from);
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(
          "'" + first.get("time") + "' is not a time; write it as 31-01-2026 23:59", e);
    }
    index = number(first, "index");
    intervalSeconds = number(first, "interval");
    queued = number(first, "queue");
    running = number(first, "running");
  }

  void add(Table.Row row, NodeState state) {
    nodes++;
    if (state.isBad()) {
      bad++;
    } else if (!state.isOff()) {
      idle += state.is("IDLE") ? 1 : 0;
      cpus += number(row, "totalcpu");
      freeCpus += number(row, "freecpu");
      gpus += number(row, "totalgpu");
      freeGpus += number(row, "freegpu");
      memory += number(row, "totalram");
      freeMemory += number(row, "freeram");
    }
  }

  static double number(Table.Row row, String column) {
    String text = row.get(column);
    Long whole = Longs.tryParse(text); // the usual case, and far quicker
    if (whole != null) {
      return whole;
    }
    Double number = Doubles.tryParse(text);
    if (number == null || !Double.isFinite(number)) {
      throw new IllegalArgumentException(
          column.toUpperCase(Locale.ROOT)
              + " is '"
              + text
              + "', not a number; fix or delete the row");
    }
    return number;
  }
}
