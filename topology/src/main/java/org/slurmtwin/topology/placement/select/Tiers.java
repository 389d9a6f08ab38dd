package org.slurmtwin.topology.placement.select;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.NodeGroups;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/**
 * Orders nodes by what Slurm calls their weight for a job: rank, then Weight, then more usable
 * GPUs. Nodes that are equal in all three form a tier.
 */
final class Tiers {
  private static final int MAX_GPUS = 0xffff;

  /** The tiers found by the last {@link #sort}, best first. */
  final NodeGroups groups = new NodeGroups();

  private final AvailableResources offers;
  private final NodeGroups byWeight;
  private final int[] weightOrder;

  /** For each node, the nodes of its word that have its Weight. */
  private final long[] ofSameWeight;

  Tiers(NodeTable table, AvailableResources offers) {

    this.offers = offers;
    Map<Long, IntStream.Builder> nodes = new TreeMap<>();
    for (int node = 0; node < table.size(); node++) {
      nodes.computeIfAbsent(table.spec(node).weight(), weight -> IntStream.builder()).add(node);
    }
    List<int[]> classes = new ArrayList<>();
    weightOrder = new int[table.size()];
    for (IntStream.Builder builder : nodes.values()) {
      int[] members = builder.build().toArray();
      for (int node : members) {
        weightOrder[node] = classes.size();
      }
      classes.add(members);
    }
    byWeight = NodeGroups.of(classes);
    ofSameWeight = new long[table.size()];
    for (int entry = 0; entry < byWeight.from(byWeight.size()); entry++) {
      for (long rest = byWeight.bits(entry); rest != 0; rest &= rest - 1) {
        ofSameWeight[Bits.lowest(byWeight.word(entry), rest)] = byWeight.bits(entry);
      }
    }
  }

  /** Lower is better. */
  long weight(int node) {
    long order = (long) offers.ranking().rankOf(node) * byWeight.size() + weightOrder[node];
    return offers.job().gpus() == null ? order : (order << 16) + MAX_GPUS - gpus(node);
  }

  /** Returns such nodes from the node's own word. */
  long likeInRankAndWeight(int node) {
    return ofSameWeight[node] & offers.ranking().inWord(offers.ranking().rankOf(node), node >> 6);
  }

  private int gpus(int node) {
    return Math.min(MAX_GPUS, offers.nearGpus[offers.slot(node)]);
  }

  void sort(long[] nodes) {
    sort(nodes, offers.job().gpus() != null);
  }

  void sort(long[] nodes, boolean byGpus) {
    groups.clear();
    for (int rank = 0; rank < offers.ranking().count(); rank++) {
      for (int weight = 0; weight < byWeight.size(); weight++) {
        if (byGpus) {
          for (int most = Integer.MAX_VALUE; most >= 0; ) {
            most = collect(nodes, rank, weight, most);
          }
          continue;
        }
        for (int entry = byWeight.from(weight); entry < byWeight.to(weight); entry++) {
          groups.append(byWeight.word(entry), select(nodes, rank, entry));
        }
        groups.endGroupUnlessEmpty();
      }
    }
  }

  /** Returns the best tier, no worse than {@code worst}, that has a node of a group, or -1. */
  int bestIn(NodeGroups domains, int domain, int worst) {
    for (int tier = 0; tier <= worst && tier < groups.size(); tier++) {
      if (groups.overlaps(tier, domains, domain)) {
        return tier;
      }
    }
    return -1;
  }

  private long select(long[] nodes, int rank, int entry) {
    int word = byWeight.word(entry);
    return byWeight.bits(entry) & nodes[word] & offers.ranking().inWord(rank, word);
  }

  /**
   * Makes a tier of the nodes with the most GPUs up to a limit; returns the next lower count or -1.
   */
  private int collect(long[] nodes, int rank, int weight, int limit) {
    int count = -1;
    int next = -1;
    for (int entry = byWeight.from(weight); entry < byWeight.to(weight); entry++) {
      int word = byWeight.word(entry);
      for (long rest = select(nodes, rank, entry); rest != 0; ) {
        long alike = offers.likeFirst(word, rest);
        int gpus = gpus(Bits.lowest(word, rest));
        if (gpus > count && gpus <= limit) {
          groups.discardGroup();
          next = count;
          count = gpus;
        }
        if (gpus == count) {
          groups.append(word, alike);
        } else if (gpus < count) {
          next = Math.max(next, gpus);
        }
        rest &= ~alike;
      }
    }
    groups.endGroupUnlessEmpty();
    return next;
  }
}
