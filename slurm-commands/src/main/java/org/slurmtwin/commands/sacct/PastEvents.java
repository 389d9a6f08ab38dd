package org.slurmtwin.commands.sacct;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.text.Faults;
import org.slurmtwin.commands.text.Lines;
import org.slurmtwin.commands.text.Table;
import org.slurmtwin.io.Shell;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.internal.NaturalOrder;

/**
 * A cluster's past outages and reservations, as the scontrol lines that bring them about.
 *
 * @param lines in order of time
 * @param skipped rows that gave no line, by cause
 */
public record PastEvents(List<TimedLine> lines, SortedMap<String, Long> skipped) {
  private static final long NEVER = Job.History.NEVER;

  /** A command and when to give it, in seconds since time 0. */
  public record TimedLine(long seconds, String line) {}

  /**
   * Reads the tables of {@code sacctmgr show event} and {@code sacctmgr show reservation}.
   *
   * <p>An outage drains its node and kills nothing: the jobs that it killed have their shortened
   * run times in the history already.
   *
   * @param zone of local times; if it is null they are refused
   * @throws InputException with the files' faults
   */
  public static PastEvents read(List<Path> files, Instant timeZero, @Nullable ZoneId zone) {
    var reader = new Reader(timeZero.getEpochSecond(), new Timestamps(zone));
    var faults = new Faults(false);
    for (Path file : files) {
      try (Lines lines = Lines.open(file)) {
        var table = new Table(lines, List.of("timestart"));
        boolean events = table.names().contains("state");
        List<String> needed =
            List.of("TimeStart", "TimeEnd", "NodeName", events ? "State" : "Name");
        for (String column : needed) {
          if (!table.names().contains(column.toLowerCase(Locale.ROOT))) {
            throw lines.refusal(
                "this table lacks the column " + column,
                "export sacctmgr -P show event, or sacctmgr -P show reservation format=Name,Start,End,NodeName,Flags");
          }
        }
        table.forEach(faults, row -> reader.add(row, events));
      }
    }
    faults.throwIfAny();
    return reader.finish();
  }

  private record Period(long start, long end, String nodes, boolean maintenance) {}

  private static final class Reader {
    private final long zero;
    private final Timestamps times;
    private final Map<String, RangeSet<Long>> outages = new TreeMap<>(NaturalOrder.INSTANCE);
    private final Map<String, List<Period>> reservations = new TreeMap<>();
    private final SortedMap<String, Long> skipped = new TreeMap<>();
    private final List<TimedLine> lines = new ArrayList<>();

    Reader(long zero, Timestamps times) {
      this.zero = zero;
      this.times = times;
    }

    @SuppressWarnings("OrphanedFormatString") // the %s is strftime's
    void add(Table.Row row, boolean event) {
      String nodes = row.get("nodename");
      if (nodes.endsWith("+") || row.get("name").endsWith("+")) {
        throw new IllegalArgumentException(
            "a name was cut short to fit its column; export the table with -P");
      }
      long opening = times.parse(row.get("timestart"));
      long closing = times.parse(row.get("timeend"));
      if (times.isZoneAssumed()) {
        throw new IllegalArgumentException(
            "these times are local, and their zone is not known; name it with --time-zone, or export with SLURM_TIME_FORMAT=%s");
      }
      if (closing < opening) { // the clocks were put back in between
        closing = Collections.max(times.occurrences(closing));
      }
      long start = Math.max(0, sinceZero(opening));
      long end = sinceZero(closing);
      if (nodes.isEmpty()) {
        skip(event ? "event of the whole cluster" : "reservation without nodes");
      } else if (end <= start) {
        skip("over before time 0, or of no length");
      } else if (!event) {
        reservations
            .computeIfAbsent(row.get("name"), name -> new ArrayList<>())
            .add(new Period(start, end, nodes, row.get("flags").contains("MAINT")));
      } else if (row.get("state")
          .toUpperCase(Locale.ROOT)
          .matches("(DOWN|DRAIN|DRNG|FAIL|INVAL|BOOT|REBOOT).*|.*\\*")) {
        outages
            .computeIfAbsent(nodes, name -> TreeRangeSet.create())
            .add(Range.closedOpen(start, end));
      } else {
        skip("node state that is no outage");
      }
    }

    private long sinceZero(long time) {
      return time == NEVER ? NEVER : time - zero;
    }

    private void skip(String cause) {
      skipped.merge(cause, 1L, Long::sum);
    }

    PastEvents finish() {
      outages.forEach(
          (node, ranges) -> {
            for (Range<Long> range : ranges.asRanges()) {
              String update = "update NodeName=" + Shell.quote(node);
              line(range.lowerEndpoint(), update + " State=DRAIN Reason=outage");
              line(range.upperEndpoint(), update + " State=RESUME");
            }
          });
      reservations.forEach((name, periods) -> reserve(Shell.quote(name), periods));
      lines.sort(Comparator.comparingLong(TimedLine::seconds));
      return new PastEvents(List.copyOf(lines), skipped);
    }

    /**
     * When a reservation was made is not recorded, so it is made as early as can be, for nodes to
     * empty ahead of it. Periods that touch are one reservation whose nodes changed.
     */
    private void reserve(String name, List<Period> periods) {
      periods.sort(Comparator.comparingLong(Period::start));
      long now = 0;
      for (int first = 0, last = 0; first < periods.size(); first = ++last) {
        long end = periods.get(first).end();
        while (last + 1 < periods.size() && periods.get(last + 1).start() <= end) {
          end = Math.max(end, periods.get(++last).end());
        }
        Period opening = periods.get(first);
        if (first > 0) {
          line(now, "delete ReservationName=" + name);
        }
        line(
            now,
            "create reservation ReservationName="
                + name
                + " StartTime=now+"
                + (opening.start() - now)
                + (end == NEVER ? " Duration=UNLIMITED" : " EndTime=now+" + (end - now))
                + " Nodes="
                + Shell.quote(opening.nodes())
                + (opening.maintenance()
                    ? " Users=root Flags=maint,"
                    : " Accounts=root Flags=overlap,")
                + "ignore_jobs");
        for (Period change : periods.subList(first + 1, last + 1)) {
          line(
              change.start(),
              "update ReservationName=" + name + " Nodes=" + Shell.quote(change.nodes()));
        }
        now = end;
      }
    }

    private void line(long seconds, String arguments) {
      if (seconds != NEVER) {
        lines.add(new TimedLine(seconds, "scontrol " + arguments));
      }
    }
  }
}
