package org.slurmtwin.simulator.controller.backfill;

import org.slurmtwin.simulator.controller.config.BackfillParameters;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.node.NodeSelection;
import org.slurmtwin.simulator.controller.sched.Preemption;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.JobsByEnd;
import org.slurmtwin.simulator.controller.state.RunningJobs;
import org.slurmtwin.simulator.engine.EventQueue;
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
  private final FutureLoads ofRunning;

  /** A preemptor looks ahead from far fewer jobs, so loads that are kept must be kept apart. */
  private final FutureLoads ofSurvivors;

  /** The one of the two that the present test asks. */
  private FutureLoads future;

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
      FutureLoads ofRunning,
      FutureLoads ofSurvivors) {
    this.parameters = parameters;
    this.clock = clock;
    this.running = running;
    this.preemption = preemption;
    this.selection = selection;
    this.space = space;
    this.ofRunning = ofRunning;
    this.ofSurvivors = ofSurvivors;
    future = ofRunning;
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
    JobsByEnd survivors = preemption.survivorsOf(entry);
    future = survivors == running.byEnd ? ofRunning : ofSurvivors;
    return releaseJobs(query, survivors);
  }

  /** Answers as if just these jobs ran, for an entry that is known not to fit beside them. */
  public long testAmong(WillRunQuery query, JobsByEnd jobs) {
    findCandidates(query);
    future = ofRunning;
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
    ofRunning.lookFrom(running.byEnd, candidates);
    NodeLoad load =
        query.from() == clock.now()
            ? running.load
            : ofRunning.without(running.byEnd.endingBy(query.from()));
    return selection.toPlan(unshared, candidates, load, query.choice);
  }

  private void findCandidates(WillRunQuery query) {
    long end = query.from() + query.entry().shortestLimit;
    space.unreserved(query.usable(), query.slot(), end, candidates);
  }

  private long releaseJobs(WillRunQuery query, JobsByEnd jobs) {
    NormalizedRequest request = query.entry().request;
    int next = jobs.endingBy(parameters.boundsTests() ? query.from() : clock.now());
    int last =
        parameters.boundsTests() ? Math.max(next, jobs.endingBy(query.nextTry())) : jobs.size();
    future.lookFrom(jobs, candidates);
    boolean hasRoom = !Bits.isEmpty(candidates) && future.mayFit(request, last);
    long start = hasRoom ? releaseInBatches(query, jobs, next, last) : EventQueue.NEVER;
    if (start == EventQueue.NEVER) {
      noteShortage(query, last, hasRoom);
    }
    return start;
  }

  /** Says what the candidates lacked even once so many jobs had ended. */
  private void noteShortage(WillRunQuery query, int released, boolean mayHaveRoom) {
    NormalizedRequest request = query.entry().request;
    long cpus = Bits.isEmpty(candidates) ? 0 : future.mostCpus(request, released);
    boolean lackedRoom =
        !mayHaveRoom
            || (cpus >= request.minCpus()
                && !selection.mayFit(request, candidates, future.without(released)));
    boolean countsGres = lackedRoom && request.minimum.gres() > 0;
    query.setShortage(
        cpus, countsGres ? future.mostWithGres(request, released) : Integer.MAX_VALUE, lackedRoom);
  }

  /**
   * Releases the jobs on the candidates in the order of their ends, and asks for nodes after each
   * batch. Batches grow, so the start that this finds is not always the earliest.
   */
  private long releaseInBatches(WillRunQuery query, JobsByEnd jobs, int first, int last) {
    NormalizedRequest request = query.entry().request;
    int next = first;
    if (mayFit(request, next)
        && selection.toPlan(request, candidates, future.without(next), query.choice)) {
      return query.from();
    }
    if (parameters.prefersBusyNodes()) {
      Bits.copy(future.without(0).idle(), idleNow);
    }
    next = nextOnCandidates(jobs, next, last);
    long base =
        next < last ? EventQueue.onGrid(jobs.end(next) + 1, -clock.epoch(), FIRST_REACH) : 0;
    for (long reach = FIRST_REACH; next < last; ) {
      next = endOfBatch(jobs, next, last, base + reach);
      if (next < 0) {
        break;
      }
      if (fitsAfterBatch(query, next)) {
        return startAfter(query, jobs, next);
      }
      while (next < last && jobs.end(next) > base + reach) {
        reach += parameters.windowLinear() > 0 ? parameters.windowLinear() : reach;
      }
    }
    return EventQueue.NEVER;
  }

  /**
   * A batch closes with a job on the candidates once the very next job, on whichever nodes, ends
   * beyond its reach; or else with the last such job.
   *
   * @return how many jobs are released by then; -1 if none from {@code first} on is on the
   *     candidates
   */
  private int endOfBatch(JobsByEnd jobs, int first, int last, long reach) {
    int from = Math.min(last, Math.max(first, jobs.endingBy(reach) - 1));
    int closing = nextOnCandidates(jobs, from, last);
    if (closing < last) {
      return closing + 1;
    }
    int released = from;
    while (released > first && !jobs.get(released - 1).touches(candidates)) {
      released--;
    }
    return released > first ? released : -1;
  }

  private int nextOnCandidates(JobsByEnd jobs, int from, int last) {
    int index = from;
    while (index < last && !jobs.get(index).touches(candidates)) {
      index++;
    }
    future.noneOnNodes(from, index);
    return index;
  }

  private boolean mayFit(NormalizedRequest request, int released) {
    // One node that has room has the CPUs too.
    boolean roomTells = request.firstFit && !request.countsDecide();
    return (roomTells || future.mostCpus(request, released) >= request.minCpus())
        && future.mayFit(request, released);
  }

  private boolean fitsAfterBatch(WillRunQuery query, int released) {
    NormalizedRequest request = query.entry().request;
    if (!mayFit(request, released)) {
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
