package org.slurmtwin.simulator.controller.backfill;

import org.slurmtwin.simulator.controller.config.BackfillParameters;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.node.NodeSelection;
import org.slurmtwin.simulator.controller.sched.Preemption;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.JobsByEnd;
import org.slurmtwin.simulator.controller.state.RunningJobs;
import org.slurmtwin.simulator.engine.Agenda;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.cluster.NodeRanking;
import org.slurmtwin.topology.placement.cluster.NodeTable;
import org.slurmtwin.topology.placement.request.NormalizedRequest;

/**
 * Finds when and where a job could start, by imagining running jobs gone as their limits end. It is
 * what {@code sbatch --test-only} asks.
 */
public final class WillRun implements WillRunTest {
  /** Jobs are released in batches, of which the first reaches this far. */
  private static final int FIRST_REACH = 30;

  private final BackfillParameters parameters;
  private final DaemonClock clock;
  private final RunningJobs running;
  private final Preemption preemption;
  private final NodeSelection selection;
  private final NodeSpace space;
  private final FutureLoads future;
  private final long[] candidates;

  /** For bf_busy_nodes: the nodes that are idle now, and a ranking that puts them last. */
  private final long[] idleNow;

  private final NodeRanking idleLast;

  public WillRun(
      BackfillParameters parameters,
      NodeTable table,
      DaemonClock clock,
      RunningJobs running,
      Preemption preemption,
      NodeSelection selection,
      NodeSpace space,
      FutureLoads future) {
    this.parameters = parameters;
    this.clock = clock;
    this.running = running;
    this.preemption = preemption;
    this.selection = selection;
    this.space = space;
    this.future = future;
    candidates = new long[table.words()];
    idleNow = new long[table.words()];
    idleLast = NodeRanking.of(idleNow);
  }

  @Override
  public long test(WillRunQuery query) {
    JobQueueEntry entry = query.entry();
    findCandidates(query);
    if (fitsUnshared(query)) {
      return query.from();
    }
    if (query.from() == clock.now()
        && selection.toPlan(entry.request, candidates, running.load, query.choice)) {
      return clock.now();
    }
    return releaseJobs(query, preemption.survivorsOf(entry));
  }

  /** Answers as if just these jobs ran, for an entry that is known not to fit beside them. */
  public long testAmong(WillRunQuery query, JobsByEnd jobs) {
    findCandidates(query);
    return releaseJobs(query, jobs);
  }

  /**
   * Slurm first plans a job with {@code --oversubscribe} as if it did not share. If that fits now,
   * the real start may still fail, and the job then reserves those nodes from now on (odd).
   */
  private boolean fitsUnshared(WillRunQuery query) {
    NormalizedRequest unshared = query.entry().unshared;
    if (unshared == null) {
      return false;
    }
    future.lookFrom(running.byEnd);
    NodeLoad load =
        query.from() == clock.now()
            ? running.load
            : future.without(running.byEnd.endingBy(query.from()));
    return selection.toPlan(unshared, candidates, load, query.choice);
  }

  private void findCandidates(WillRunQuery query) {
    long end = query.from() + query.entry().shortestLimit;
    space.unreserved(query.usable(), query.slot(), end, candidates);
  }

  /**
   * Releases the jobs on the candidates in the order of their ends, and asks for nodes after each
   * batch. Batches grow, so the start that this finds is not always the earliest.
   */
  private long releaseJobs(WillRunQuery query, JobsByEnd jobs) {
    query.setMostCpus(0);
    if (Bits.isEmpty(candidates)) {
      return Agenda.NEVER;
    }
    future.lookFrom(jobs);
    long from = parameters.boundsTests() ? query.from() : clock.now();
    long lastEnd = parameters.boundsTests() ? query.nextTry() : Agenda.NEVER;
    int next = jobs.endingBy(from);
    long free = future.freeCpus(next, candidates);
    if (free >= query.entry().request.minCpus()
        && selection.toPlan(
            query.entry().request, candidates, future.without(next), query.choice)) {
      return query.from();
    }
    if (parameters.prefersBusyNodes()) {
      Bits.copy(future.without(0).idle(), idleNow);
    }
    long base = Agenda.NEVER;
    long reach = FIRST_REACH;
    int untested = 0;
    for (; next < jobs.size() && jobs.end(next) <= lastEnd; next++) {
      long cpus = jobs.get(next).cpusAmong(candidates);
      if (cpus < 0) {
        continue;
      }
      free += cpus;
      untested = next + 1;
      if (base == Agenda.NEVER) {
        base = Agenda.onGrid(jobs.end(next) + 1, -clock.epoch(), FIRST_REACH);
      }
      // A batch closes when the very next job, on whichever nodes, ends beyond its reach.
      if (next + 1 < jobs.size() && jobs.end(next + 1) > base + reach) {
        while (jobs.end(next + 1) > base + reach) {
          reach += parameters.windowLinear() > 0 ? parameters.windowLinear() : reach;
        }
        if (fits(query, free, untested)) {
          return startAfter(query, jobs, untested);
        }
        untested = 0;
      }
    }
    query.setMostCpus(free);
    return untested > 0 && fits(query, free, untested)
        ? startAfter(query, jobs, untested)
        : Agenda.NEVER;
  }

  private boolean fits(WillRunQuery query, long freeCpus, int released) {
    NormalizedRequest request = query.entry().request;
    if (freeCpus < request.minCpus()) {
      return false;
    }
    NodeLoad load = future.without(released);
    return parameters.prefersBusyNodes()
        ? selection.choose(request, candidates, load, idleLast, query.choice)
        : selection.toPlan(request, candidates, load, query.choice);
  }

  /** The last end among the released jobs; in newer releases, among those on the chosen nodes. */
  private long startAfter(WillRunQuery query, JobsByEnd jobs, int released) {
    for (int i = released - 1; i >= 0 && jobs.end(i) > query.from(); i--) {
      if (!parameters.startFromChosenNodes() || jobs.get(i).touches(query.choice.nodes())) {
        return jobs.end(i);
      }
    }
    return query.from();
  }
}
