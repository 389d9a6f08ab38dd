package org.slurmtwin.simulator.controller.node;

import static org.slurmtwin.simulator.controller.state.NodeFlag.DOWN;
import static org.slurmtwin.simulator.controller.state.NodeFlag.DRAIN;
import static org.slurmtwin.simulator.controller.state.NodeFlag.FAIL;
import static org.slurmtwin.simulator.controller.state.NodeFlag.FUTURE;
import static org.slurmtwin.simulator.controller.state.NodeFlag.HIDDEN;
import static org.slurmtwin.simulator.controller.state.NodeFlag.INVALID_REG;
import static org.slurmtwin.simulator.controller.state.NodeFlag.NOT_ON;
import static org.slurmtwin.simulator.controller.state.NodeFlag.NOT_RESPONDING;
import static org.slurmtwin.simulator.controller.state.NodeFlag.UNKNOWN;

import org.slurmtwin.simulator.controller.config.NodeHealthConfig;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.daemon.SchedulerWakeups;
import org.slurmtwin.simulator.controller.state.NodeFlag;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.JobResources;

/** What the controller concludes from a node's answers and silences. */
public final class NodeHealth {
  public final LastResponse responses;

  /** Nodes that have not registered with this controller yet. */
  public final long[] unregistered;

  /** When an unknown node first answered a ping. */
  private final long[] knownSince;

  private final NodeHealthConfig config;
  private final DaemonClock clock;
  private final NodeStates nodes;
  private final SchedulerWakeups wakeups;

  public NodeHealth(
      NodeHealthConfig config, DaemonClock clock, NodeStates nodes, SchedulerWakeups wakeups) {
    this.config = config;
    this.clock = clock;
    this.nodes = nodes;
    this.wakeups = wakeups;
    responses = new LastResponse(nodes.table.size(), nodes.table.words());
    unregistered = nodes.emptySet();
    knownSince = new long[nodes.table.size()];
    for (int node = 0; node < nodes.table.size(); node++) {
      responses.answered(node, clock.now() - 1);
      Bits.add(unregistered, node);
    }
  }

  /** Carries on from what the same process knew, before its table of nodes grew. */
  public void inherit(NodeHealth earlier) {
    for (int node = 0; node < earlier.nodes.table.size(); node++) {
      responses.reset(node, earlier.responses.of(node));
      Bits.set(unregistered, node, Bits.has(earlier.unregistered, node));
    }
  }

  /** A slurmd that is asked to register does so before it answers, unless it is held up. */
  public boolean hasJustAnswered(int node) {
    return knownSince[node] == clock.now();
  }

  /** The node has answered a message that was sent in that second. */
  public void answered(int node, long sent) {
    responses.answered(node, sent);
    if (Bits.has(nodes.unsettled, node)) {
      markAlive(node);
    }
  }

  public void answered(JobResources allocation, long sent) {
    for (int k = 0; k < allocation.size(); k++) {
      if (Bits.has(nodes.reachable, allocation.node(k))) {
        answered(allocation.node(k), sent);
      }
    }
  }

  public void pinged(long[] answering, long sent) {
    if (Bits.isEmpty(answering)) {
      return;
    }
    responses.pinged(answering, sent);
    for (int word = 0; word < answering.length; word++) {
      for (long bits = answering[word] & nodes.unsettled[word]; bits != 0; bits &= bits - 1) {
        int node = Bits.lowest(word, bits);
        if (nodes.is(node, UNKNOWN)) {
          knownSince[node] = clock.now();
        }
        markAlive(node);
      }
    }
    wakeups.nodesUpdated();
  }

  public void silent(int node) {
    if (!nodes.is(node, NOT_ON | FUTURE | NodeFlag.REBOOT_ISSUED)) {
      nodes.change(node, NOT_RESPONDING, 0);
    }
  }

  /** The node is no longer unknown or silent, and ReturnToService may bring it back. */
  public void markAlive(int node) {
    if (nodes.is(node, NOT_ON | FUTURE | NodeFlag.REBOOT_ISSUED)) {
      return;
    }
    boolean returns =
        nodes.is(node, DOWN)
            && !nodes.is(node, INVALID_REG)
            && (config.returnToService() == 2
                || (config.returnToService() == 1
                    && nodes.reason(node).equals(NodeStates.NOT_RESPONDING_REASON)));
    if (returns || nodes.is(node, UNKNOWN)) {
      nodes.setIdleSince(node, clock.now());
    }
    if (returns && !nodes.is(node, DRAIN | FAIL)) {
      nodes.setReason(node, "");
    }
    nodes.change(node, 0, UNKNOWN | NOT_RESPONDING | HIDDEN | (returns ? DOWN : 0));
  }
}
