package org.slurmtwin.topology.placement.select;

import java.util.Arrays;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.NodeGroups;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/**
 * The nodes that a tree or block may draw on: whole tiers, best first, until they hold the job. The
 * job gets all nodes of the tiers before the last, wherever they are.
 */
final class NodePool {
  final long[] nodes;

  private final AvailableResources offers;
  private final Selection selection;
  private final Tiers tiers;
  private int tiersUsed;

  NodePool(NodeTable table, AvailableResources offers, Selection selection, Tiers tiers) {
    this.offers = offers;
    this.selection = selection;
    this.tiers = tiers;
    nodes = new long[table.words()];
  }

  /** Forms the pool from untaken nodes, and returns whether it can complete the job. */
  boolean form(long[] within) {
    tiers.sort(within);
    NodeGroups groups = tiers.groups;
    Arrays.fill(nodes, 0);
    int count = 0;
    long cpus = 0;
    long gpus = 0;
    for (tiersUsed = 0; tiersUsed < groups.size(); ) {
      groups.addTo(tiersUsed, nodes);
      count += groups.count(tiersUsed, within);
      cpus += offers.sum(offers.cpus, groups, tiersUsed, within);
      gpus += selection.countsGpus() ? offers.sum(offers.gpus, groups, tiersUsed, within) : 0;
      tiersUsed++;
      if (count >= selection.wantedNodesLeft && selection.fits(count, cpus, gpus)) {
        return true;
      }
    }
    return selection.fits(count, cpus, gpus);
  }

  /** Takes the tiers before the last, in node order; returns whether there were any. */
  boolean takeBetterTiers() {
    if (tiersUsed < 2) {
      return false;
    }
    tiers.groups.removeFrom(tiersUsed - 1, nodes);
    for (int node = Bits.next(nodes, 0);
        node >= 0 && selection.maxNodesLeft > 0;
        node = Bits.next(nodes, node + 1)) {
      selection.take(node);
    }
    tiers.groups.addTo(tiersUsed - 1, nodes);
    Bits.removeAll(nodes, selection.taken);
    return true;
  }
}
