package org.slurmtwin.simulator.controller.shortcut;

import org.slurmtwin.simulator.controller.backfill.BackfillWindow;
import org.slurmtwin.simulator.controller.backfill.FutureLoads;
import org.slurmtwin.simulator.controller.backfill.NodeSpace;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.controller.policy.SchedulingRules;
import org.slurmtwin.simulator.controller.state.JobsByEnd;
import org.slurmtwin.simulator.controller.state.RunningJobs;
import org.slurmtwin.topology.placement.request.NormalizedRequest;

/** What entries that are yet to be planned could at most find in the plan, or add to it. */
public final class PlanBounds {
  private final NodeStates nodes;
  private final JobsByEnd running;
  private final SchedulingRules rules;
  private final NodeSpace space;
  private final BackfillWindow window;
  private final FutureLoads future;
  private final long[] unreserved;
  private long endEdgesVersion = -1;
  private int endEdges;

  /** The slot in which the last search found enough begins here. */
  private long enoughAt;

  public PlanBounds(
      NodeStates nodes,
      RunningJobs running,
      SchedulingRules rules,
      NodeSpace space,
      BackfillWindow window,
      FutureLoads future) {
    this.nodes = nodes;
    this.running = running.byEnd;
    this.rules = rules;
    this.space = space;
    this.window = window;
    this.future = future;
    unreserved = nodes.emptySet();
  }

  /**
   * Whether so many more reservations, and the entry after them, are sure to be reached. Each adds
   * at most two edges. Unless a rule closes nodes, it begins at an edge that is there already or at
   * the end of a running job, so its end is the only edge of its own.
   */
  boolean hasRoomFor(int reservations) {
    return space.hasRoomFor(2 * (reservations - 1))
        || (!rules.mayCloseNodes() && space.hasRoomFor(reservations - 1 + endEdges()));
  }

  /**
   * No job of that length that starts by {@code latest} finds more CPUs than this. The search stops
   * at {@code enough}.
   */
  long mostCpus(JobsByEnd jobs, NormalizedRequest request, long length, long latest) {
    long enough = request.minCpus();
    if (latest >= window.end()) {
      return enough;
    }

    // Most searches succeed, and where the last one did.
    int likely = space.slotAt(Math.min(enoughAt, latest), 0);
    long most = cpusFrom(jobs, request, likely, length, latest);
    for (int slot = 0; most < enough && space.begin(slot) <= latest; slot++) {
      most = slot == likely ? most : Math.max(most, cpusFrom(jobs, request, slot, length, latest));
      enoughAt = most >= enough ? space.begin(slot) : enoughAt;
    }
    return most;
  }

  private long cpusFrom(
      JobsByEnd jobs, NormalizedRequest request, int slot, long length, long latest) {
    space.unreserved(nodes.plannable, slot, space.begin(slot) + length, unreserved);
    future.lookFrom(jobs, unreserved);
    return future.mostCpus(request, jobs.endingBy(Math.min(latest, space.begin(slot + 1) - 1)));
  }

  /** How many different edges the ends of running jobs can make. */
  private int endEdges() {
    if (endEdgesVersion != running.version()) {
      endEdgesVersion = running.version();
      endEdges = 0;
      long nextEdge = Long.MIN_VALUE;
      for (int i = 0; i < running.size(); i++) {
        if (running.end(i) >= nextEdge) {
          nextEdge = window.roundDown(running.end(i)) + window.resolution;
          endEdges++;
        }
      }
    }
    return endEdges;
  }
}
