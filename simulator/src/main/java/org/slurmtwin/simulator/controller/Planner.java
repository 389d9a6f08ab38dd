package org.slurmtwin.simulator.controller;

import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.internal.Behavior;
import org.slurmtwin.simulator.engine.Agenda;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.JobResources;
import org.slurmtwin.topology.placement.cluster.NodeRanking;
import org.slurmtwin.topology.placement.distribute.Choice;
import org.slurmtwin.topology.placement.request.NormalizedRequest;
import org.slurmtwin.topology.placement.select.Selector;

/** Starts one entry now, or books the nodes and the time at which it could start. */
final class Planner {
  enum Outcome {
    STARTED,
    BOOKED,
    SKIPPED,
    PLAN_FULL
  }

  private final Context context;
  private final Daemon daemon;
  private final Selector selector;
  private final Plan plan;
  private final BackfillCaps caps;
  private final Openings openings;
  private final Outlook outlook;
  private final NodeRanking byPower;
  private final Choice choice;
  private final long[] candidates;
  private final NodeWords ownNodes = new NodeWords();
  private final PlanWindow window;
  private final boolean boundsTrials;
  private final boolean booksRunningJobs;
  private long now;

  // The eligible nodes that the plan was last told of, and how many of them are plannable.
  private long @Nullable [] eligible;
  private int plannable;

  /** The latest next trial time that reservations allow the present trial. */
  private long afterReservation;

  // What the last trial found.
  private final NodeWords nodes = new NodeWords();
  private long cpusFound;

  Planner(
      Context context,
      Daemon daemon,
      Plan plan,
      PlanWindow window,
      BackfillCaps caps,
      Openings openings,
      Outlook outlook) {
    this.window = window;
    this.openings = openings;
    this.context = context;
    this.daemon = daemon;
    this.plan = plan;
    this.caps = caps;
    selector = context.selector();
    this.outlook = outlook;
    byPower = NodeRanking.of(daemon.nodes.bootingOrOff);
    choice = new Choice(context.table());
    candidates = context.noNodes();
    boundsTrials = context.has(Behavior.BACKFILL_BOUNDS_TRIALS);
    booksRunningJobs = context.schedulerParameters().has("bf_running_job_reserve");
  }

  void begin() {
    now = context.now();
    boolean timeMatters =
        !daemon.reservations.isEmpty() || daemon.accounting.timeMatters() || booksRunningJobs;
    long firstEnd = daemon.running.size() > 0 ? daemon.running.byEnd()[0].end : Agenda.NEVER;
    window.moveTo(now, timeMatters ? now : firstEnd);
    plan.reset(window.roundDown(now), window.end());
    eligible = null;
    if (booksRunningJobs) {
      daemon.running.list().stream()
          .filter(job -> job.task.entries.length > 0)
          .forEach(job -> bookRunning(job.task.entries[0], job.allocation, job.end));
    }
  }

  /** Goes on with the last pass's plan, which must still be valid. */
  void resume() {
    now = context.now();
    window.moveTo(now, window.validUntil());
    plan.stretch(window.roundDown(now), window.end());
  }

  /** The first second in which one of this pass's comparisons with the clock would go otherwise. */
  long validUntil() {
    return Math.min(window.validUntil(), plan.begin(1));
  }

  Outcome place(Entry entry) {
    return place(entry, false);
  }

  /**
   * Places an entry that could not start in its turn, among the jobs that the outlook was last
   * given.
   */
  Outcome placeLate(Entry entry) {
    return place(entry, true);
  }

  boolean hasNodesFor(Entry entry) {
    useNodesFor(entry, now);
    return plannable >= entry.demand.minNodes();
  }

  /** Starts the entry if it can, and leaves the plan as it is. */
  boolean startUnplanned(Entry entry) {
    useNodesFor(entry, now);
    plan.unbooked(0, now + entry.shortestLimit(), candidates);

    return selector.fits(entry.demand, candidates, daemon.nodes.load, ranking())
        && tryStart(entry) == Starter.Outcome.STARTED;
  }

  void bookStarted(Entry entry, JobResources allocation) {
    bookRunning(entry, allocation, now + entry.shortestLimit());
  }

  private NodeRanking ranking() {
    return daemon.power.isEnabled() ? byPower : NodeRanking.NONE;
  }

  private Outcome place(Entry entry, boolean late) {
    long limit = entry.shortestLimit();
    long mayBookFrom = caps.mayBookFrom(entry);
    boolean mayBook = mayBookFrom <= now;
    window.expireAt(mayBook ? Agenda.NEVER : mayBookFrom);
    useNodesFor(entry, now);
    // What earlier trials found says nothing of a job that may preempt.
    boolean learns = !daemon.preemption.hasVictims(entry);
    window.expireAt(daemon.preemption.timeMatters(entry) ? now : Agenda.NEVER);
    long trial = now;
    int index = 0;
    window.expireAt(plan.begin(plan.indexAt(now + limit, 0) + 1) - limit);
    while (trial == now || (mayBook && window.holds(trial))) {
      if (!daemon.reservations.isEmpty()) {
        trial = daemon.reservations.afterMaintenance(entry, trial);
        useNodesFor(entry, trial);
      }
      window.dependsOnEnd(trial);
      index = plan.indexAt(trial, index);
      int next = plan.nextTrial(index, trial + limit);
      long later = Math.min(plan.begin(next), afterReservation);
      boolean onEdge = learns && index < plan.size() && trial == Math.max(now, plan.begin(index));
      long start = Agenda.NEVER;
      if (!onEdge || !plan.mustFail(index, limit, later, entry.demand)) {
        plan.unbooked(index, trial + limit, candidates);
        start = startOnCandidates(entry, trial, later, late);
        if (start == Agenda.NEVER && onEdge) {
          plan.noteFailure(index, entry, later, cpusFound);
        }
      }
      if (start == Agenda.NEVER) {
        index = later < afterReservation ? next : index;
        trial = later;
      } else if (start <= now) {
        return startNow(entry, mayBook, late);
      } else if (meetsBooking(index, trial + limit, start, limit)) {
        trial = start == trial ? trial + window.resolution : start;
      } else {
        return mayBook && window.holds(start) ? book(entry, start) : Outcome.SKIPPED;
      }
    }
    return Outcome.SKIPPED;
  }

