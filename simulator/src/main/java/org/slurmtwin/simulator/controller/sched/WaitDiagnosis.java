package org.slurmtwin.simulator.controller.sched;

import java.util.Arrays;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.node.NodeSelection;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.controller.policy.SchedulingRules;
import org.slurmtwin.simulator.controller.reason.JobReason;
import org.slurmtwin.simulator.controller.reason.PendingReason;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.PartitionRecord;
import org.slurmtwin.simulator.engine.Agenda;
import org.slurmtwin.topology.placement.cluster.Bits;

/**
 * Why the main scheduler found no nodes for an entry. Only a job that waits for busy nodes blocks
 * others; one whose nodes are reserved or unavailable is passed over.
 */
public final class WaitDiagnosis {
  private final DaemonClock clock;
  private final NodeStates nodes;
  private final SchedulingRules rules;
  private final NodeSelection selection;

  // Many jobs get the same list of nodes, which is dear to spell out.
  private long[] lastUnavailable = {};
  private JobReason lastReason = PendingReason.NODES_UNAVAILABLE;

  public WaitDiagnosis(
      DaemonClock clock, NodeStates nodes, SchedulingRules rules, NodeSelection selection) {
    this.clock = clock;
    this.nodes = nodes;
    this.rules = rules;
    this.selection = selection;
  }

  /** {@code open} are the nodes that no job ahead of it has blocked. */
  JobReason of(JobQueueEntry entry, long[] open) {
    if (!rules.isIdle() && lacksOnlyReservedNodes(entry)) {
      return PendingReason.NODES_RESERVED;
    }
    return lacksOnlyAbsentNodes(entry, open)
        ? unavailable(entry.partition)
        : PendingReason.RESOURCES;
  }

  /** Whether reservations leave the job too few nodes, and no job is on any that they leave. */
  private boolean lacksOnlyReservedNodes(JobQueueEntry entry) {
    long[] left = entry.request.eligible().clone();
    return rules.narrow(entry, clock.now(), entry.limit, left) != Agenda.NEVER
        && Bits.containsAll(nodes.load.idle(), left)
        && Bits.containsAll(nodes.startable, left)
        && !selection.fits(entry.request, left, nodes.load);
  }

  /** Whether its partition has nodes enough, but not of its kind, and none of its kind is busy. */
  private boolean lacksOnlyAbsentNodes(JobQueueEntry entry, long[] open) {
    long[] eligible = entry.request.eligible();
    long absent = 0;
    int present = 0;
    for (int w = 0; w < open.length; w++) {
      long completing = nodes.plannable[w] & ~nodes.startable[w];
      if ((eligible[w] & (completing | (open[w] & ~nodes.load.idle()[w]))) != 0) {
        return false;
      }
      absent |= eligible[w] & ~open[w];
      present += Long.bitCount(entry.partition.members[w] & (open[w] | completing));
    }
    // It may have just preempted a job, whose nodes will do.
    return absent != 0
        && present >= entry.request.minNodes()
        && !selection.fits(entry.request, open, nodes.load);
  }

  private JobReason unavailable(PartitionRecord partition) {
    long[] absent = partition.members.clone();
    Bits.removeAll(absent, nodes.plannable);
    if (!Arrays.equals(absent, lastUnavailable)) {
      lastUnavailable = absent;
      lastReason =
          PendingReason.NODES_UNAVAILABLE.printedAs(
              PendingReason.NODES_UNAVAILABLE.text() + nodes.namesOf(absent));
    }
    return lastReason;
  }
}
