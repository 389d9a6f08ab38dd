package org.slurmtwin.simulator.controller;

import java.util.Arrays;
import org.slurmtwin.simulator.engine.Agenda;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/** What the controller saves of its nodes, by node index. */
final class NodeRecords {
  int[] flags = {};

  /** {@link Agenda#NEVER} for a node that is off, and so is not suspended again. */
  long[] idleSince = {};

  /** The time of the last Resume or Suspend call. */
  long[] calledAt = {};

  String[] reason = {};

  /** Adds records for the nodes that the table has gained. */
  void growTo(NodeTable table) {
    int known = flags.length;
    flags = Arrays.copyOf(flags, table.size());
    idleSince = Arrays.copyOf(idleSince, table.size());
    calledAt = Arrays.copyOf(calledAt, table.size());
    reason = Arrays.copyOf(reason, table.size());
    for (int node = known; node < table.size(); node++) {
      reset(node, table);
    }
  }

  void reset(int node, NodeTable table) {
    flags[node] = table.exists(node) ? NodeFlag.initial(table.spec(node).state()) : NodeFlag.FUTURE;
    idleSince[node] = Agenda.NEVER;
    reason[node] = "";
  }

  void copy(int node, NodeRecords from) {
    flags[node] = from.flags[node];
    idleSince[node] = from.idleSince[node];
    calledAt[node] = from.calledAt[node];
    reason[node] = from.reason[node];
  }
}
