package org.slurmtwin.simulator.workload.read;

import java.time.Instant;
import java.time.ZoneId;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.sacct.Sacct;
import org.slurmtwin.commands.text.Faults;
import org.slurmtwin.commands.text.Lines;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.simulator.workload.store.PackedJobs;
import org.slurmtwin.simulator.workload.store.RequestInterner;

/** Reads a sacct export: puts it in order, drops repeats and chooses time 0. */
final class SacctReader {

  private final PackedJobs jobs = new PackedJobs();

  private final WorkloadNotes notes = new WorkloadNotes();

  /** Requests that were searched for dependencies. Most rows share an earlier row's. */
  private final IdentityHashMap<JobRequest, Boolean> searched = new IdentityHashMap<>();

  private long firstSubmit = Long.MAX_VALUE;
  private long firstEnd = Job.History.NEVER;

  private SacctReader() {}

  static Trace read(Lines lines, List<String> columns, @Nullable ZoneId zone, boolean skipBadRows) {
    var reader = new SacctReader();
    WorkloadNotes notes = reader.notes;

    var faults = new Faults(skipBadRows);
    Sacct.Report report = Sacct.read(lines, columns, zone, faults, reader::add);
    long rows = reader.jobs.finish();
    notes.settle(faults, skipBadRows, rows);
    notes.skipped.putAll(report.skipped());
    notes.assumptions.addAll(report.assumptions());
    report.assumedForSome().forEach(notes::assume);
    if (report.zoneAssumed()) {
      notes.assumptions.add(Sacct.ZONE_ASSUMED);
    }
    long zero = rows == 0 ? 0 : reader.chooseTimeZero(report.hasIds());
    return new Trace(
        notes, pass -> new DistinctRuns(reader.jobs.open(), zero, pass), OptionalLong.empty());
  }

  private void add(Job job) {
    jobs.add(job);
    if (!searched.containsKey(job.request())) {
      RequestInterner.remember(searched, job.request(), true);
      notes.referencedNames.addAll(WorkloadNotes.namesIn(job.request()));
    }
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
          WorkloadNotes.TIME_ZERO
              + notes.start
              + ", just before the first job ended, as the export lacks jobs that ended earlier; older jobs are already waiting or running then");
    }
    return zero;
  }
}
