package org.slurmtwin.simulator.workload;

import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.workload.read.Trace;
import org.slurmtwin.simulator.workload.read.WorkloadNotes;

/** A source of jobs with its finished notes. */
final class SourcedWorkload implements Workload {
  private static final int MOST_NAMES_KEPT = 100_000;

  private final JobSource source;
  private final long size;
  private final WorkloadNotes notes;
  private volatile @Nullable Set<String> names;

  SourcedWorkload(JobSource source, long size, WorkloadNotes notes) {
    this.source = source;
    this.size = size;
    this.notes = notes;
  }

  static Workload of(Trace trace) {
    WorkloadNotes notes = trace.notes();
    if (trace.size().isPresent()) {
      return new SourcedWorkload(
          () -> trace.passes().apply(notes)::next, trace.size().getAsLong(), notes);
    }
    // Dependencies on absent jobs are dropped, so the first pass collects the names anew.
    Set<String> referenced = new HashSet<>(notes.referencedNames);
    notes.referencedNames.clear();
    return DerivedWorkload.of(notes, referenced, pass -> trace.passes().apply(pass)::next);
  }

  @Override
  public JobStream open() {
    return source.open();
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public Optional<Instant> start() {
    return Optional.ofNullable(notes.start);
  }

  @Override
  public OptionalInt processors() {
    return notes.processors > 0 ? OptionalInt.of(notes.processors) : OptionalInt.empty();
  }

  @Override
  public SortedMap<String, Long> skipped() {
    return Collections.unmodifiableSortedMap(notes.skipped);
  }

  @Override
  public List<String> assumptions() {
    return Collections.unmodifiableList(notes.assumptions);
  }

  @Override
  public Set<String> referencedNames() {
    return Collections.unmodifiableSet(notes.referencedNames);
  }

  @Override
  public boolean hasTrueStarts() {
    return notes.trueStarts;
  }

  @Override
  public boolean hasName(String name) {
    return size <= MOST_NAMES_KEPT ? names().contains(name) : search(name);
  }

  private Set<String> names() {
    Set<String> known = names;
    if (known != null) {
      return known;
    }
    Set<String> found = new HashSet<>();
    forEach(job -> found.add(job.name()));
    names = found;
    return found;
  }

  private boolean search(String name) {
    try (JobStream jobs = open()) {
      for (Job job = jobs.next(); job != null; job = jobs.next()) {
        if (job.name().equals(name)) {
          return true;
        }
      }
      return false;
    }
  }
}
