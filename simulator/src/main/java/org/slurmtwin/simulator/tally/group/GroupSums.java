package org.slurmtwin.simulator.tally.group;

import java.util.OptionalDouble;
import org.slurmtwin.simulator.result.Group;
import org.slurmtwin.simulator.tally.WaitHistogram;

/** What is added up for some jobs. */
final class GroupSums {
  /** Without a bound, a job of a second that waits a minute would outweigh all others. */
  private static final long SHORTEST_RUN = 10;

  final WaitHistogram waits = new WaitHistogram();
  long jobs;
  long completed;
  long rejected;
  long neverStarted;
  double cpuSeconds;
  double gpuSeconds;
  double memorySeconds;
  double nodeSeconds;
  double billed;
  double owed;
  private long ended;
  private long turnaround;
  private double slowdown;

  void addEnded(long turnaroundSeconds, long lastRunSeconds) {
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
