package org.slurmtwin.simulator.workload;

import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import org.slurmtwin.commands.sacct.Sacct;
import org.slurmtwin.commands.text.Faults;
import org.slurmtwin.commands.text.Lines;
import org.slurmtwin.model.Job;

/** Makes a workload of a sacct export: puts it in order, drops repeats and chooses time 0. */
final class SacctReader {
  static final String WINDOW_NOTE = "time 0 is ";

  private final PackedJobs jobs = new PackedJobs(SortedRows.DEFAULT_MEMORY);
  private final Set<String> referenced = new HashSet<>();
  private final Notes notes = new Notes();
  private long firstSubmit = Long.MAX_VALUE;
  private long firstEnd = Job.History.NEVER;

  private SacctReader() {}

  static Workload read(Lines lines, ReadOptions options) {
    var reader = new SacctReader();
    Notes notes = reader.notes;

    var faults = new Faults(options.skipBadRows());
    Sacct.Report report = Sacct.read(lines, options.columns(), options.zone(), faults, reader::add);
    long rows = reader.jobs.finish();
    notes.settle(faults, options, rows);
    notes.skipped.putAll(report.skipped());
    notes.assumptions.addAll(report.assumptions());
    report.assumedForSome().forEach(notes::assume);
    if (report.zoneAssumed()) {
      notes.assumptions.add(Sacct.ZONE_ASSUMED);
    }
    long zero = rows == 0 ? 0 : reader.chooseTimeZero(report.hasIds());
    return Derived.of(
        notes, reader.referenced, pass -> new DistinctRuns(reader.jobs.open(), zero, pass));
  }

  private void add(Job job) {
    jobs.add(job);
    referenced.addAll(Notes.namesIn(job.request()));
    firstSubmit = Math.min(firstSubmit, job.submit());
    if (job.history() != null) {
      firstEnd = Math.min(firstEnd, job.history().end());
      notes.trueStarts |= job.history().started();
    }
  }

  private long chooseTimeZero(boolean hasIds) {
    long zero = ExportWindow.timeZero(jobs, firstSubmit, firstEnd, hasIds);
    notes.start = Instant.ofEpochSecond(zero);
    if (zero > firstSubmit) {
      notes.assumptions.add(
          WINDOW_NOTE
              + notes.start
              + ", just before the first job ended, as the export lacks jobs that ended earlier; older jobs are already waiting or running then");
    }
    return zero;
  }
}
