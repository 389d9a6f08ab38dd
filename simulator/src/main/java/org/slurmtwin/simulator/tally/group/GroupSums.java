package org.slurmtwin.simulator.tally.group;

import java.util.OptionalDouble;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.simulator.result.Group;
import org.slurmtwin.simulator.tally.RunWork;
import org.slurmtwin.simulator.tally.WaitCounter;
import org.slurmtwin.simulator.tally.WaitHistogram;

/** What is added up for some jobs. */
final class GroupSums {
  /** The wait of a job that was refused, or that only ran on from before time 0. */
  static final long NOT_COUNTED = -2;

  /** Without a bound, a job of a second that waits a minute would outweigh all others. */
  private static final long SHORTEST_RUN = 10;

  final WaitHistogram waits = new WaitHistogram();
  long jobs;
  long completed;
  long rejected;
  long neverStarted;
  double cpuSeconds;
  double gpuSeconds;

  double billed;
  double owed;
  private long ended;
  private long turnaround;
  private double slowdown;

  void addWork(RunWork work, double billedWork) {
    cpuSeconds += work.cpuSeconds;
    gpuSeconds += work.gpuSeconds;
    billed += billedWork;
  }

  /** Takes a job's last row, with its wait and the seconds of all its runs and of its last. */
  void addJob(JobRun run, long wait, long allRuns, long lastRun) {
    jobs++;
    completed += run.state() == JobState.COMPLETED ? 1 : 0;
    rejected += run.state() == JobState.REJECTED ? 1 : 0;
    if (wait == WaitCounter.NEVER_STARTED) {
      neverStarted++;
    } else if (wait != NOT_COUNTED) {
      waits.add(wait);
      if (run.end() != JobRun.NEVER) {
        addEnded(wait + allRuns, lastRun);
      }
    }
  }

  private void addEnded(long turnaroundSeconds, long lastRunSeconds) {
    ended++;
    turnaround += turnaroundSeconds;
    long bounded = Math.max(SHORTEST_RUN, lastRunSeconds);
    slowdown += turnaroundSeconds <= bounded ? 1 : (double) turnaroundSeconds / bounded;
  }

  void addAll(GroupSums other) {
    waits.addAll(other.waits);
    jobs += other.jobs;
    completed += other.completed;
    rejected += other.rejected;
    neverStarted += other.neverStarted;
    cpuSeconds += other.cpuSeconds;
    gpuSeconds += other.gpuSeconds;
    billed += other.billed;
    owed += other.owed;
    ended += other.ended;
    turnaround += other.turnaround;
    slowdown += other.slowdown;
  }

  Group toGroup(String name, double allBilled, boolean isOwed) {
    return new Group(
        name,
        jobs,
        completed,
        rejected,
        neverStarted,
        waits.count(),
        waits.mean(),
        waits.percentile(50),
        waits.percentile(95),
        waits.largest(),
        ended,
        ended == 0 ? 0 : (double) turnaround / ended,
        ended == 0 ? 0 : slowdown / ended,
        cpuSeconds / 3600,
        gpuSeconds / 3600,
        allBilled == 0 ? 0 : billed / allBilled,
        isOwed ? OptionalDouble.of(owed) : OptionalDouble.empty());
  }
}
