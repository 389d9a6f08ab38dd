package org.slurmtwin.simulator.tally;

import com.google.common.collect.ImmutableSet;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.JobState;

/** Adds up each job's wait over all its runs. It remembers only jobs that were requeued. */
public final class WaitCounter {
  /** The wait of a job that never ran. */
  public static final long NEVER_STARTED = -1;

  /**
   * Slurm's reasons for a job that is not eligible. After a requeue, BeginTime is a wait even so.
   */
  public static final ImmutableSet<String> NOT_ELIGIBLE =
      ImmutableSet.of(
          "BeginTime", "Dependency", "DependencyNeverSatisfied", "JobHeldAdmin", "JobHeldUser");

  private static final class Earlier {
    long waited;
    @Nullable JobRun lastRun;
  }

  private final LiveRuns<Earlier> requeued = new LiveRuns<>();
  private final ObjLongConsumer<JobRun> counted;

  /**
   * Tells {@code counted} of each job's last run and its wait, once the job is over. It is not told
   * of a refused job, nor of one that ran from before time 0 and never waited after it.
   */
  public WaitCounter(ObjLongConsumer<JobRun> counted) {
    this.counted = counted;
  }

  public void add(JobRun run) {
    Earlier job = requeued.remove(run.name(), run.job());
    if (run.requeued()) {
      job = job == null ? new Earlier() : job;
      requeued.put(run.name(), run.job(), job);
    }
    if (job != null) {
      job.waited += run.waited();
      job.lastRun = run.ran() ? run : job.lastRun;
      if (!run.requeued()) {
        counted.accept(
            job.lastRun == null ? run : job.lastRun,
            job.lastRun == null ? NEVER_STARTED : job.waited);
      }
    } else if (run.ran()) {
      if (run.start() >= 0 || run.waited() > 0) {
        counted.accept(run, run.waited());
      }
    } else if (run.state() != JobState.REJECTED) {
      counted.accept(run, NEVER_STARTED);
    }
  }
}
