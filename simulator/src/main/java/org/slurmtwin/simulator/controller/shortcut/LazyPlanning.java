package org.slurmtwin.simulator.controller.shortcut;

import org.slurmtwin.simulator.controller.backfill.BackfillCycle;
import org.slurmtwin.simulator.controller.backfill.BackfillLimits;
import org.slurmtwin.simulator.controller.backfill.BackfillPlanner;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.node.NodeSelection;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.controller.policy.SchedulingRules;
import org.slurmtwin.simulator.controller.reason.JobReason;
import org.slurmtwin.simulator.controller.sched.JobStarter;
import org.slurmtwin.simulator.controller.state.JobQueue;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.distribute.Choice;

/**
 * Plans entries only as far as a start depends on them. An entry that cannot start is put off; one
 * that might start first has those planned that could take its nodes, and then starts ahead of the
 * rest.
 */
public final class LazyPlanning {
  private final DaemonClock clock;
  private final JobQueue queue;
  private final NodeLoad load;
  private final long[] backfillable;
  private final SchedulingRules rules;
  private final NodeSelection selection;
  private final BackfillCycle cycle;
  private final BackfillLimits limits;
  private final BackfillPlanner planner;
  private final StartCandidates candidates;
  private final DeferredJobs deferred;
  private final ConflictScan conflicts;
  private final CycleHorizon horizon;
  private final long[] nodesNow;
  private final Choice choice;

  public LazyPlanning(
      DaemonClock clock,
      JobQueue queue,
      NodeStates nodes,
      SchedulingRules rules,
      NodeSelection selection,
      BackfillCycle cycle,
      BackfillLimits limits,
      BackfillPlanner planner,
      StartCandidates candidates,
      DeferredJobs deferred,
      ConflictScan conflicts,
      CycleHorizon horizon) {
    this.clock = clock;
    this.queue = queue;
    this.rules = rules;
    this.selection = selection;
    this.cycle = cycle;
    this.limits = limits;
    this.planner = planner;
    this.candidates = candidates;
    this.deferred = deferred;
    this.conflicts = conflicts;
    this.horizon = horizon;
    load = nodes.load;
    backfillable = nodes.backfillable;
    nodesNow = nodes.emptySet();
    choice = selection.newChoice();
  }

  /** Stands for {@link BackfillCycle#step}. */
  void step(JobQueueEntry entry) {
    if (!visit(entry)) {
      return;
    }
    if (entry.job.queued) {
      cycle.skipTo(queue.positionOf(entry)); // an array's next task is due
    } else {
      cycle.advancePast(entry);
    }
  }

  /**
   * Whether the cycle has to go on. A limit that the counts have reached may not be once they are
   * exact, so deferred entries are planned for as long as that could let an entry that matters in.
   */
  boolean mayGoOn() {
    int position = cycle.position();
    for (int passed = 0; limits.endCycle(); ) {
      // Even if all that is overcounted were taken back, the entries passed would use up the rest.
      if (position == queue.size()
          || limits.isPlanFull()
          || passed >= limits.testsLeft() + deferred.overcount()) {
        return false;
      }
      JobQueueEntry entry = queue.get(position);
      if (!candidates.mattersIfReached(entry)) {
        passed += isSureToCount(entry) ? 1 : 0;
        position++;
      } else if (deferred.overcount() == 0 || !deferred.planFirst()) {
        return false;
      }
    }
    return true;
  }

  private boolean isSureToCount(JobQueueEntry entry) {
    return !limits.hasCaps() && rules.holds(entry) == null && cycle.countsAsTested(entry);
  }

  /** Returns true if a job has started ahead of the plan; the cycle has then not moved on. */
  private boolean visit(JobQueueEntry entry) {
    if (limits.excludes(entry)) {
      if (deferred.overcount() > 0) {
        stepInFull(entry);
      } else {
        cycle.advancePast(entry);
      }
      return false;
    }
    JobReason hold = rules.holds(entry);
    if (hold != null) {
      passHeld(entry, hold);
    } else if (candidates.needsWholePlan(entry)) {
      stepInFull(entry);
    } else if (candidates.mayStart(entry)) {
      return tryToStart(entry);
    } else {
      defer(entry);
    }
    return false;
  }

  /** It gets a new reason only if the cycle gets this far. */
  private void passHeld(JobQueueEntry entry, JobReason hold) {
    if (!candidates.holdMatters(entry, hold)) {
      cycle.advancePast(entry);
    } else if (conflicts.planCannotFill() || deferred.planAll()) {
      cycle.step(entry);
    }
  }

  private boolean tryToStart(JobQueueEntry entry) {
    ConflictScan.Verdict verdict = conflicts.settle(entry);
    if (verdict == ConflictScan.Verdict.PLAN_FULL) {
      return false;
    }
    if (verdict == ConflictScan.Verdict.NO_ROOM) {
      defer(entry);
    } else if (deferred.isEmpty()) {
      stepInFull(entry);
    } else if (!fitsNow(entry)) {
      waitOrStepInFull(entry);
    } else if (planner.startNow(entry) instanceof JobStarter.Started started) {
      cycle.count(entry, 1);
      deferred.addStarted(entry, started.job());
      return true;
    } else {
      stepInFull(entry);
    }
    return false;
  }

  private boolean fitsNow(JobQueueEntry entry) {
    planner.candidatesNow(entry, nodesNow);
    return rules.earliestStart(entry, clock.now(), entry.shortestLimit) == clock.now()
        && selection.toPlan(entry.request, nodesNow, load, choice);
  }

  /** Nodes rank otherwise for a start, and an array's next task has fewer: either may yet fit. */
  private void waitOrStepInFull(JobQueueEntry entry) {
    // A job that has room and yet does not fit may do so on fewer nodes, as its span moves on.
    if (selection.offersMayFit(entry.request, nodesNow, load)) {
      horizon.expireAt(clock.now());
    }
    Bits.retainAll(nodesNow, backfillable);
    if (entry.ofArray || selection.fits(entry.request, nodesNow, load)) {
      stepInFull(entry);
    } else {
      defer(entry);
    }
  }

  private void defer(JobQueueEntry entry) {
    int tasks = entry.ofArray ? cycle.mostReservations(entry.job) : 1;
    if (tasks > 1 && !limits.capsAllow(entry, tasks)) {
      stepInFull(entry);
      return;
    }
    cycle.count(entry, tasks);
    deferred.add(entry, tasks);
    cycle.advancePast(entry);
  }

  private void stepInFull(JobQueueEntry entry) {
    if (deferred.planAll()) {
      cycle.step(entry);
    }
  }
}
