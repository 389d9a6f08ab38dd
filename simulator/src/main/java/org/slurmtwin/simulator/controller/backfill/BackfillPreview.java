package org.slurmtwin.simulator.controller.backfill;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.slurmtwin.simulator.controller.config.BackfillParameters;
import org.slurmtwin.simulator.controller.policy.SchedulingRules;
import org.slurmtwin.simulator.controller.state.JobQueue;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.JobRecord;

/**
 * What a cycle that ran now would do with one entry. It plans the entries before it as {@link
 * BackfillCycle} does, but starts nothing. Its planner and limits must be its own.
 */
public final class BackfillPreview {
  /** What becomes of the entry. */
  public enum Outcome {
    /** There is no backfill. */
    OFF,
    /** A limit or a licence holds it, so it is skipped. */
    HELD,
    /** The cycle ends before it, at bf_max_job_test. */
    BEYOND_DEPTH,
    /** The cycle ends before it, at bf_node_space_size. */
    PLAN_FULL,
    /** bf_max_job_user or one of its kin has been reached. */
    CAPPED,
    /** It may start at once, but not reserve nodes. */
    MAY_NOT_RESERVE,
    /** Too few of its nodes are in service to plan it at all. */
    TOO_FEW_NODES,
    /** It has no start within bf_window. */
    BEYOND_WINDOW,
    PLANNED
  }

  /** When and on which nodes backfill would have a job start. */
  @SuppressWarnings("ArrayRecordComponent")
  public record PlannedStart(long second, int[] nodes) {}

  private final BackfillParameters parameters;
  private final JobQueue queue;
  private final SchedulingRules rules;
  private final BackfillLimits limits;
  private final BackfillPlanner planner;
  private final WillRunTest willRun;
  private final SparseNodeSet found = new SparseNodeSet();
  private long foundStart;

  public BackfillPreview(
      BackfillParameters parameters,
      JobQueue queue,
      SchedulingRules rules,
      BackfillLimits limits,
      BackfillPlanner planner,
      WillRunTest willRun) {
    this.parameters = parameters;
    this.queue = queue;
    this.rules = rules;
    this.limits = limits;
    this.planner = planner;
    this.willRun = willRun;
  }

  /** The entry must be in the queue. */
  public Outcome of(JobQueueEntry wanted) {
    if (!parameters.enabled()) {
      return Outcome.OFF;
    } else if (rules.holds(wanted) != null) {
      return Outcome.HELD;
    }
    planUpTo(queue.positionOf(wanted), entry -> {});
    return plan(wanted);
  }

  /** The first start that the cycle plans for each job, by the job's id. */
  public Map<Long, PlannedStart> starts() {
    Map<Long, PlannedStart> starts = new HashMap<>();
    planUpTo(
        parameters.enabled() ? queue.size() : 0,
        entry -> starts.putIfAbsent(entry.job.id, new PlannedStart(foundStart, found.nodes())));
    return starts;
  }

  private void planUpTo(int end, Consumer<JobQueueEntry> planned) {
    limits.reset();
    planner.begin();
    for (int position = 0; position < end && !limits.endCycle(); position++) {
      JobQueueEntry entry = queue.get(position);
      JobRecord job = entry.job;
      long tasks =
          job.array == null
              ? 1
              : Math.min(
                  parameters.maxArrayReservations(), Math.min(job.count(), job.array.room()));
      for (long task = 0; task < tasks && plan(entry) == Outcome.PLANNED; ) {
        planned.accept(entry);
        task++;
      }
    }
  }

  private Outcome plan(JobQueueEntry entry) {
    if (limits.endCycle()) {
      return limits.isPlanFull() ? Outcome.PLAN_FULL : Outcome.BEYOND_DEPTH;
    } else if (limits.excludes(entry)) {
      return Outcome.CAPPED;
    } else if (rules.holds(entry) != null) {
      return Outcome.HELD;
    } else if (!planner.count(entry, 1)) {
      return Outcome.TOO_FEW_NODES;
    } else if (!limits.mayReserve(entry) || !rules.mayReserveNodes(entry)) {
      return Outcome.MAY_NOT_RESERVE;
    }
    foundStart = planner.findStart(entry, willRun, found);
    boolean reserved = planner.reserve(entry, foundStart, found);
    return reserved
        ? Outcome.PLANNED
        : limits.isPlanFull() ? Outcome.PLAN_FULL : Outcome.BEYOND_WINDOW;
  }
}
