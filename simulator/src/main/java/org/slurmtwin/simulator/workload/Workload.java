package org.slurmtwin.simulator.workload;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Consumer;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.workload.read.TraceFiles;

/**
 * Jobs in order of submission. A workload never changes, may be read by several threads at once,
 * and keeps its jobs in a temporary file if they are many.
 */
public interface Workload {
  /**
   * Reads a job list, an SWF trace or a sacct export, gzipped or not.
   *
   * @throws InputException with the file's faults
   */
  static Workload read(Path file) {
    return read(file, ReadOptions.DEFAULT);
  }

  /** The same, with what the file cannot say for itself. */
  static Workload read(Path file, ReadOptions options) {
    return SourcedWorkload.of(
        TraceFiles.read(file, options.columns(), options.zone(), options.skipBadRows()));
  }

  /** Takes jobs in any order; those submitted in the same second keep theirs. */
  static Workload of(List<Job> jobs) {
    return ListedJobs.workload(jobs);
  }

  /** Begins a new pass over the jobs. Equal requests are, as a rule, one object. */
  JobStream open();

  /** Counts the jobs; an array is one. */
  long size();

  /** Returns the date of time 0, if the trace gives it. */
  Optional<Instant> start();

  /** Returns the size of the machine, if the trace gives it. */
  OptionalInt processors();

  /** Counts what was left out, by cause. */
  SortedMap<String, Long> skipped();

  /** Says what was assumed or changed where the file was silent or at odds with itself. */
  List<String> assumptions();

  /** Returns the names that some job's dependencies refer to as {@code {name}}. */
  Set<String> referencedNames();

  boolean hasName(String name);

  /** Whether the jobs' histories hold start times that a replay can be compared with. */
  boolean hasTrueStarts();

  default void forEach(Consumer<Job> action) {
    try (JobStream jobs = open()) {
      for (Job job = jobs.next(); job != null; job = jobs.next()) {
        action.accept(job);
      }
    }
  }
}
