package org.slurmtwin.simulator.controller.sched;

import java.util.Arrays;
import org.slurmtwin.model.Resources;
import org.slurmtwin.simulator.controller.config.PreemptConfig;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.node.NodeSelection;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.controller.policy.SchedulingRules;
import org.slurmtwin.simulator.controller.reason.JobReason;
import org.slurmtwin.simulator.controller.reason.PendingReason;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.JobsByEnd;
import org.slurmtwin.simulator.controller.state.PartitionRecord;
import org.slurmtwin.simulator.controller.state.RunningJob;
import org.slurmtwin.simulator.controller.state.RunningJobs;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.NodeLoad;

/**
 * Why the main scheduler found no nodes for an entry. Only a job that waits for busy nodes blocks
 * others; one whose nodes are reserved or unavailable is passed over.
 */
public final class WaitDiagnosis {
  private final DaemonClock clock;
  private final NodeStates nodes;
  private final SchedulingRules rules;
  private final NodeSelection selection;
  private final JobsByEnd running;
  private final boolean preempts;
  private final NodeLoad empty;
  private final long[] looked;

  // Many jobs get the same list of nodes, which is dear to spell out.
  private long[] lastUnavailable = {};
  private JobReason lastReason = PendingReason.NODES_UNAVAILABLE;

  public WaitDiagnosis(
      PreemptConfig preempt,
      DaemonClock clock,
      NodeStates nodes,
      RunningJobs running,
      SchedulingRules rules,
      NodeSelection selection) {
    this.clock = clock;
    this.nodes = nodes;
    this.rules = rules;
    this.selection = selection;
    this.running = running.byEnd;
    preempts = preempt.type() != PreemptConfig.Type.NONE;
    empty = new NodeLoad(nodes.table);
    looked = nodes.emptySet();
  }

  /** {@code available} are the nodes that are up, and that no job ahead of it has blocked. */
  JobReason of(JobQueueEntry entry, long[] available) {
    if (rules.mayCloseNodes() && lacksOnlyReservedNodes(entry)) {
      return PendingReason.NODES_RESERVED;
    }
    return lacksOnlyAbsentNodes(entry, available)
        ? unavailable(entry.partition)
        : PendingReason.RESOURCES;
  }

  /** Whether reservations leave the job too few nodes, and no job is on any that they leave. */
  private boolean lacksOnlyReservedNodes(JobQueueEntry entry) {
    long[] left = entry.request.eligible().clone();
    return rules.narrow(entry, clock.now(), entry.limit, left) != EventQueue.NEVER
        && Bits.containsAll(nodes.load.idle(), left)
        && Bits.containsAll(nodes.startable, left)
        && !selection.fits(entry.request, left, nodes.load);
  }

  /**
   * Whether its partition has nodes enough, but the job would not fit on them even if they were
   * idle, and none of them counts as busy.
   */
  private boolean lacksOnlyAbsentNodes(JobQueueEntry entry, long[] available) {
    return !Bits.containsAll(available, entry.request.eligible())
        && countAmong(entry.partition.members, available) >= entry.request.minNodes()
        && !anyCountsAsBusy(entry, available)
        && !selection.fits(entry.request, available, empty);
  }

  /**
   * A node is busy while it is completing or, on a cluster without preemption, if the job cannot
   * share it with those on it. Slurm does not look at GRES for this.
   */
  private boolean anyCountsAsBusy(JobQueueEntry entry, long[] available) {
    Resources asked = entry.job.status.request.resources();
    Bits.copy(
        asked.gres().isEmpty() || !asked.constraint().isEmpty()
            ? entry.request.eligible()
            : entry.partition.members,
        looked);
    Bits.retainAll(looked, available);
    if (!Bits.containsAll(nodes.startable, looked)) {
      return true;
    }
    if (preempts || Bits.containsAll(nodes.load.idle(), looked)) {
      return false;
    }
    boolean busy = entry.request.wholeNodes();
    for (int i = 0; !busy && i < running.size(); i++) {
      RunningJob other = running.get(i);
      busy =
          other.job.status.request.resources().exclusive() == Resources.Exclusive.NODE
              && other.touches(looked);
    }
    return busy;
  }

  private static int countAmong(long[] some, long[] others) {
    int count = 0;
    for (int word = 0; word < some.length; word++) {
      count += Long.bitCount(some[word] & others[word]);
    }
    return count;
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
