package org.slurmtwin.simulator.workload.read;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.CommandLineException;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.commands.sacct.Sacct;
import org.slurmtwin.commands.text.Faults;
import org.slurmtwin.commands.text.Fields;
import org.slurmtwin.commands.text.Lines;
import org.slurmtwin.io.CsvWriter;
import org.slurmtwin.io.Durations;
import org.slurmtwin.io.Numbers;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.Origin;
import org.slurmtwin.simulator.workload.read.JobListHeader.Column;
import org.slurmtwin.simulator.workload.store.JobCursor;
import org.slurmtwin.simulator.workload.store.PackedJobs;
import org.slurmtwin.simulator.workload.store.RequestInterner;

/** Reads a job list: CSV with a row for each call of sbatch. */
final class JobListReader {
  private final Lines lines;
  private final boolean skipBadRows;
  private final Faults faults;
  private final WorkloadNotes notes = new WorkloadNotes();
  private final JobListHeader header;
  private final Fields row = new Fields();
  private final PackedJobs jobs = new PackedJobs();
  private final Map<String, JobRequest> parsed = new HashMap<>();
  private final Map<String, Integer> firstReferences = new LinkedHashMap<>();
  private final TotalsRow totals = new TotalsRow();
  private int lineNumber;
  private long rows;
  private long fractions;
  private boolean faulty;

  JobListReader(Lines lines, int headerLine, boolean skipBadRows) {
    this.lines = lines;
    this.skipBadRows = skipBadRows;
    this.faults = new Faults(skipBadRows);
    while (lines.next() && lines.number() < headerLine) {
      preamble(lines.text());
    }
    this.header = new JobListHeader(lines.origin(), notes);
  }

  private void preamble(String line) {
    try {
      if (line.startsWith("# start:")) {
        notes.start =
            Instant.parse(line.substring(line.indexOf(':') + 1).replaceAll("[,;\\s]", ""));
      } else if (line.startsWith("# processors:")) {
        notes.processors = Integer.parseInt(line.replaceAll("\\D", ""));
      } else if (Sacct.looksLikeRow(line)) {
        notes.skip("row above the header", 1);
      }
    } catch (DateTimeParseException | NumberFormatException e) {
      throw new InputException(
          Diagnostic.fatal(
              "bad-value",
              lines.origin(),
              "this value cannot be read",
              "write it as # start: 2026-01-05T00:00:00Z or # processors: 128"));
    }
  }

  Trace read() {
    while (lines.next()) {
      lineNumber = lines.number();
      if (lines.from() < lines.to() && lines.bytes()[lines.from()] != '#') {
        row.splitQuoted(lines, header.separator());
        if (!row.isBlankFrom(0) && !header.isRepeatedBy(row)) {
          readRow();
        }
      } else if (Sacct.looksLikeRow(lines.text())) {
        notes.skip("row that begins with #, which makes it a comment unless its name is quoted", 1);
      }
    }
    long size = jobs.finish();
    notes.settle(faults, skipBadRows, size);
    notes.assume("fractions of a second are dropped", fractions);
    notes.referencedNames.addAll(firstReferences.keySet());
    checkReferences();
    return new Trace(notes, pass -> jobs.open(), OptionalLong.of(size));
  }

  private void readRow() {
    rows++;
    faulty = false;
    if (!row.isBlankFrom(header.size())) {
      fault(
          origin(),
          "this row has " + row.size() + " fields, but the header has " + header.size(),
          "put \" around a field that holds a " + header.separator());
      return;
    }
    long fractionsBefore = fractions;
    long submit = seconds(Column.SUBMIT);
    long runtime = seconds(Column.RUNTIME);
    if (runtime < 0) {
      fault(origin(Column.RUNTIME), "the run time is negative", "write 0 or more seconds");
    }
    JobRequest request = request();
    int exit = exitCode();
    Job.History history = history(submit, runtime);
    fractions = Math.min(fractions, fractionsBefore + 1);
    checkIsOneJob(runtime);
    if (!faulty && request != null) {
      String name = CsvWriter.unguarded(text(Column.NAME));
      String user = CsvWriter.unguarded(text(Column.USER));
      jobs.add(
          new Job(
              name.isEmpty() ? Long.toString(rows) : name,
              submit,
              runtime,
              user.isEmpty() ? Job.DEFAULT_USER : user,
              request,
              exit,
              history));
      notes.trueStarts |= history != null && history.started();
      for (String other : WorkloadNotes.namesIn(request)) {
        firstReferences.putIfAbsent(other, lineNumber);
      }
    }
  }

  private void checkIsOneJob(long runtime) {
    if (faulty) {
      return;
    }
    boolean described = !isEmpty(Column.OPTIONS) || !isEmpty(Column.USER);
    if (totals.matches(described ? "" : text(Column.NAME), runtime, described)) {
      fault(
          origin(),
          "this row looks like a spreadsheet's totals",
          "delete it; if it is a job, give it a user or options");
    } else if (lines.number() != lineNumber
        && (text(Column.NAME).contains("\n") || text(Column.USER).contains("\n"))) {
      fault(
          origin(),
          "a quote on this line joins it to line " + lines.number(),
          "close the quote, or delete it");
    }
  }

  private boolean isEmpty(Column column) {
    int index = header.index(column);
    return index < 0 || index >= row.size() || row.from(index) == row.to(index);
  }

