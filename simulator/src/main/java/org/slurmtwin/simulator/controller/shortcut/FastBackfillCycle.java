package org.slurmtwin.simulator.controller.shortcut;

import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.backfill.BackfillCycle;
import org.slurmtwin.simulator.controller.backfill.BackfillScheduler;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.state.JobQueue;
import org.slurmtwin.simulator.controller.state.JobReviews;
import org.slurmtwin.simulator.controller.state.JobsByEnd;
import org.slurmtwin.simulator.controller.state.RunningJobs;

/** Takes a {@link BackfillCycle} through the queue, with whichever shortcuts are on. */
public final class FastBackfillCycle implements BackfillScheduler.Runner {
  /** The shortcuts that it uses; null for one that is off. */
  public record Parts(
      CycleHorizon horizon,
      boolean skipsIdleCycles,
      @Nullable PlanResumption resumption,
      @Nullable HeldEntryIndex held,
      @Nullable StartCandidates candidates,
      @Nullable LazyPlanning lazy) {}

  private final DaemonClock clock;
  private final JobQueue queue;
  private final JobReviews reviews;
  private final JobsByEnd running;
  private final BackfillCycle cycle;
  private final Parts parts;

  public FastBackfillCycle(
      DaemonClock clock,
      JobQueue queue,
      JobReviews reviews,
      RunningJobs running,
      BackfillCycle cycle,
      Parts parts) {
    this.clock = clock;
    this.queue = queue;
    this.reviews = reviews;
    this.running = running.byEnd;
    this.cycle = cycle;
    this.parts = parts;
  }

  @Override
  public long run() {
    begin();
    while (cycle.hasNext() || goesOnAfterRecount()) {
      long version = running.version();
      if (!step()) {
        break;
      }
      if (version != running.version() && parts.candidates != null) {
        parts.candidates.forget();
      }
    }
    parts.horizon.askRules();
    return parts.skipsIdleCycles
        ? Math.min(parts.horizon.validUntil(), reviews.nextDue())
        : clock.now();
  }

  private boolean goesOnAfterRecount() {
    return parts.lazy != null
        && !cycle.isStalled()
        && cycle.position() < queue.size()
        && parts.lazy.mayGoOn();
  }

  private void begin() {
    PlanResumption resumption = parts.resumption;
    if (resumption != null && !cycle.isStalled() && resumption.resume(cycle.position())) {
      return;
    }
    if (resumption != null && cycle.isStalled()) {
      resumption.discard();
    }
    cycle.beginPlan();
    if (parts.candidates != null) {
      parts.candidates.forget();
    }
  }

  /** Returns false if the rest of the cycle could have no effect. */
  private boolean step() {
    if (parts.held != null) {
      cycle.skipTo(parts.held.skip(cycle.position(), queue.size(), entry -> {}));
    }
    int position = cycle.position();
    if (position == queue.size()) {
      return false;
    }
    // Whether any job reserves nodes decides when the next cycle runs, so one has to be found.
    if (parts.candidates == null || !cycle.reservedAny()) {
      cycle.step();
      return true;
    }
    if (parts.candidates.noneMatters()) {
      return false;
    }
    // To defer an entry costs no more than to look past it.
    if (parts.lazy != null) {
      parts.lazy.step(queue.get(position));
    } else if (parts.candidates.anyFrom(position)) {
      cycle.step();
    } else {
      return false;
    }
    return true;
  }
}
