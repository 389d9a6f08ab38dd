package org.slurmtwin.simulator.controller.policy;

import org.slurmtwin.simulator.controller.state.JobsByEnd;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.JobResources;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/**
 * Busy nodes, each of which is closed until the last job on it has ended. Backfill asks about ever
 * later times, so each answer goes on from the one before.
 */
final class ClosedNodes {
  private final long[] closed;
  private final long[] taken;

  /** For each busy node, the index of the last job on it. */
  private final int[] lastJob;

  private JobsByEnd jobs = new JobsByEnd();
  private int ended;

  ClosedNodes(NodeTable table) {
    closed = new long[table.words()];
    taken = new long[table.words()];
    lastJob = new int[table.size()];
  }

  /** Call it whenever the jobs have changed, and then {@link #closeAllBut}. */
  void setJobs(JobsByEnd running) {
    jobs = running;
    for (int i = 0; i < jobs.size(); i++) {
      JobResources allocation = jobs.get(i).allocation;
      for (int k = 0; k < allocation.size(); k++) {
        lastJob[allocation.node(k)] = i;
      }
    }
  }

  /** Goes back to the present. All idle nodes must be among the open ones. */
  void closeAllBut(long[] open) {
    for (int word = 0; word < closed.length; word++) {
      closed[word] = ~open[word];
    }
    ended = 0;
  }

  /**
   * Takes from the set the nodes that are still closed after that second, which is no earlier than
   * the last one.
   *
   * @return when the first of those opens; {@link EventQueue#NEVER} if there is none
   */
  long removeFrom(long[] nodes, long time) {
    for (; ended < jobs.size() && jobs.end(ended) <= time; ended++) {
      takeLastOf(ended, closed);
    }
    Bits.copy(nodes, taken);
    Bits.retainAll(taken, closed);
    Bits.removeAll(nodes, closed);
    for (int i = Bits.isEmpty(taken) ? jobs.size() : ended; i < jobs.size(); i++) {
      if (takeLastOf(i, taken)) {
        return jobs.end(i);
      }
    }
    return EventQueue.NEVER;
  }

  /** Takes from the set the nodes on which that job is the last, and says if there was any. */
  private boolean takeLastOf(int index, long[] nodes) {
    if (!jobs.get(index).touches(nodes)) {
      return false;
    }
    JobResources allocation = jobs.get(index).allocation;
    boolean any = false;
    for (int k = 0; k < allocation.size(); k++) {
      int node = allocation.node(k);
      if (lastJob[node] == index && Bits.has(nodes, node)) {
        Bits.remove(nodes, node);
        any = true;
      }
    }
    return any;
  }
}
