package org.slurmtwin.simulator.controller.config;

import java.util.Arrays;
import org.slurmtwin.model.Partition;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/**
 * SuspendTime and the two time-outs of each node, in seconds: its own, else the largest among its
 * partitions, else the cluster's. Without power saving only ResumeTimeout is set, for reboots.
 */
public final class PowerTimes {
  private final long[] suspendTime;
  private final long[] suspendTimeout;
  private final long[] resumeTimeout;

  public PowerTimes(NodeTable table, PowerConfig config) {
    long[] none = new long[table.size()];
    suspendTime = config.enabled() ? perNode(table, "SuspendTime", EventQueue.NEVER) : none;
    suspendTimeout = config.enabled() ? perNode(table, "SuspendTimeout", 30) : none;
    resumeTimeout =
        config.enabled() || table.cluster().settings().has("RebootProgram")
            ? perNode(table, "ResumeTimeout", 60)
            : none;
  }

  public long suspendTime(int node) {
    return suspendTime[node];
  }

  public long suspendTimeout(int node) {
    return suspendTimeout[node];
  }

  public long resumeTimeout(int node) {
    return resumeTimeout[node];
  }

  private static long[] perNode(NodeTable table, String key, long fallback) {
    long[] values = new long[table.size()];
    Arrays.fill(values, -1);
    for (Partition partition : table.cluster().partitions()) {
      long own = partition.settings().number(key, -1);
      if (own >= 0) {
        for (int node : Bits.toArray(table.members(partition))) {
          values[node] = Math.max(values[node], own);
        }
      }
    }
    long usual = table.cluster().settings().number(key, fallback);
    for (int node = 0; node < values.length; node++) {
      long inherited = values[node] < 0 ? usual : values[node];
      values[node] = Math.min(EventQueue.NEVER, table.spec(node).settings().number(key, inherited));
    }
    return values;
  }
}