  private long seconds(Column column) {
    long plain = row.digits(header.index(column));
    if (plain >= 0) {
      return plain;
    }
    String text = text(column);
    if (header.separator() == ';' && text.matches("[1-9]\\d{0,2}\\.\\d{3}")) {
      fault(
          origin(column),
          "the dot in " + text + " may part thousands or decimals",
          "write whole seconds without it");
      return 0;
    }
    try {
      BigDecimal exact = Durations.seconds(text);
      fractions += exact.stripTrailingZeros().scale() > 0 ? 1 : 0;
      return exact.longValue();
    } catch (IllegalArgumentException e) {
      fault(
          origin(column),
          column.title() + (text.isEmpty() ? " is empty" : " is not a time: " + text),
          "write seconds since time 0 or a duration, such as 90, 15m, 2h or 01:30:00");
      return 0;
    }
  }

  private @Nullable JobRequest request() {
    String text = text(Column.OPTIONS);
    JobRequest request = parsed.get(text);
    if (request == null) {
      try {
        request = Sbatch.parse(text);
        RequestInterner.remember(parsed, text, request);
      } catch (CommandLineException e) {
        Origin field = origin(Column.OPTIONS);
        fault(
            field.column() == 0 ? field : field.at(field.column() + e.offset(), e.length()),
            String.valueOf(e.getMessage()),
            e.fix());
      }
    }
    return request;
  }

  private int exitCode() {
    String text = text(Column.EXIT);
    long code = text.isEmpty() ? 0 : row.digits(header.index(Column.EXIT));
    if (code < 0 && text.matches("\\d{1,3}(\\.0*)?")) {
      code = Long.parseLong(text.replaceFirst("\\..*", ""));
    }
    if (code < 0 || code > 255) {
      fault(origin(Column.EXIT), "'" + text + "' is not an exit code", "write 0 to 255");
    }
    return (int) code;
  }

  private Job.@Nullable History history(long submit, long runtime) {
    long start = moment(Column.TRUE_START, Job.History.NEVER);
    long end =
        moment(
            Column.TRUE_END,
            header.index(Column.TRUE_END) >= 0 || start == Job.History.NEVER
                ? Job.History.NEVER
                : start + runtime);
    String state = text(Column.TRUE_STATE);
    Job.Usage usage = usage(start != Job.History.NEVER);
    if (start == Job.History.NEVER && end == Job.History.NEVER && state.isEmpty()) {
      return null;
    }
    if (start < submit && !faulty) {
      fault(
          origin(Column.TRUE_START),
          "the job starts before it is submitted",
          "count true_start from time 0, like submit");
    }
    long eligible =
        moment(
            Column.TRUE_ELIGIBLE,
            header.index(Column.TRUE_ELIGIBLE) >= 0 && start == Job.History.NEVER
                ? Job.History.NEVER
                : submit);
    return new Job.History(eligible, start, end, state, text(Column.TRUE_NODELIST), usage);
  }

  private Job.Usage usage(boolean started) {
    if (isEmpty(Column.TRUE_CPU_TIME) && isEmpty(Column.TRUE_MEMORY_MB)) {
      return Job.Usage.UNKNOWN;
    }
    long cpuSeconds = moment(Column.TRUE_CPU_TIME, 0);
    // Tools that write a column with gaps give its whole numbers a fraction.
    String memory = text(Column.TRUE_MEMORY_MB);
    double megabytes = memory.isEmpty() ? 0 : Numbers.parse(memory).orElse(-1);
    if (megabytes < 0 || megabytes % 1 != 0) {
      fault(
          origin(Column.TRUE_MEMORY_MB),
          "'" + memory + "' is not a size",
          "write whole megabytes, such as 4000");
    } else if (cpuSeconds < 0) {
      fault(origin(Column.TRUE_CPU_TIME), "the CPU time is negative", "write 0 or more seconds");
    } else if (started) {
      return new Job.Usage(cpuSeconds, (long) megabytes);
    } else if (cpuSeconds > 0 || megabytes > 0) {
      fault(
          origin(),
          "this job used CPU time or memory, but has no true_start",
          "give the time at which it started");
    }
    return Job.Usage.UNKNOWN;
  }

  private long moment(Column column, long fallback) {
    return text(column).isEmpty() ? fallback : seconds(column);
  }

  private void checkReferences() {
    if (firstReferences.isEmpty()) {
      return;
    }
    JobCursor all = jobs.open();
    for (Job job = all.next(); job != null; job = all.next()) {
      firstReferences.remove(job.name());
    }
    var unknown = new Faults(false);
    firstReferences.forEach(
        (name, line) ->
            unknown.add(
                Diagnostic.fatal(
                    "unknown-job",
                    Origin.ofLine(lines.file(), line, ""),
                    "no job is named " + name,
                    "between { and }, write a value of the name column")));
    unknown.throwIfAny();
  }

  private String text(Column column) {
    return row.text(header.index(column));
  }

  private Origin origin() {
    return lines.number() == lineNumber
        ? lines.origin()
        : Origin.ofLine(lines.file(), lineNumber, "");
  }

  private Origin origin(Column column) {
    return row.origin(origin(), header.index(column));
  }

  private void fault(Origin origin, String message, String fix) {
    // Skipped rows are counted by their faults, so each then gives only one.
    if (!faulty || !skipBadRows) {
      faults.add(Diagnostic.fatal("bad-row", origin, message, fix));
    }
    faulty = true;
  }
}
