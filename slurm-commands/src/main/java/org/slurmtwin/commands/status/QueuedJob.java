package org.slurmtwin.commands.status;

/**
 * The little that a poll needs of a job.
 *
 * @param id such as {@code 12}, {@code 8_2} or {@code 19_[2-20]}
 * @param tasks 1, or the number of an array's waiting tasks
 * @param partitions separated by commas
 */
public record QueuedJob(
    String id,
    int tasks,
    String user,
    String partitions,
    String state,
    String reason,
    long submit) {
  public boolean isPending() {
    return state.equals("PENDING");
  }

  /** Whether it is pending, and not because of a hold, a dependency or a date of its own. */
  public boolean waitsForTheCluster() {
    return isPending()
        && !reason.startsWith("JobHeld")
        && !reason.startsWith("Dependency")
        && !reason.equals("BeginTime");
  }

  public boolean isRunning() {
    return state.equals("RUNNING");
  }
}
