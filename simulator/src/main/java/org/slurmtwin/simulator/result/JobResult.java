package org.slurmtwin.simulator.result;

import static com.google.common.base.Preconditions.checkArgument;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.JobState;

/**
 * What became of one job, array task or component, over all its runs.
 *
 * @param timeZero the date of the scenario's time 0
 * @param runs its rows of jobs.csv in order: one, and one more for each requeue
 */
public record JobResult(Instant timeZero, List<JobRun> runs) {
  public JobResult {
    runs = List.copyOf(runs);
    checkArgument(!runs.isEmpty(), "a job has at least one row");
  }

  /** The job's name, or {@code name_3} for an array task. */
  public String name() {
    return last().name();
  }

  /** What was submitted. */
  public Job job() {
    return last().job();
  }

  /** How it ended, or how it was when the run stopped. */
  public JobState state() {
    return last().state();
  }

  /** Why it was refused or is still pending. */
  public Optional<String> reason() {
    return Optional.of(last().reason()).filter(text -> !text.isEmpty());
  }

  public Instant submitted() {
    return timeZero.plusSeconds(runs.get(0).submit());
  }

  /** When its script first began; empty if it never did. */
  public Optional<Instant> started() {
    return runs.stream()
        .filter(JobRun::ran)
        .findFirst()
        .map(run -> timeZero.plusSeconds(run.start()));
  }

  /** Empty if it was refused or is unfinished. */
  public Optional<Instant> ended() {
    return last().end() == JobRun.NEVER || last().requeued()
        ? Optional.empty()
        : Optional.of(timeZero.plusSeconds(last().end()));
  }

  /** The time for which it was eligible and not running, boots included. */
  public Duration waited() {
    return Duration.ofSeconds(runs.stream().mapToLong(JobRun::waited).sum());
  }

  /** How often it was requeued. */
  public int restarts() {
    return (int) runs.stream().filter(JobRun::requeued).count();
  }

  /** The nodes of its last run; none if that never started. */
  public Hostlist nodes() {
    return last().share().nodes();
  }

  /** Its last run, which also has its partition, account, QOS, CPUs and GPUs. */
  public JobRun last() {
    return runs.get(runs.size() - 1);
  }

  @Override
  public String toString() {
    return (name()
            + " "
            + state()
            + " "
            + reason().map(text -> "(" + text + ")").orElse(nodes().toString()))
        .strip();
  }
}
