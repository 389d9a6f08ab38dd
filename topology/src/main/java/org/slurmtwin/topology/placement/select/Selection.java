package org.slurmtwin.topology.placement.select;

import java.util.Arrays;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.Counts;
import org.slurmtwin.topology.placement.cluster.NodeGroups;
import org.slurmtwin.topology.placement.cluster.NodeTable;
import org.slurmtwin.topology.placement.request.JobDetails;

/** The nodes taken in one try, and what the job still needs. All choosers count alike. */
final class Selection {
  final long[] taken;
  boolean firstTry;

  /** These may fall below 0. */
  int wantedNodesLeft;

  int minNodesLeft;
  int maxNodesLeft;
  long cpusLeft;
  long gpusLeft;

  private final AvailableResources offers;
  private int optionalNodes;
  private long budget;
  private boolean countsGpus;

  Selection(NodeTable table, AvailableResources offers) {
    this.offers = offers;
    taken = new long[table.words()];
  }

  /** Forgets all that was taken. */
  void restart(SelectionTarget target) {
    Arrays.fill(taken, 0);
    Bits.copy(offers.candidates, offers.usable);
    aimAt(target);
  }

  /** Counts afresh, but keeps the nodes taken. */
  void aimAt(SelectionTarget target) {
    countsGpus = target.gpus > 0;
    wantedNodesLeft = countsGpus ? target.minNodes : target.wantedNodes;
    minNodesLeft = target.minNodes;
    maxNodesLeft = target.maxNodes;
    optionalNodes = wantedNodesLeft - target.minNodes;
    cpusLeft = target.cpus;
    gpusLeft = target.gpus;
    budget = Math.max(target.cpus, Counts.saturated(offers.job().cpusPerGpu(), target.gpus));
  }

  /** From now on each node is credited with all that it offers. */
  void liftBudget() {
    budget = Long.MAX_VALUE;
  }

  boolean isDone() {
    return wantedNodesLeft <= 0 && cpusLeft <= 0 && gpusLeft <= 0;
  }

  /** Whether the job takes no further node, because it needs none or may have none. */
  boolean isClosed() {
    return isDone() || maxNodesLeft <= 0;
  }

  /** Whether the job can settle for what it has. */
  boolean suffices() {
    return minNodesLeft <= 0 && cpusLeft <= 0 && gpusLeft <= 0;
  }

  boolean countsGpus() {
    return countsGpus;
  }

  /** Whether a group with so much on offer could complete the job. */
  boolean fits(int nodes, long cpus, long gpus) {
    return nodes >= wantedNodesLeft - optionalNodes && cpus >= cpusLeft && gpus >= gpusLeft;
  }

  /** Returns false if a required node has nothing to give. */
  boolean takeRequired(SelectionTarget target) {
    long[] required = target.required;
    if (required == null) {
      return true;
    }
    for (int node = Bits.next(required, 0); node >= 0; node = Bits.next(required, node + 1)) {
      if (maxNodesLeft <= 0 || offers.look(node, this) == 0) {
        return false;
      }
      take(node);
    }
    return true;
  }

  /** Takes a node that has been looked at. */
  void take(int node) {
    take(node, offers.cpus[offers.slot(node)]);
  }

  /** Takes a node as if it offered so many CPUs. Its slot then holds what it is credited with. */
  void take(int node, int offered) {
    JobDetails job = offers.job();
    int slot = offers.own(node);
    int credit = offered;
    if (!job.wholeNodes()) {
      long keptBack = Math.max(0L, minNodesLeft - 1) * job.grainOn(offers.hardware(node));
      if (credit > budget - keptBack) {
        credit = (int) Math.max(budget - keptBack, Math.max(job.floorCpus(), offers.gpuCpus[slot]));
        offers.room[slot] = credit; // odd: the cut outlasts this try
      }
    }
    offers.cpus[slot] = credit;
    if (countsGpus) {
      if (gpusLeft > 0) {
        offers.gpus[slot] = (int) Math.min(offers.gpus[slot], gpusLeft);
      }
      offers.tasks[slot] = Math.min(offers.tasks[slot], credit / job.cpusPerTask());
      gpusLeft -= offers.gpus[slot];
    }
    Bits.add(taken, node);
    wantedNodesLeft--;
    minNodesLeft--;
    maxNodesLeft--;
    cpusLeft -= credit;
    budget -= credit;
  }

  /** Takes a group's nodes that are in a set, in node order, until the job is closed. */
  void takeAll(NodeGroups groups, int group, long[] among) {
    for (int entry = groups.from(group); entry < groups.to(group); entry++) {
      int word = groups.word(entry);
      long nodes = groups.bits(entry) & among[word] & ~taken[word];
      for (; nodes != 0; nodes &= nodes - 1) {
        if (isClosed()) {
          return;
        }
        take(Bits.lowest(word, nodes));
      }
    }
  }
}
