package org.slurmtwin.simulator.controller.hetjob;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slurmtwin.simulator.controller.backfill.BackfillCycle;
import org.slurmtwin.simulator.controller.backfill.BackfillPlanner;
import org.slurmtwin.simulator.controller.backfill.BackfillScheduler;
import org.slurmtwin.simulator.controller.backfill.SparseNodeSet;
import org.slurmtwin.simulator.controller.backfill.WillRunTest;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.daemon.StateChanges;
import org.slurmtwin.simulator.controller.reason.PendingReason;
import org.slurmtwin.simulator.controller.state.JobQueue;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.PendingReasons;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.event.JobState;

/**
 * Runs the backfill cycles in which a heterogeneous job waits. Each component is planned in its own
 * turn, no earlier than those before it, and reserves its nodes even if it could start now. After
 * the walk, a job starts if all its components could.
 */
public final class HetJobBackfill implements BackfillScheduler.Runner {
  private record Plan(JobQueueEntry entry, long start) {}

  private final DaemonClock clock;
  private final JobQueue queue;
  private final PendingReasons reasons;
  private final StateChanges changes;
  private final BackfillCycle cycle;
  private final BackfillPlanner planner;
  private final WillRunTest willRun;
  private final HetJobStarter starter;
  private final BackfillScheduler.Runner otherwise;

  /** The earliest start of each component that this cycle has met. */
  private final Map<JobRecord, Plan> plans = new LinkedHashMap<>();

  private final SparseNodeSet found = new SparseNodeSet();

  /** {@code otherwise} runs the cycles in which none waits. */
  public HetJobBackfill(
      DaemonClock clock,
      JobQueue queue,
      PendingReasons reasons,
      StateChanges changes,
      BackfillCycle cycle,
      BackfillPlanner planner,
      WillRunTest willRun,
      HetJobStarter starter,
      BackfillScheduler.Runner otherwise) {
    this.clock = clock;
    this.queue = queue;
    this.reasons = reasons;
    this.changes = changes;
    this.cycle = cycle;
    this.planner = planner;
    this.willRun = willRun;
    this.starter = starter;
    this.otherwise = otherwise;
  }

  @Override
  public long run() {
    if (!queue.hasComponents()) {
      return otherwise.run();
    }
    cycle.beginPlan();
    while (cycle.hasNext()) {
      JobQueueEntry entry = queue.get(cycle.position());
      if (entry.job.isComponent()) {
        plan(entry);
        cycle.advancePast(entry);
      } else {
        cycle.step();
      }
    }
    plans.keySet().stream()
        .map(job -> job.components.get(0))
        .distinct()
        .forEach(this::startIfAllFit);
    plans.clear();
    // No shortcut may take this plan for its own.
    changes.clusterChanged();
    return clock.now();
  }

  private void plan(JobQueueEntry entry) {
    JobRecord job = entry.job;
    if (job.reason == PendingReason.NONE) {
      reasons.give(job, PendingReason.RESOURCES);
    }
    long notBefore = clock.now();
    for (JobRecord other : job.components) {
      Plan plan = other == job ? null : plans.get(other);
      notBefore = plan == null ? notBefore : Math.max(notBefore, plan.start);
    }
    long start =
        notBefore != EventQueue.NEVER && cycle.admit(entry)
            ? planner.findStart(entry, notBefore, willRun, found)
            : EventQueue.NEVER;
    if (start != EventQueue.NEVER) {
      planner.reserve(entry, start, found);
    }
    plans.merge(job, new Plan(entry, start), (old, next) -> next.start < old.start ? next : old);
  }

  private void startIfAllFit(JobRecord leader) {
    List<JobQueueEntry> entries = new ArrayList<>();
    for (JobRecord job : leader.components) {
      Plan plan = plans.get(job);
      if (plan != null && plan.start == clock.now() && job.queued) {
        entries.add(plan.entry);
      } else if (job.status.state == JobState.PENDING) {
        return;
      }
    }
    starter.tryStart(entries);
  }
}
