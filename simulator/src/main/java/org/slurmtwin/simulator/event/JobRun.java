package org.slurmtwin.simulator.event;

import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.TimeLimit;

/**
 * One run of a job or array task: a row of jobs.csv. Times are seconds since time 0.
 *
 * @param name the job's name, or {@code name_3} for an array task
 * @param attempt 0 for the first run, and one more after each requeue
 * @param submit when the controller accepted or requeued it
 * @param eligible when nothing of the user's own choice, such as a dependency, {@code --begin} or a
 *     hold, first kept this run back; else {@link #NEVER}
 * @param waited the seconds for which this run was eligible and not running: in the queue, behind a
 *     requeue, while its nodes booted, or suspended
 * @param account empty if neither the job nor the accounting database names one; so is {@code qos}
 * @param limit its time limit in seconds, or {@link #UNLIMITED}
 * @param start when it began to run, or got its nodes if it never ran; else {@link #NEVER}
 * @param end {@link #NEVER} if it is unfinished or was refused
 * @param reason why it is still pending, or was refused
 * @param ran whether its script was launched
 * @param requeued whether the job went back to the queue after this run
 */
public record JobRun(
    String name,
    Job job,
    int attempt,
    long submit,
    long eligible,
    long waited,
    long start,
    long end,
    JobState state,
    String partition,
    String account,
    String qos,
    long limit,
    Share share,
    String reason,
    boolean ran,
    boolean requeued) {
  public static final long NEVER = Long.MIN_VALUE;

  /** The limit of a job that has none. */
  public static final long UNLIMITED = Long.MAX_VALUE;

  /** The row of a job that sbatch refused with that message. */
  public static JobRun rejected(Job job, String reason) {
    JobRequest request = job.request();
    TimeLimit limit = request.timeLimit();
    return new JobRun(
        job.name(),
        job,
        0,
        job.submit(),
        NEVER,
        0,
        NEVER,
        NEVER,
        JobState.REJECTED,
        "",
        request.options().text("account", ""),
        request.options().text("qos", ""),
        limit == null || limit.isUnlimited() ? UNLIMITED : limit.seconds(),
        Share.Pooled.NONE,
        reason,
        false,
        false);
  }

  public boolean started() {
    return start != NEVER;
  }
}
