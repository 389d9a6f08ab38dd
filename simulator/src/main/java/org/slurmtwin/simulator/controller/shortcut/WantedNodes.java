package org.slurmtwin.simulator.controller.shortcut;

import org.slurmtwin.simulator.controller.backfill.BackfillPlanner;
import org.slurmtwin.simulator.controller.node.NodeSelection;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.policy.Plugins;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.distribute.Choice;
import org.slurmtwin.topology.placement.request.NormalizedRequest;

/**
 * The few open nodes on which an entry's start depends. Reserving any other cannot change it.
 *
 * <p>A job that takes the first node that holds it depends on that node alone: reservations only
 * take candidates away, so no earlier one can turn up. Any other job depends on all that have room
 * for it.
 */
public final class WantedNodes {
  private static final int MOST = 16;

  private final NodeStates states;
  private final NodeSelection selection;
  private final BackfillPlanner planner;
  private final DeferredJobs deferred;
  private final FreeCapacityProfile capacity;
  private final NodeOutlooks outlooks;
  private final boolean reweighed;
  private final long[] candidates;
  private final Choice choice;

  private final int[] nodes = new int[MOST];

  /** When each is first reserved. */
  private final long[] reservedAt = new long[MOST];

  private int size;

  public WantedNodes(
      NodeStates states,
      NodeSelection selection,
      BackfillPlanner planner,
      DeferredJobs deferred,
      FreeCapacityProfile capacity,
      NodeOutlooks outlooks,
      Plugins plugins) {
    this.states = states;
    this.selection = selection;
    this.planner = planner;
    this.deferred = deferred;
    this.capacity = capacity;
    this.outlooks = outlooks;
    reweighed = plugins.nodeWeight().isPresent();
    candidates = states.emptySet();
    choice = Choice.ofNodesOnly(states.table);
  }

  /** Returns false if there are too many to be worth a look at each. */
  boolean find(JobQueueEntry entry) {
    NormalizedRequest request = entry.request;
    if (request.countsDecide() && !request.firstFit) {
      return false;
    }
    planner.candidatesNow(entry, candidates);
    long[] wanted = candidates;
    if (request.firstFit && request.details.jobGpus() <= 1 && !reweighed) {
      Bits.retainAll(candidates, states.backfillable);
      if (!selection.toStart(request, candidates, states.load, choice)) {
        return false;
      }
      wanted = choice.nodes();
    } else if (selection.keepWithRoom(request, candidates, states.load) > MOST) {
      return false;
    }
    size = 0;
    for (int node = Bits.next(wanted, 0); node >= 0; node = Bits.next(wanted, node + 1)) {
      outlooks.lookAt(node, deferred.runningAtFirst(), !deferred.hasStarts());
      reservedAt[size] = capacity.lastsUntil(entry.partition, node);
      nodes[size++] = node;
    }
    return true;
  }

  int first() {
    return size == 0 ? -1 : nodes[0];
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
    return false;
  }
}
