package org.slurmtwin.simulator.controller;

import static java.util.Objects.requireNonNull;

import org.slurmtwin.topology.placement.request.NormalizedRequest;

/**
 * One walk of the queue by backfill. The plan matters only for the jobs that it lets start, so the
 * walk stops as soon as no entry is left that could, and puts off planning the entries on its way.
 * If nothing but new jobs came since the last walk, it goes on from where that one stopped.
 */
final class BackfillPass {
  private final Context context;
  private final Daemon daemon;
  private final Planner planner;
  private final BackfillCaps caps;
  private final Openings openings;
  private final Backlog backlog;
  private final Rivals rivals;
  private final long arrayBookings;
  private int position;

  /** No entry from the position up to this one matters. */
  private int hopeful;

  private boolean booked;
  private boolean planFull;
  private long plannedOn = -1;

  BackfillPass(Context context, Daemon daemon) {
    this.context = context;
    this.daemon = daemon;
    var plan = new Plan(context.table().words());
    var window = new PlanWindow(context);
    caps = new BackfillCaps(context.schedulerParameters(), daemon.partitions.size());
    openings =
        new Openings(daemon.partitions, daemon.nodes, context.selector(), daemon.starter, plan);
    var outlook = new Outlook(context);
    planner = new Planner(context, daemon, plan, window, caps, openings, outlook);
    backlog = new Backlog(daemon.running, planner, outlook);
    var bounds = new PlanBounds(daemon, plan, window, caps, outlook);
    rivals = new Rivals(context, backlog, bounds, window, openings);
    arrayBookings = context.schedulerParameters().number("bf_max_job_array_resv", 20);
  }

  /** Returns whether it booked any job. */
  boolean run() {
    PendingQueue queue = daemon.queue;
    if (queue.size() == 0) {
      return false;
    }
    begin(queue.takeFirstChange());
    while (position < queue.size() && !planFull && !caps.passIsOver()) {
      position = daemon.held.skip(position, queue.size(), held -> {});
      if (position == queue.size()) {
        break;
      }
      Entry entry = queue.get(position);
      // How much of an array is tested depends on what it books.
      boolean mayWait = booked && entry.task.array == null && daemon.reservations.isEmpty();
      if (booked && nothingMatters(mayWait ? caps.testsLeft() : queue.size())) {
        break;
      }
      long version = daemon.running.version();
      planFull = !(mayWait ? passBy(entry) : backlog.planAll() && visit(entry));
      if (version == daemon.running.version()) {
        position++;
      } else {
        position = queue.positionOf(entry) + (entry.task.queued ? 1 : 0);
        hopeful = position;
      }
    }
    return booked;
  }

  /** Until this second, and while nothing else changes, a pass would do as the last one did. */
  long validUntil() {
    return planner.validUntil();
  }

  private void begin(int firstChange) {
    long version = context.changes().versionApartFromArrivals();
    rivals.forget();
    if (version == plannedOn && firstChange >= position && context.now() < planner.validUntil()) {
      planner.resume();
      hopeful = Math.min(hopeful, firstChange);
      return;
    }
    plannedOn = version;
    planner.begin();
    caps.reset();
    openings.forget();
    backlog.clear();
    position = 0;
    hopeful = 0;
    booked = false;
    planFull = false;
  }

  /** Starts or books the entry's job, or as many of its tasks as it may. False ends the pass. */
  private boolean visit(Entry entry) {
    Task task = entry.task;
    int bookings = 0;
    while (task.queued && !caps.passIsOver() && admit(entry)) {
      Planner.Outcome outcome = planner.place(entry);
      if (outcome == Planner.Outcome.PLAN_FULL || outcome == Planner.Outcome.SKIPPED) {
        return outcome == Planner.Outcome.SKIPPED;
      }
      if (outcome == Planner.Outcome.BOOKED) {
        booked = true;
        if (task.array == null
            || ++bookings >= Math.min(arrayBookings, Math.min(task.count(), task.array.room()))) {
          break;
        }
      }
    }
    return true;
  }

  /** As {@link #visit}, but an entry that cannot start now goes to the backlog. */
  private boolean passBy(Entry entry) {
    if (!admit(entry)) {
      return true;
    }
    if (position < hopeful) {
      backlog.add(entry);
      return true;
    }
    if (!alwaysMatters(entry)) {
      Rivals.Verdict verdict = rivals.settle(entry);
      if (verdict != Rivals.Verdict.SETTLED) {
        backlog.add(entry);
        return verdict == Rivals.Verdict.NO_ROOM;
      }
      if (backlog.size() > 0 && planner.startUnplanned(entry)) {
        backlog.started(entry, requireNonNull(entry.task.holding));
        return true;
      }
    }
    return backlog.planAll() && planner.place(entry) != Planner.Outcome.PLAN_FULL;
  }

  /** Counts the entry against the caps, unless one of them or a limit keeps it out. */
  private boolean admit(Entry entry) {
    if (caps.shutOut(entry) || daemon.starter.isHeld(entry)) {
      return false;
    }
    caps.lookedAt(entry);
    if (planner.hasNodesFor(entry) || !daemon.reservations.isEmpty()) {
      caps.tested();
    }
    return true;
  }

  /** Looks at most so far ahead. True if planning the rest of the queue could have no effect. */
  private boolean nothingMatters(long reach) {
    PendingQueue queue = daemon.queue;
    long end = Math.min(queue.size(), position + reach);
    hopeful = Math.max(hopeful, position);
    while (hopeful < end && !matters(queue.get(hopeful))) {
      hopeful++;
    }
    return hopeful == queue.size();
  }

  private boolean matters(Entry entry) {
    if (caps.shutOut(entry)) {
      return false;
    }
    NormalizedRequest demand = entry.demand;
    return alwaysMatters(entry)
        || (demand.minCpus() <= daemon.nodes.load.freeCpus()
            && openings.mayHold(entry, context.now())
            && daemon.starter.holds(entry) == null);
  }

  /** Planning it has an effect of its own, or it may start on nodes that are not open. */
  private boolean alwaysMatters(Entry entry) {
    return daemon.priorities.awaitsPlanning(entry)
        || entry.demand.sharesCpus()
        || daemon.preemption.timeMatters(entry);
  }
}
