package org.slurmtwin.simulator.controller;

import static org.slurmtwin.simulator.controller.NodeFlag.DOWN;
import static org.slurmtwin.simulator.controller.NodeFlag.DRAIN;
import static org.slurmtwin.simulator.controller.NodeFlag.FAIL;
import static org.slurmtwin.simulator.controller.NodeFlag.FUTURE;
import static org.slurmtwin.simulator.controller.NodeFlag.HIDDEN;
import static org.slurmtwin.simulator.controller.NodeFlag.INVALID_REG;
import static org.slurmtwin.simulator.controller.NodeFlag.NOT_ON;
import static org.slurmtwin.simulator.controller.NodeFlag.NOT_RESPONDING;
import static org.slurmtwin.simulator.controller.NodeFlag.UNKNOWN;

import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.JobResources;

/** What the controller concludes from a node's answers and silences. */
final class NodeHealth {
  final LastAnswers answers;

  /** Nodes that have not registered with this controller yet. */
  final long[] unregistered;

  /** When an unknown node first answered a ping. */
  private final long[] knownSince;

  private final Context context;
  private final Nodes nodes;
  private final long returnToService;

  NodeHealth(Context context, Nodes nodes) {
    this.context = context;
    this.nodes = nodes;
    returnToService = context.settings().number("ReturnToService", 0);
    answers = new LastAnswers(context.table().size(), context.table().words());
    unregistered = context.noNodes();
    knownSince = new long[context.table().size()];
    for (int node = 0; node < context.table().size(); node++) {
      answers.answered(node, context.now() - 1);
      Bits.add(unregistered, node);
    }
  }

  /** Carries on from what the same process knew of a smaller table. */
  void inherit(NodeHealth earlier, int size) {
    for (int node = 0; node < size; node++) {
      answers.reset(node, earlier.answers.of(node));
      Bits.set(unregistered, node, Bits.has(earlier.unregistered, node));
    }
  }

  /** A slurmd that is asked to register does so before it answers, unless it is held up. */
  boolean hasJustAnswered(int node) {
    return knownSince[node] == context.now();
  }

  boolean returnsAfterAnyFailure() {
    return returnToService == 2;
  }

  void answered(int node, long sent) {
    answers.answered(node, sent);
    if (Bits.has(nodes.unsettled, node)) {
      settle(node);
    }
  }

  void answered(JobResources allocation, long sent) {
    for (int k = 0; k < allocation.size(); k++) {
      if (Bits.has(nodes.reachable, allocation.node(k))) {
        answered(allocation.node(k), sent);
      }
    }
  }

  void pinged(long[] answering, long sent) {
    if (Bits.isEmpty(answering)) {
      return;
    }
    answers.pinged(answering, sent);
    for (int word = 0; word < answering.length; word++) {
      for (long bits = answering[word] & nodes.unsettled[word]; bits != 0; bits &= bits - 1) {
        int node = Bits.lowest(word, bits);
        if (nodes.is(node, UNKNOWN)) {
          knownSince[node] = context.now();
        }
        settle(node);
      }
    }
    context.changes().nodeStamped();
  }

  void silent(int node) {
    if (!nodes.is(node, NOT_ON | FUTURE)) {
      nodes.change(node, NOT_RESPONDING, 0);
    }
  }

  /** The node is alive: it is no longer unknown or silent, and may come back into service. */
  void settle(int node) {
    if (nodes.is(node, NOT_ON | FUTURE)) {
      return;
    }
    boolean returns =
        nodes.is(node, DOWN)
            && !nodes.is(node, INVALID_REG)
            && (returnToService == 2
                || (returnToService == 1
                    && nodes.reason(node).equals(Nodes.NOT_RESPONDING_REASON)));
    if (returns || nodes.is(node, UNKNOWN)) {
      nodes.setIdleSince(node, context.now());
    }
    if (returns && !nodes.is(node, DRAIN | FAIL)) {
      nodes.setReason(node, "");
    }
    nodes.change(node, 0, UNKNOWN | NOT_RESPONDING | HIDDEN | (returns ? DOWN : 0));
  }
}
