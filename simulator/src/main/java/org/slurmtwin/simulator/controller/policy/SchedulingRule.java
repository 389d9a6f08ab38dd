package org.slurmtwin.simulator.controller.policy;

import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.reason.JobReason;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.topology.placement.distribute.Choice;

/**
 * One of Slurm's rules on whether and when a job may start. Both schedulers ask every rule; a rule
 * overrides only the questions that it has an answer to.
 *
 * <p>The last four methods are promises that let shortcuts leave questions out. Their defaults
 * promise nothing, so a new rule is asked every time: slow, but right.
 */
public interface SchedulingRule {
  /** Returns sbatch's message if the rule refuses a job of that many new tasks. */
  default @Nullable String refuses(JobRecord job, int newTasks) {
    return null;
  }

  /** Returns the reason if the entry may not start whatever is free. It then blocks nobody. */
  default @Nullable JobReason holds(JobQueueEntry entry) {
    return null;
  }

  /** The same, once the nodes that it would get are known. */
  default @Nullable JobReason holdsOn(JobQueueEntry entry, Choice nodes) {
    return null;
  }

  /** Returns the reason if the entry must wait, and the main scheduler must stop at it. */
  default @Nullable JobReason stopsMainPass(JobQueueEntry entry) {
    return null;
  }

  /** Whether an entry that must wait may keep nodes from the entries behind it. */
  default boolean mayReserveNodes(JobQueueEntry entry) {
    return true;
  }

  /** Backfill has found these nodes for the entry, now or later. */
  default void planned(JobQueueEntry entry, Choice nodes) {}

  /**
   * The first second in which an answer could differ although no job and no node has changed. A
   * rule whose own data changes reports that to {@code StateChanges}.
   */
  default long nextChange(long now) {
    return now;
  }

  /**
   * Whether the rule can only ever restrict the entry. That is: asking has no side effect that
   * outlasts the next question, the start of another job lifts no hold, and the start of another
   * such entry changes no answer but those of {@link #holds} and {@link #holdsOn}, and those that
   * follow {@link NodeRule#assumeRunning}.
   */
  default boolean onlyRestricts(JobQueueEntry entry) {
    return false;
  }

  /**
   * Whether nothing that it governs exists, so that only {@link #refuses} need be asked. A rule
   * that overrides this fires {@code StateChanges.onRuleChange} when the answer changes.
   */
  default boolean isIdle() {
    return false;
  }

  /** Entries with equal keys get the same answer from {@link #holds}. */
  default @Nullable Object holdKey(JobQueueEntry entry) {
    return entry;
  }
}
