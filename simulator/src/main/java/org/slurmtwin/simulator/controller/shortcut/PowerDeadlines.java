package org.slurmtwin.simulator.controller.shortcut;

import java.util.BitSet;
import java.util.function.IntPredicate;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.controller.power.DueNodes;
import org.slurmtwin.simulator.controller.power.PowerSchedule;
import org.slurmtwin.simulator.controller.power.RateLimit;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.topology.placement.cluster.Bits;

/**
 * Spares power saving a look at every node in every scan. A node's deadline changes only when the
 * node does, so the earliest of each 64 is kept, and a scan looks only where that has passed.
 */
public final class PowerDeadlines implements DueNodes {
  private final PowerSchedule schedule;
  private final NodeStates nodes;
  private final RateLimit resumes;
  private final RateLimit suspends;

  /** For each word of nodes, a second before which none of them is due. */
  private final long[] dueByWord;

  /** Nodes that are due but found no token. They are looked at again only when there is one. */
  private final long[] starved;

  /** Deadlines that have moved leave the bounds too early, but must not keep the run alive. */
  private final BitSet hasDeadline = new BitSet();

  private long due;

  public PowerDeadlines(
      PowerSchedule schedule, NodeStates nodes, RateLimit resumes, RateLimit suspends) {
    this.schedule = schedule;
    this.nodes = nodes;
    this.resumes = resumes;
    this.suspends = suspends;
    dueByWord = nodes.emptySet();
    starved = nodes.emptySet();
  }

  @Override
  public long nextDue() {
    return hasDeadline.isEmpty() ? EventQueue.NEVER : due;
  }

  @Override
  public boolean skipsQuietScans() {
    return true;
  }

  @Override
  public void changed(int node) {
    Bits.remove(starved, node);
    long time = schedule.dueAt(node);
    hasDeadline.set(node, time < EventQueue.NEVER);
    dueByWord[node >> 6] = Math.min(dueByWord[node >> 6], time);
    due = Math.min(due, time);
  }

  @Override
  public void forEachDue(long now, long[] paidFor, IntPredicate act) {
    due = EventQueue.NEVER;
    for (int word = 0; word < dueByWord.length; word++) {
      long visit = paidFor[word];
      visit |= resumes.hasToken(now) ? starved[word] & nodes.bootingOrOff[word] : 0;
      visit |= suspends.hasToken(now) ? starved[word] & nodes.load.idle()[word] : 0;
      if (dueByWord[word] <= now) {
        dueByWord[word] = EventQueue.NEVER;
        visit = Bits.within(word, 0, nodes.table.size());
      }
      for (; visit != 0; visit &= visit - 1) {
        int node = Bits.lowest(word, visit);
        if (schedule.dueAt(node) <= now && !act.test(node)) {
          Bits.add(starved, node);
        } else {
          changed(node);
        }
      }
      due = Math.min(due, starved[word] != 0 ? now : dueByWord[word]);
    }
  }
}
