package org.slurmtwin.simulator.workload;

import static com.google.common.base.Preconditions.checkArgument;

import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.workload.read.WorkloadNotes;
import org.slurmtwin.simulator.workload.store.RequestInterner;

/**
 * Makes one workload of another. None holds the jobs in memory. A job whose dependency is left out
 * loses it, and waits until it really became eligible if that is known.
 */
public final class Workloads {
  /** The greatest factor by which {@link #scale} multiplies a load. */
  public static final int LARGEST_FACTOR = 1000;

  private Workloads() {}

  public static Workload filter(Workload source, Predicate<Job> keep) {
    return rewrite(source, "filtered out", job -> Optional.of(job).filter(keep));
  }

  /**
   * Changes each job in any way but for its name, its time of submission and the jobs that it
   * depends on. The function must give the same answer each time; an empty one leaves the job out.
   *
   * @param dropCause under which {@link Workload#skipped} counts the jobs that are left out
   */
  public static Workload rewrite(
      Workload source, String dropCause, Function<Job, Optional<Job>> change) {
    return DerivedWorkload.of(
        source,
        DerivedWorkload.notesOf(source),
        () -> {
          var interner = new RequestInterner();
          return (job, notes) -> {
            Job changed = change.apply(job).orElse(null);
            if (changed == null) {
              notes.skip(dropCause, 1);
              return null;
            }
            checkArgument(
                changed.submit() == job.submit() && changed.name().equals(job.name()),
                "job %s cannot be moved or renamed",
                job.name());
            return interner.share(changed);
          };
        });
  }

  /**
   * Keeps the jobs submitted in a window, and makes its opening time 0. Earlier jobs whose history
   * shows them waiting or running then are kept too, with negative times.
   *
   * @param from seconds since the source's time 0
   * @param to the first second that is left out, or {@link Long#MAX_VALUE}
   */
  public static Workload window(Workload source, long from, long to) {
    checkArgument(from < to, "the window ends before it opens; put its end later");
    WorkloadNotes windowed = DerivedWorkload.notesOf(source);
    windowed.start = source.start().map(start -> start.plusSeconds(from)).orElse(null);
    if (from != 0) {
      windowed.assumptions.removeIf(note -> note.startsWith(WorkloadNotes.TIME_ZERO));
    }
    DerivedWorkload.Step step =
        (job, notes) -> {
          if (job.submit() < to && (job.submit() >= from || isAlive(job, from))) {
            return job.shifted(-from);
          }
          notes.skip("outside the window", 1);
          return null;
        };
    return DerivedWorkload.of(source, windowed, () -> step);
  }

  /** Gives time 0 a date. */
  public static Workload dated(Workload source, Instant timeZero) {
    WorkloadNotes notes = DerivedWorkload.notesOf(source);
    notes.start = timeZero;
    return DerivedWorkload.of(source, notes, () -> (job, unused) -> job);
  }

  private static boolean isAlive(Job job, long time) {
    Job.History history = job.history();
    if (history == null) {
      return false;
    }
    return history.end() == Job.History.NEVER
        ? history.started() || history.state().equals("PENDING")
        : history.end() > time;
  }

  /**
   * Multiplies the load by submitting jobs more than once, or only some of them, at their own
   * times, so the daily cycle stays. Copies are named {@code name.2} and so on. Jobs from before
   * time 0 stay as they are.
   */
  public static Workload scale(Workload source, double factor, long seed) {
    checkArgument(
        factor > 0 && factor <= LARGEST_FACTOR,
        "the load cannot be scaled by %s; give a factor above 0 and up to %s",
        factor,
        (Object) LARGEST_FACTOR);
    WorkloadNotes notes = DerivedWorkload.notesOf(source);
    notes.trueStarts &= factor == 1;
    notes.assumptions.add("the load is scaled by " + factor);
    return DerivedWorkload.of(
        notes, source.referencedNames(), pass -> new ScaledJobs(source.open(), factor, seed, pass));
  }

  /**
   * Numbers the jobs, users, accounts, reservations and licences in order of appearance. The
   * cluster's own names, such as those of partitions, QOS and nodes, stay.
   */
  public static Workload anonymize(Workload source) {
    return Anonymizer.workload(source);
  }
}
