package org.slurmtwin.simulator.controller.backfill;

import org.slurmtwin.simulator.controller.config.BackfillParameters;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.controller.policy.SchedulingRules;
import org.slurmtwin.simulator.controller.sched.JobStarter;
import org.slurmtwin.simulator.controller.sched.Preemption;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.JobsByEnd;
import org.slurmtwin.simulator.controller.state.RunningJob;
import org.slurmtwin.simulator.controller.state.RunningJobs;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.JobResources;

/** Starts one entry now, or reserves the nodes and the time at which it could start. */
public final class BackfillPlanner {
  /** What became of an entry. */
  public enum Outcome {
    STARTED,
    RESERVED,
    SKIPPED
  }

  private final BackfillParameters parameters;
  private final DaemonClock clock;
  private final NodeStates nodes;
  private final JobsByEnd running;
  private final SchedulingRules rules;
  private final Preemption preemption;
  private final JobStarter starter;
  private final BackfillLimits limits;
  private final BackfillWindow window;
  private final NodeSpace space;
  private final LicenseSpace licenses;
  private final WillRunQuery query;
  private final long[] beforeRules;
  private final long[] narrowed;
  private final long[] candidates;
  private final SparseNodeSet chosen = new SparseNodeSet();

  public BackfillPlanner(
      BackfillParameters parameters,
      DaemonClock clock,
      NodeStates nodes,
      RunningJobs running,
      SchedulingRules rules,
      Preemption preemption,
      JobStarter starter,
      BackfillLimits limits,
      BackfillWindow window,
      NodeSpace space,
      LicenseSpace licenses) {
    this.licenses = licenses;
    this.parameters = parameters;
    this.clock = clock;
    this.nodes = nodes;
    this.running = running.byEnd;
    this.rules = rules;
    this.preemption = preemption;
    this.starter = starter;
    this.limits = limits;
    this.window = window;
    this.space = space;
    query = new WillRunQuery(nodes.table);
    beforeRules = nodes.emptySet();
    narrowed = nodes.emptySet();
    candidates = nodes.emptySet();
  }

  void begin() {
    licenses.reset();
    space.reset(window.roundDown(clock.now()), window.end());
    for (int i = 0; parameters.reservesRunningJobs() && i < running.size(); i++) {
      RunningJob one = running.get(i);
      if (one.job.entries.length > 0) {
        reserveRunning(one.job.entries[0], one.allocation, one.end);
      }
    }
  }

  Outcome plan(JobQueueEntry entry, WillRunTest test) {
    long start = findStart(entry, test, chosen);
    if (start == clock.now()) {
      JobStarter.Outcome outcome = startNow(entry);
      if (outcome instanceof JobStarter.Started started) {
        reserveStarted(entry, started.job());
        return Outcome.STARTED;
      }
      // If it is only busy, its nodes are completing or held past a limit, and it reserves them.
      if (outcome == JobStarter.Waits.HELD) {
        return Outcome.SKIPPED;
      }
    }
    return reserve(entry, start, chosen) ? Outcome.RESERVED : Outcome.SKIPPED;
  }

  /**
   * Tries the entry now, and then at each time at which nodes that it could use come free.
   *
   * @param found receives the nodes
   * @return the start that Slurm finds, or {@link EventQueue#NEVER}
   */
  public long findStart(JobQueueEntry entry, WillRunTest test, SparseNodeSet found) {
    return findStart(entry, clock.now(), test, found);
  }

  /** The same, for an entry that may not start before that second. */
  public long findStart(
      JobQueueEntry entry, long notBefore, WillRunTest test, SparseNodeSet found) {
    long now = clock.now();
    long limit = entry.shortestLimit;
    boolean mayReserve = mayReserve(entry);
    query.beginEntry(entry);
    query.setUsable(usableNodes(entry, beforeRules));
    for (long from = notBefore; from == now || (mayReserve && window.holds(from)); ) {
      long licensed = licenses.earliestStart(entry, from);
      if (licensed > from) {
        from = licensed;
        continue;
      }
      long afterRules = EventQueue.NEVER;
      if (rules.mayCloseNodes()) {
        from = rules.earliestStart(entry, from, limit);
        Bits.copy(beforeRules, narrowed);
        afterRules = rules.narrow(entry, from, limit, narrowed);
        query.setUsable(narrowed);
      }
      int slot = space.slotAt(from, query.slot());
      long nextTry = Math.min(space.nextFreeing(query, slot, from + limit), afterRules);
      query.setSpan(from, nextTry, slot);
      long start = test.test(query);
      if (start == EventQueue.NEVER) {
        from = nextTry;
        continue;
      }
      rules.planned(entry, query.choice);
      found.set(query.choice.nodes());
      if (start == now
          || (!meetsReservation(found, slot, from + limit, start, limit)
              && licenses.earliestStart(entry, start) == start)) {
        return start;
      }
      from = start == from ? from + window.resolution : start;
    }
    return EventQueue.NEVER;
  }

