package org.slurmtwin.emulator.view;

import java.util.OptionalInt;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.simulator.event.JobState;

/**
 * One step of a job. Times are Unix times.
 *
 * @param id from 0, or {@link #BATCH}
 * @param end 0 while it runs
 * @param cancelledBy the uid of whoever cancelled this step by its id
 */
public record StepView(
    int id,
    String name,
    Hostlist nodes,
    int tasks,
    TresAmounts tres,
    String submitLine,
    long start,
    long end,
    JobState state,
    Exit exit,
    OptionalInt cancelledBy) {

  /** The id of the step that runs a job's script. */
  public static final int BATCH = -5;

  public static StepView running(
      int id,
      String name,
      Hostlist nodes,
      int tasks,
      TresAmounts tres,
      String submitLine,
      long start) {
    return new StepView(
        id,
        name,
        nodes,
        tasks,
        tres,
        submitLine,
        start,
        0,
        JobState.RUNNING,
        Exit.SUCCESS,
        OptionalInt.empty());
  }

  /** Slurm calls a step that a signal ended cancelled. */
  public StepView ended(long time, Exit how) {
    JobState last =
        how.signal() != 0
            ? JobState.CANCELLED
            : how.code() != 0 ? JobState.FAILED : JobState.COMPLETED;
    return ended(time, last, how, OptionalInt.empty());
  }

  public StepView ended(long time, JobState last, Exit how, OptionalInt canceller) {
    return new StepView(
        id, name, nodes, tasks, tres, submitLine, start, time, last, how, canceller);
  }

  /** What follows the dot in its full id. */
  public String label() {
    return id == BATCH ? "batch" : Integer.toString(id);
  }

  public long elapsed(long now) {
    return Math.max(0, (end == 0 ? now : end) - start);
  }
}
