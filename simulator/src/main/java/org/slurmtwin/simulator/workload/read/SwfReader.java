package org.slurmtwin.simulator.workload.read;

import java.time.Instant;
import java.util.OptionalLong;
import org.slurmtwin.commands.text.Faults;
import org.slurmtwin.commands.text.Lines;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.Origin;
import org.slurmtwin.simulator.workload.store.SwfJobs;

/** Reads the Standard Workload Format of the Parallel Workloads Archive. */
final class SwfReader {
  static final int FIELDS = 18;

  private static final int NUMBER = 0;
  private static final int SUBMIT = 1;
  private static final int WAIT = 2;
  private static final int RUNTIME = 3;
  private static final int ALLOCATED = 4;
  private static final int REQUESTED = 7;
  private static final int LIMIT = 8;
  private static final int STATUS = 10;
  private static final int USER = 11;
  private static final int PRECEDING_JOB = 16;
  private static final int END = 256;
  private static final long LARGEST = 999_999_999_999L;

  private final Lines lines;
  private final boolean skipBadRows;
  private final Faults faults;
  private final WorkloadNotes notes = new WorkloadNotes();
  private final SwfJobs jobs = new SwfJobs();
  private final long[] fields = new long[FIELDS];
  private long noRuntime;
  private long noSize;
  private long noSubmit;
  private long tooWide;
  private long noLimit;
  private long cutToLimit;
  private long dependent;

  SwfReader(Lines lines, boolean skipBadRows) {
    this.lines = lines;
    this.skipBadRows = skipBadRows;
    this.faults = new Faults(skipBadRows);
  }

  Trace read() {
    while (lines.next()) {
      int count = parse(lines.bytes(), lines.from(), lines.to());
      if (count == FIELDS) {
        add();
      } else {
        otherLine(count);
      }
    }
    long size = jobs.finish();
    notes.settle(faults, skipBadRows, size);
    notes.skip("no run time", noRuntime);
    notes.skip("no processors", noSize);
    notes.skip("no submit time", noSubmit);
    notes.skip("wider than the machine", tooWide);
    notes.assume("no time limit is recorded: the run time is the limit", noLimit);
    notes.assume("the run time is above the limit: it is cut to the limit", cutToLimit);
    notes.assume("the preceding job is ignored: the recorded submit time is used", dependent);
    return new Trace(notes, pass -> jobs.open(), OptionalLong.of(size));
  }

  /** Fills {@link #fields}, dropping decimals, and returns how many good ones come first. */
  private int parse(byte[] line, int from, int to) {
    // Each byte is read once: most runs get only the JVM's quick compiler, which would not see to
    // it.
    int at = from;
    int c = ' ';
    for (int count = 0; count < FIELDS; count++) {
      while (c == ' ' || c == '\t') {
        c = at < to ? line[at++] : END;
      }
      boolean negative = c == '-';
      if (negative) {
        c = at < to ? line[at++] : END;
      }
      if (c != '.' && (c < '0' || c > '9')) {
        return count;
      }
      long value = 0;
      while (c >= '0' && c <= '9' && value <= LARGEST) {
        value = value * 10 + (c - '0');
        c = at < to ? line[at++] : END;
      }
      if (c == '.') {
        do {
          c = at < to ? line[at++] : END;
        } while (c >= '0' && c <= '9');
      }
      if (value > LARGEST || (c != ' ' && c != '\t' && c != END)) {
        return count;
      }
      fields[count] = negative ? -value : value;
    }
    return FIELDS;
  }

  private void add() {
    long size = fields[REQUESTED] > 0 ? fields[REQUESTED] : fields[ALLOCATED];
    long runtime = fields[RUNTIME];
    if (runtime <= 0) {
      noRuntime++;
    } else if (size <= 0) {
      noSize++;
    } else if (size > (notes.processors > 0 ? notes.processors : Integer.MAX_VALUE)) {
      tooWide++;
    } else if (fields[SUBMIT] < 0) {
      noSubmit++;
    } else {
      int limit = (int) Math.min(fields[LIMIT] > 0 ? fields[LIMIT] : runtime, Integer.MAX_VALUE);
      noLimit += fields[LIMIT] > 0 ? 0 : 1;
      cutToLimit += runtime > limit ? 1 : 0;
      dependent += fields[PRECEDING_JOB] > 0 ? 1 : 0;
      notes.trueStarts |= fields[WAIT] >= 0;
      jobs.add(
          fields[NUMBER],
          fields[SUBMIT],
          fields[WAIT],
          Math.min(runtime, limit),
          (int) size,
          limit,
          fields[STATUS],
          fields[USER]);
    }
  }

  private void otherLine(int goodFields) {
    String text = lines.text().strip();
    if (text.startsWith(";") || text.startsWith("#")) {
      int after = lines.from() + lines.text().indexOf(text.charAt(0)) + 1;
      if (parse(lines.bytes(), after, lines.to()) == FIELDS) {
        notes.skip("job in a comment", 1);
      } else if (text.startsWith(";")) {
        header(text.substring(1).strip());
      }
    } else if (!text.isEmpty()) {
      faults.add(fault(lines.origin(), goodFields));
    }
  }

  private void header(String text) {
    long processors = headerNumber(text, "MaxProcs");
    if (processors > 0 && notes.processors == 0) {
      notes.processors = (int) Math.min(processors, Integer.MAX_VALUE);
    }
    long start = headerNumber(text, "UnixStartTime");
    if (start > 0 && notes.start == null) {
      notes.start = Instant.ofEpochSecond(start);
    }
  }

  /** Returns the number that follows the key, which prose may follow in turn, or else 0. */
  private static long headerNumber(String text, String key) {
    if (!text.regionMatches(true, 0, key, 0, key.length())) {
      return 0;
    }
    long value = 0;
    String rest = text.substring(text.indexOf(':') + 1).strip().replace(",", "");
    for (int i = 0; i < Math.min(rest.length(), 11) && Character.isDigit(rest.charAt(i)); i++) {
      value = value * 10 + Character.digit(rest.charAt(i), 10);
    }
    return value;
  }

  private static Diagnostic fault(Origin line, int goodFields) {
    String text = line.lineText();
    int from = 0;
    int to = 0;
    for (int field = 0; field <= goodFields; field++) {
      from = skip(text, to, true);
      to = skip(text, from, false);
    }
    if (from == to) {
      return Diagnostic.fatal(
          "bad-row",
          line,
          "this line has " + goodFields + " fields, but an SWF job has " + FIELDS,
          "write -1 for each unknown value");
    }
    return Diagnostic.fatal(
        "bad-row",
        line.at(from + 1, to - from),
        "field " + (goodFields + 1) + " is not a number of up to 12 digits",
        "write -1 for an unknown value, or begin a comment with ;");
  }

  private static int skip(String text, int from, boolean blanks) {
    int at = from;
    while (at < text.length() && (text.charAt(at) == ' ' || text.charAt(at) == '\t') == blanks) {
      at++;
    }
    return at;
  }
}
