package org.slurmtwin.simulator.controller.backfill;

import org.slurmtwin.simulator.controller.config.BackfillParameters;
import org.slurmtwin.simulator.controller.job.CompletingJobs;
import org.slurmtwin.simulator.controller.job.Eligibility;
import org.slurmtwin.simulator.controller.sched.JobStarter;
import org.slurmtwin.simulator.controller.state.JobQueue;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.JobRecord;

/**
 * One walk of the queue by backfill. Each entry in turn starts now or reserves the nodes and time
 * at which it could start, around the reservations of those before it. The plan is then thrown
 * away.
 */
public final class BackfillCycle {
  private final BackfillParameters parameters;
  private final JobQueue queue;
  private final Eligibility eligibility;
  private final CompletingJobs completing;
  private final JobStarter starter;
  private final BackfillLimits limits;
  private final BackfillPlanner planner;
  private final WillRunTest willRun;
  private int position;
  private boolean stalled;

  public BackfillCycle(
      BackfillParameters parameters,
      JobQueue queue,
      Eligibility eligibility,
      CompletingJobs completing,
      JobStarter starter,
      BackfillLimits limits,
      BackfillPlanner planner,
      WillRunTest willRun) {
    this.parameters = parameters;
    this.queue = queue;
    this.eligibility = eligibility;
    this.completing = completing;
    this.starter = starter;
    this.limits = limits;
    this.planner = planner;
    this.willRun = willRun;
  }

  /** Runs the whole cycle, once its queue is built. */
  public void run() {
    beginPlan();
    while (hasNext()) {
      step();
    }
  }

  void buildQueue() {
    eligibility.buildQueue();
    stalled = completing.stallsScheduling();
  }

  public void beginPlan() {
    position = 0;
    limits.reset();
    planner.begin();
  }

  public boolean hasNext() {
    return !stalled && position < queue.size() && !limits.endCycle();
  }

  /** Plans the next entry; of an array, as many tasks as it may. */
  public void step() {
    step(queue.get(position));
  }

  /** The same for the entry at hand, of which tasks may have started already. */
  public void step(JobQueueEntry entry) {
    JobRecord job = entry.job;
    int reserved = 0;
    while (job.queued && !limits.endCycle() && admit(entry)) {
      BackfillPlanner.Outcome outcome = planner.plan(entry, willRun);
      if (outcome == BackfillPlanner.Outcome.SKIPPED
          || (outcome == BackfillPlanner.Outcome.RESERVED && ++reserved >= mostReservations(job))) {
        break;
      }
    }
    advancePast(entry);
  }

  /** Counts the entry against the cycle's limits, unless one of them or a rule keeps it out. */
  public boolean admit(JobQueueEntry entry) {
    if (limits.excludes(entry) || starter.isHeld(entry)) {
      return false;
    }
    count(entry, 1);
    return true;
  }

  /** Counts so many tests of the entry; fewer than none take back a count that was too high. */
  public void count(JobQueueEntry entry, int tests) {
    planner.count(entry, tests);
  }

  /** Whether the entry counts for bf_max_job_test, unless a limit or a rule keeps it out. */
  public boolean countsAsTested(JobQueueEntry entry) {
    return !entry.isMagnetic() && planner.hasEnoughNodes(entry);
  }

  /** A start takes entries out of the queue, so positions may have moved. */
  public void advancePast(JobQueueEntry entry) {
    boolean inPlace = position < queue.size() && queue.get(position) == entry;
    position = inPlace ? position + 1 : queue.positionOf(entry) + (entry.job.queued ? 1 : 0);
  }

  /** The position in the queue of the next entry. */
  public int position() {
    return position;
  }

  public void skipTo(int next) {
    position = next;
  }

  public boolean isStalled() {
    return stalled;
  }

  public boolean reservedAny() {
    return limits.reservedAny();
  }

  /** Whether Slurm would now show a node as PLANNED. */
  boolean markedNodes() {
    return reservedAny() && planner.anyNodeHasRoom();
  }

  /** For how many of its tasks a job may reserve nodes. */
  public int mostReservations(JobRecord job) {
    return job.array == null
        ? 1
        : (int)
            Math.max(
                1,
                Math.min(
                    parameters.maxArrayReservations(), Math.min(job.count(), job.array.room())));
  }
}