  /** The nodes are known to be unbooked from the slice at {@code index} until {@code checked}. */
  private boolean meetsBooking(int index, long checked, long start, long limit) {
    long from = Math.max(window.roundDown(start), checked);
    long to = window.roundEnd(start + limit);
    return from < to && plan.firstBooking(nodes, plan.indexAt(from, index), to) != Agenda.NEVER;
  }

  /** Tells the plan which nodes the job could have from then on, were none booked. */
  private void useNodesFor(Entry entry, long trial) {
    if (entry.demand.eligible() == eligible && daemon.reservations.isEmpty()) {
      return;
    }
    eligible = entry.demand.eligible();
    Bits.copy(eligible, candidates);
    Bits.retainAll(candidates, daemon.nodes.plannable);
    long firstEnd = daemon.reservations.narrow(entry, trial, candidates);
    afterReservation =
        firstEnd == Agenda.NEVER ? firstEnd : window.roundDown(firstEnd) + window.resolution + 1;
    plannable = Bits.count(candidates);
    plan.use(candidates);
  }

  private long startOnCandidates(Entry entry, long trial, long later, boolean late) {

    NormalizedRequest demand = entry.demand;
    boolean sizes = daemon.priorities.awaitsPlanning(entry);
    long start = now;
    if (trial == now
        && !late
        && demand.minCpus() <= daemon.nodes.load.freeCpus()
        && selector.choose(demand, candidates, daemon.nodes.load, ranking(), choice)) {
      nodes.set(choice.nodes());
    } else {
      if (!late) {
        lookAhead(entry);
      }
      long from = boundsTrials ? trial : now;
      long lastEnd = boundsTrials ? later : Agenda.NEVER;
      start = Math.max(trial, outlook.start(demand, candidates, from, lastEnd, ranking(), choice));
      if (start != Agenda.NEVER) {
        nodes.set(choice.nodes());
      }
      cpusFound = outlook.cpusFound();
    }
    if (sizes && start != Agenda.NEVER) {
      entry.task.plannedCpus = choice.cpus();
    }
    return start;
  }

  private void lookAhead(Entry entry) {
    RunningJobs running = daemon.running;
    if (daemon.preemption.hasVictims(entry)) {
      Holding[] staying =
          running.list().stream()
              .filter(job -> !daemon.preemption.mayPreempt(entry, job))
              .toArray(Holding[]::new);
      outlook.lookFrom(staying, staying.length);
    } else {
      outlook.lookFrom(running);
    }
  }

  private Starter.Outcome tryStart(Entry entry) {
    window.expireAt(now);
    Bits.retainAll(candidates, daemon.nodes.startable);
    Starter.Outcome outcome =
        daemon.starter.tryStart(entry, candidates, chosen -> limitBeforeBookings(entry, chosen));
    if (outcome == Starter.Outcome.STARTED) {
      caps.started();
      openings.forget();
    }
    return outcome;
  }

  private Outcome startNow(Entry entry, boolean mayBook, boolean late) {
    window.expireAt(now);
    Starter.Outcome outcome = late ? Starter.Outcome.BUSY : tryStart(entry);
    if (outcome == Starter.Outcome.STARTED) {
      bookStarted(entry, daemon.starter.lastAllocation());
      return Outcome.STARTED;
    }
    // Its nodes are still cleaning up, or held by a job past its limit.
    return outcome == Starter.Outcome.BUSY && mayBook ? book(entry, now) : Outcome.SKIPPED;
  }

  private long limitBeforeBookings(Entry entry, long[] chosen) {
    var held = new NodeWords();
    held.set(chosen);
    long free = (plan.firstBooking(held, 0, now + entry.limit) - now) / 60 * 60;
    return Math.max(
        entry.shortestLimit(),
        Math.min(free, daemon.reservations.limitBeforeNext(entry).applyAsLong(chosen)));
  }

  private void bookRunning(Entry entry, JobResources allocation, long end) {
    if (entry.demand.wholeNodes()
        && !daemon.preemption.isPreemptible(entry)
        && caps.hasRoomFor(plan)) {
      ownNodes.set(allocation);
      plan.book(ownNodes, window.roundDown(now), window.roundEnd(end));
    }
  }

  private Outcome book(Entry entry, long start) {
    if (!caps.hasRoomFor(plan)) {
      return Outcome.PLAN_FULL;
    }
    long end = window.roundEnd(start + entry.shortestLimit());
    plan.book(nodes, window.roundDown(start), end);
    openings.booked(nodes, window.roundDown(start));
    window.dependsOnEnd(start);
    window.dependsOnEnd(end);
    caps.booked(entry);
    return Outcome.BOOKED;
  }
}
