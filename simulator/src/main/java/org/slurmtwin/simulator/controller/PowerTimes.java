package org.slurmtwin.simulator.controller;

import java.util.Arrays;
import org.slurmtwin.model.Partition;
import org.slurmtwin.simulator.engine.Agenda;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/**
 * SuspendTime and the two time-outs of each node: its own, its partitions' largest, or the
 * cluster's.
 */
final class PowerTimes {
  final long[] suspendTime;
  final long[] suspendTimeout;
  final long[] resumeTimeout;

  PowerTimes(Context context) {
    suspendTime = perNode(context, "SuspendTime", Agenda.NEVER);
    suspendTimeout = perNode(context, "SuspendTimeout", 30);
    resumeTimeout = perNode(context, "ResumeTimeout", 60);
  }

  private static long[] perNode(Context context, String key, long fallback) {
    NodeTable table = context.table();
    long[] values = new long[table.size()];
    Arrays.fill(values, -1);
    for (Partition partition : context.cluster().partitions()) {
      long own = partition.settings().number(key, -1);
      long[] members = table.members(partition);
      for (int node = own < 0 ? -1 : Bits.next(members, 0);
          node >= 0;
          node = Bits.next(members, node + 1)) {
        values[node] = Math.max(values[node], own);
      }
    }
    long usual = context.seconds(key, fallback);
    for (int node = 0; node < values.length; node++) {
      values[node] =
          Math.min(
              Agenda.NEVER,
              table.spec(node).settings().number(key, values[node] < 0 ? usual : values[node]));
    }
    return values;
  }
}