  /** Tries to start the entry on the nodes that nobody has reserved for as long as it may run. */
  public JobStarter.Outcome startNow(JobQueueEntry entry) {
    candidatesNow(entry, candidates);
    Bits.retainAll(candidates, nodes.backfillable);
    JobStarter.Outcome outcome = starter.tryStart(entry, candidates, set -> freeFor(entry, set));
    if (outcome instanceof JobStarter.Started) {
      limits.countStarted();
    }
    return outcome;
  }

  /** Fills the set with the nodes on which the entry may be planned from now. */
  public void candidatesNow(JobQueueEntry entry, long[] set) {
    rules.narrow(entry, clock.now(), entry.shortestLimit, usableNodes(entry, set));
    space.unreserved(set, 0, clock.now() + entry.shortestLimit, set);
  }

  /** Returns false if the entry may not reserve, or the start is beyond bf_window. */
  public boolean reserve(JobQueueEntry entry, long start, SparseNodeSet found) {
    if (!window.holds(start) || !mayReserve(entry)) {
      return false;
    }
    if (!space.hasRoomFor(0)) {
      limits.markPlanFull();
      return false;
    }
    space.reserve(found, window.roundDown(start), window.roundEnd(start + entry.shortestLimit));
    licenses.reserve(entry, start);
    limits.countReserved(entry);
    return true;
  }

  public void reserveStarted(JobQueueEntry entry, RunningJob started) {
    reserveRunning(entry, started.allocation, clock.now() + entry.shortestLimit);
  }

  /**
   * Counts so many tests of the entry against the cycle's limits; a magnetic one is free. Returns
   * false if too few of its nodes are in service to test it.
   */
  boolean count(JobQueueEntry entry, int tests) {
    if (entry.isMagnetic()) {
      return true;
    }
    limits.countLookedAt(entry, tests);
    boolean tested = hasEnoughNodes(entry);
    if (tested) {
      limits.countTested(tests);
    }
    return tested;
  }

  /** Whether the entry gets as far as a will-run test, and so counts for bf_max_job_test. */
  boolean hasEnoughNodes(JobQueueEntry entry) {
    long[] eligible = entry.request.eligible();
    int missing = entry.request.minNodes();
    if (missing == 1) {
      return Bits.overlap(eligible, nodes.plannable);
    }
    for (int word = 0; missing > 0 && word < eligible.length; word++) {
      missing -= Long.bitCount(eligible[word] & nodes.plannable[word]);
    }
    return missing <= 0;
  }

  boolean anyNodeHasRoom() {
    return Bits.overlap(nodes.load.open(), nodes.plannable);
  }

  private boolean mayReserve(JobQueueEntry entry) {
    return limits.mayReserve(entry) && rules.mayReserveNodes(entry);
  }

  private long[] usableNodes(JobQueueEntry entry, long[] set) {
    Bits.copy(entry.request.eligible(), set);
    Bits.retainAll(set, nodes.plannable);
    return set;
  }

  /** The nodes are known to be unreserved from that slot until {@code checked}. */
  private boolean meetsReservation(
      SparseNodeSet found, int slot, long checked, long start, long limit) {
    long from = Math.max(window.roundDown(start), checked);
    long to = window.roundEnd(start + limit);
    return from < to
        && space.firstReserved(found, space.slotAt(from, slot), to) != EventQueue.NEVER;
  }

  /** For {@code --time-min}: the whole minutes until one of the nodes is reserved. */
  private long freeFor(JobQueueEntry entry, long[] set) {
    var held = new SparseNodeSet();
    held.set(set);
    return (space.firstReserved(held, 0, clock.now() + entry.limit) - clock.now()) / 60 * 60;
  }

  /** Only a job that has its nodes to itself, and cannot be preempted, is entered in the plan. */
  private void reserveRunning(JobQueueEntry entry, JobResources allocation, long end) {
    if (entry.request.wholeNodes() && !preemption.isPreemptible(entry) && space.hasRoomFor(0)) {
      var held = new SparseNodeSet();
      held.set(allocation);
      space.reserve(held, window.roundDown(clock.now()), window.roundEnd(end));
    }
  }
}
