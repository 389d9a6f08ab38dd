package org.slurmtwin.simulator.workload;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.simulator.workload.read.WorkloadNotes;
import org.slurmtwin.simulator.workload.store.RequestInterner;

/** Makes a workload whose jobs are worked out from another's each time that it is opened. */
final class DerivedWorkload {
  /** Changes one job, keeping the order of submission. Returns null to leave it out. */
  interface Step {
    @Nullable Job apply(Job job, WorkloadNotes notes);
  }

  private DerivedWorkload() {}

  /**
   * Copies a workload's notes. The names that jobs refer to are left for the first pass to find.
   */
  static WorkloadNotes notesOf(Workload source) {
    var notes = new WorkloadNotes();
    notes.skipped.putAll(source.skipped());
    notes.assumptions.addAll(source.assumptions());
    notes.start = source.start().orElse(null);
    notes.processors = source.processors().orElse(0);
    notes.trueStarts = source.hasTrueStarts();
    return notes;
  }

  /** Takes each job through a step, which is made anew for each pass and so may have state. */
  static Workload of(Workload source, WorkloadNotes notes, Supplier<Step> steps) {
    return of(notes, source.referencedNames(), pass -> through(source.open(), steps.get(), pass));
  }

  /**
   * Goes through the jobs once, to count them.
   *
   * @param referenced at least the names that the new jobs refer to
   * @param passes opens a pass, which counts what it leaves out in the notes that it is given
   */
  static Workload of(
      WorkloadNotes notes, Set<String> referenced, Function<WorkloadNotes, JobStream> passes) {
    long size = 0;
    var first = new DependencyRepair(referenced);
    try (JobStream jobs = through(passes.apply(notes), first, notes)) {
      for (Job job = jobs.next(); job != null; job = jobs.next()) {
        size++;
        if (!referenced.isEmpty()) {
          notes.referencedNames.addAll(WorkloadNotes.namesIn(job.request()));
        }
      }
    }
    notes.assume(
        "it depends on a job that is not in the workload: it waits only until it really became eligible, if that is known",
        first.orphans);
    return new SourcedWorkload(
        () ->
            through(
                passes.apply(new WorkloadNotes()),
                new DependencyRepair(referenced),
                new WorkloadNotes()),
        size,
        notes);
  }

  static JobStream through(JobStream jobs, Step step, WorkloadNotes notes) {
    return new JobStream() {
      @Override
      public @Nullable Job next() {
        for (Job job = jobs.next(); job != null; job = jobs.next()) {
          Job changed = step.apply(job, notes);
          if (changed != null) {
            return changed;
          }
        }
        return null;
      }

      @Override
      public void close() {
        jobs.close();
      }
    };
  }

  /**
   * Drops dependencies on jobs that are not in the workload. A recorded job that has no dependency
   * left gets a {@code --begin} at the time when it really became eligible.
   */
  private static final class DependencyRepair implements Step {
    private final Set<String> referenced;
    private final Set<String> seen = new HashSet<>();
    private final RequestInterner interner = new RequestInterner();
    private long orphans;

    DependencyRepair(Set<String> referenced) {
      this.referenced = referenced;
    }

    @Override
    public Job apply(Job job, WorkloadNotes notes) {
      JobRequest request = job.request();
      List<String> awaited = referenced.isEmpty() ? List.of() : WorkloadNotes.namesIn(request);
      boolean depends = !awaited.isEmpty();
      if (depends && !seen.containsAll(awaited)) {
        request = request.withoutOption("dependency");
        depends = false;
        orphans++;
      }
      Job.History history = job.history();
      if (!depends
          && history != null
          && history.eligible() > job.submit()
          && history.eligible() != Job.History.NEVER) {
        long delay = history.eligible() - Math.max(0, job.submit());
        request =
            delay > 0
                ? request.withOption("begin", "now+" + delay)
                : request.withoutOption("begin");
      }
      // A requeued run and an array's waiting tasks share their name with other rows, so a
      // dependency on that name is not met by their end.
      if (referenced.contains(job.name())
          && (history == null
              || !(history.state().equals("REQUEUED") || request.options().has("array")))) {
        seen.add(job.name());
      }
      return request.equals(job.request()) ? job : job.withRequest(interner.share(request));
    }
  }
}
