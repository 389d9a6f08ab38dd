package org.slurmtwin.simulator.controller.state;

import java.util.Arrays;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/** What the controller saves of its nodes, by node index. */
public final class NodeRecords {
  public int[] flags = {};

  /** {@link EventQueue#NEVER} for a node that is off, and so is not suspended again. */
  public long[] idleSince = {};

  /** The time of the last Resume or Suspend call. */
  public long[] calledAt = {};

  public String[] reason = {};
  public long[] reasonTime = {};

  /** A new controller doubts booting nodes, and a primary also fixed ones until they answer. */
  public void afterRestart(boolean asPrimary) {
    int notFixed = NodeFlag.CLOUD | NodeFlag.DOWN | NodeFlag.FUTURE | NodeFlag.NOT_ON;
    for (int node = 0; node < flags.length; node++) {
      if ((flags[node] & NodeFlag.POWERING_UP) != 0) {
        flags[node] |= NodeFlag.DOUBTED;
      } else if (asPrimary && (flags[node] & notFixed) == 0) {
        flags[node] = (flags[node] & ~NodeFlag.NOT_RESPONDING) | NodeFlag.UNKNOWN;
      }
      flags[node] &= ~NodeFlag.HIDDEN;
    }
  }

  /** Adds records for the nodes that the table has gained. */
  void growTo(NodeTable table) {
    int known = flags.length;
    flags = Arrays.copyOf(flags, table.size());
    idleSince = Arrays.copyOf(idleSince, table.size());
    calledAt = Arrays.copyOf(calledAt, table.size());
    reason = Arrays.copyOf(reason, table.size());
    reasonTime = Arrays.copyOf(reasonTime, table.size());
    for (int node = known; node < table.size(); node++) {
      reset(node, table);
    }
  }

  void reset(int node, NodeTable table) {
    flags[node] = table.exists(node) ? NodeFlag.initial(table.spec(node).state()) : NodeFlag.FUTURE;
    idleSince[node] = EventQueue.NEVER;
    reason[node] = "";
  }

  void copy(int node, NodeRecords from) {
    flags[node] = from.flags[node];
    idleSince[node] = from.idleSince[node];
    calledAt[node] = from.calledAt[node];
    reason[node] = from.reason[node];
    reasonTime[node] = from.reasonTime[node];
  }
}
