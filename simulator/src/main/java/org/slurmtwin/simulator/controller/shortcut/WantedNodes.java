package org.slurmtwin.simulator.controller.shortcut;

import org.slurmtwin.simulator.controller.backfill.BackfillPlanner;
import org.slurmtwin.simulator.controller.node.NodeSelection;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.controller.policy.SchedulingRules;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.policy.Plugins;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.distribute.Choice;
import org.slurmtwin.topology.placement.request.NormalizedRequest;

/**
 * The open nodes on which an entry's start depends. Reserving any other cannot change it.
 *
 * <p>A job that takes the first node that holds it depends on that node alone: reservations only
 * take candidates away, so no earlier one can turn up. Any other job depends on all that have room
 * for it. So does one with {@code --gpus}, for which the first fit counts the nodes that it passes
 * over.
 */
public final class WantedNodes {
  private static final int MOST = 16;
  private static final int ALL = -1;

  private final NodeStates states;
  private final SchedulingRules rules;
  private final NodeSelection selection;
  private final BackfillPlanner planner;
  private final DeferredJobs deferred;
  private final FreeCapacityProfile capacity;
  private final NodeOutlooks outlooks;
  private final boolean reweighed;
  private final long[] candidates;
  private final long[] wanted;
  private final long[] before;
  private final Choice choice;

  /** The wanted nodes again, as a list. */
  private final int[] nodes = new int[MOST];

  /** When each is first reserved. */
  private final long[] reservedAt = new long[MOST];

  private int size;

  public WantedNodes(
      NodeStates states,
      SchedulingRules rules,
      NodeSelection selection,
      BackfillPlanner planner,
      DeferredJobs deferred,
      FreeCapacityProfile capacity,
      NodeOutlooks outlooks,
      Plugins plugins) {
    this.states = states;
    this.rules = rules;
    this.selection = selection;
    this.planner = planner;
    this.deferred = deferred;
    this.capacity = capacity;
    this.outlooks = outlooks;
    reweighed = plugins.nodeWeight().isPresent();
    candidates = states.emptySet();
    wanted = states.emptySet();
    before = states.emptySet();
    choice = Choice.ofNodesOnly(states.table);
  }

  /**
   * Finds the entry's nodes in the plan as it stands. After a call for the same entry, returns
   * whether any of them may be new.
   */
  boolean lookAt(JobQueueEntry entry) {
    boolean wasAll = isAll();
    Bits.copy(wanted, before);
    if (!findFew(entry)) {
      size = ALL;
      return !wasAll;
    }
    size = 0;
    for (int node = Bits.next(wanted, 0); node >= 0; node = Bits.next(wanted, node + 1)) {
      outlooks.lookAt(node, deferred.runningAtFirst());
      reservedAt[size] = capacity.lastsUntil(entry.partition, node);
      nodes[size++] = node;
    }
    return !wasAll && !Bits.containsAll(before, wanted);
  }

  /** Whether the entry lacks room on the nodes that the rules and the plan leave it. */
  boolean isClosedOut(JobQueueEntry entry) {
    if (!rules.mayCloseNodes()) {
      return false;
    }
    planner.candidatesNow(entry, candidates);
    return takesFirstNode(entry.request)
        ? !selection.toPlan(entry.request, candidates, states.load, choice)
        : !selection.offersMayFit(entry.request, candidates, states.load);
  }

  /** Whether they are too many to be worth a look at each, so that all open nodes count. */
  boolean isAll() {
    return size == ALL;
  }

  private boolean findFew(JobQueueEntry entry) {
    if (entry.request.countsDecide() && !entry.request.firstFit) {
      return false;
    }
    planner.candidatesNow(entry, candidates);
    NormalizedRequest request = entry.request;
    if (!takesFirstNode(request)) {
      Bits.copy(candidates, wanted);
      return selection.keepWithRoom(request, wanted, states.load) <= MOST;
    }
    // The test and the start rank nodes differently, and so may take two.
    if (!selection.toPlan(request, candidates, states.load, choice)) {
      return false;
    }
    Bits.copy(choice.nodes(), wanted);
    Bits.retainAll(candidates, states.backfillable);
    if (!selection.toStart(request, candidates, states.load, choice)) {
      return false;
    }
    Bits.addAll(wanted, choice.nodes());
    return true;
  }

  private boolean takesFirstNode(NormalizedRequest request) {
    return request.firstFit
        && request.details.jobGpus() <= 1
        && request.constraint.onlyFilters()
        && !reweighed;
  }

  /** Whether a job of that length could begin on one of them between the two seconds. */
  boolean mayGoTo(NormalizedRequest request, long length, long now, long horizon) {
    for (int i = 0; i < size; i++) {
      long latest = Math.min(horizon, reservedAt[i] - length);
      if (latest >= now
          && Bits.has(request.eligible(), nodes[i])
          && outlooks.mayHaveRoom(nodes[i], request, latest)) {
        return true;
      }
    }
    return isAll();
  }
}
