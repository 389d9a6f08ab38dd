package org.slurmtwin.simulator.controller.shortcut;

import org.slurmtwin.simulator.controller.backfill.BackfillLimits;
import org.slurmtwin.simulator.controller.policy.SchedulingRules;
import org.slurmtwin.simulator.controller.reason.JobReason;
import org.slurmtwin.simulator.controller.state.JobQueue;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.topology.placement.cluster.NodeLoad;

/**
 * Looks ahead in the queue for the next entry whose planning could be seen after the cycle: one
 * that might start, get a new reason, or have a side effect. The plan is thrown away, so once no
 * such entry is left the cycle can stop.
 *
 * <p>Within a cycle, reservations are only added. So until a job starts, an entry that has been
 * ruled out stays ruled out.
 */
public final class StartCandidates implements JobQueue.Listener {
  private final JobQueue queue;
  private final NodeLoad load;
  private final SchedulingRules rules;
  private final BackfillLimits limits;
  private final FreeCapacityProfile capacity;

  /** No entry from the cycle's position up to this one matters. */
  private int next;

  /** How many entries of the queue may start on busy CPUs. */
  private int sharing;

  public StartCandidates(
      JobQueue queue,
      NodeLoad load,
      SchedulingRules rules,
      BackfillLimits limits,
      FreeCapacityProfile capacity) {
    this.queue = queue;
    this.load = load;
    this.rules = rules;
    this.limits = limits;
    this.capacity = capacity;
  }

  /** A new plan has begun, or the running jobs have changed. */
  void forget() {
    next = 0;
  }

  /** Whether an entry from that position on may matter. */
  boolean anyFrom(int position) {
    next = Math.max(next, position);
    while (next < queue.size() && !matters(queue.get(next))) {
      next++;
    }
    return next < queue.size();
  }

  /** A quick test for a full cluster on which no rule has anything to say. */
  boolean noneMatters() {
    return load.freeCpus() == 0 && sharing == 0 && rules.isIdle();
  }

  /** Whether planning the entry has an effect of its own, or it may start on busy nodes. */
  boolean needsWholePlan(JobQueueEntry entry) {
    return mayShare(entry) || !rules.onlyRestricts(entry);
  }

  private static boolean mayShare(JobQueueEntry entry) {
    return entry.request.sharesCpus() || entry.unshared != null;
  }

  private boolean matters(JobQueueEntry entry) {
    return !limits.excludes(entry) && mattersIfReached(entry);
  }

  /** Whether the entry matters, unless one of the cycle's limits keeps it out. */
  boolean mattersIfReached(JobQueueEntry entry) {
    JobReason hold = rules.holds(entry);
    return hold != null ? holdMatters(entry, hold) : needsWholePlan(entry) || mayStart(entry);
  }

  /** Whether a visit to an entry that is held for that reason could have an effect. */
  boolean holdMatters(JobQueueEntry entry, JobReason hold) {
    return !hold.equals(entry.job.reason)
        || entry.job.entries.length > 1
        || !rules.onlyRestricts(entry);
  }

  /** For an entry that does not need the whole plan. */
  boolean mayStart(JobQueueEntry entry) {
    return entry.request.minCpus() <= load.freeCpus() && capacity.mayHold(entry);
  }

  @Override
  public void inserted(int position, JobQueueEntry entry) {
    sharing += mayShare(entry) ? 1 : 0;
    next = Math.min(next, position);
  }

  @Override
  public void removed(int position, JobQueueEntry entry) {
    sharing -= mayShare(entry) ? 1 : 0;
    next = Math.min(next, position);
  }

  @Override
  public void reordered() {
    next = 0;
  }
}
