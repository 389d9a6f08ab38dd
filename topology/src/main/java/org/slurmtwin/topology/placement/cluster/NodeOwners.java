package org.slurmtwin.topology.placement.cluster;

import java.util.HashMap;
import java.util.Map;
import org.slurmtwin.topology.allocation.Allocation;

/**
 * Whose jobs run on each node, for {@code --exclusive=user} and ExclusiveUser. Slurm applies these
 * to the jobs that run now, even when it plans for later, so they are no part of a {@link
 * NodeLoad}.
 */
public final class NodeOwners {
  private final int words;
  private final NodeMarks busy;
  private final NodeMarks owned;
  private final Map<String, NodeMarks> busyBy = new HashMap<>();
  private final Map<String, NodeMarks> ownedBy = new HashMap<>();

  public NodeOwners(NodeTable table) {
    words = table.words();
    busy = new NodeMarks(words);
    owned = new NodeMarks(words);
  }

  /**
   * Enters a job that starts.
   *
   * @param exclusiveUser whether it closes its nodes to other users
   */
  public void add(Allocation job, String user, boolean exclusiveUser) {
    change(job, user, exclusiveUser, 1);
  }

  /** Removes a job, given as it was added. */
  public void remove(Allocation job, String user, boolean exclusiveUser) {
    change(job, user, exclusiveUser, -1);
  }

  private void change(Allocation job, String user, boolean exclusiveUser, int by) {
    mark(job, user, busy, busyBy, by);
    if (exclusiveUser) {
      mark(job, user, owned, ownedBy, by);
    }
  }

  private void mark(
      Allocation job, String user, NodeMarks all, Map<String, NodeMarks> byUser, int by) {
    NodeMarks own = byUser.computeIfAbsent(user, name -> new NodeMarks(words));
    for (int k = 0; k < job.size(); k++) {
      all.change(job.node(k), by);
      own.change(job.node(k), by);
    }
    if (own.isEmpty()) {
      byUser.remove(user);
    }
  }

  /** Removes the nodes that a job of this user may not have. */
  public void narrow(long[] candidates, String user, boolean exclusiveUser) {
    NodeMarks all = exclusiveUser ? busy : owned;
    NodeMarks own = (exclusiveUser ? busyBy : ownedBy).get(user);
    for (int word = 0; word < words && !all.isEmpty(); word++) {
      long closed = all.set[word];
      for (long rest = own == null ? 0 : own.set[word]; rest != 0; rest &= rest - 1) {
        int node = Bits.lowest(word, rest);
        closed &= own != null && own.count(node) == all.count(node) ? ~(1L << node) : -1L;
      }
      candidates[word] &= ~closed;
    }
  }
}
