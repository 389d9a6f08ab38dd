package org.slurmtwin.topology.placement.cluster;

import java.util.Arrays;
import java.util.List;
import org.slurmtwin.model.BlockTopology;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Topology;
import org.slurmtwin.model.TreeTopology;

/** Counts the leaf switches or base blocks that a job's nodes lie in. */
public final class Spans {
  /** For each topology of the kind, each node's domain, or -1. */
  private final List<int[]> domainOfNode;

  private final int[] lastSeen;
  private int visit;

  private Spans(NodeTable table, List<List<Hostlist>> topologies) {
    domainOfNode = topologies.stream().map(domains -> number(table, domains)).toList();
    lastSeen = new int[topologies.stream().mapToInt(List::size).max().orElse(0)];
  }

  public static Spans ofLeaves(NodeTable table) {
    return of(table, TreeTopology.class);
  }

  public static Spans ofBlocks(NodeTable table) {
    return of(table, BlockTopology.class);
  }

  private static Spans of(NodeTable table, Class<? extends Topology> kind) {
    return new Spans(
        table,
        table.cluster().topologies().stream()
            .filter(kind::isInstance)
            .map(Spans::domains)
            .toList());
  }

  private static List<Hostlist> domains(Topology topology) {
    if (topology instanceof TreeTopology tree) {
      return tree.switches().stream().map(TreeTopology.Switch::nodes).toList();
    }
    return ((BlockTopology) topology).blocks().stream().map(BlockTopology.Block::nodes).toList();
  }

  private static int[] number(NodeTable table, List<Hostlist> domains) {
    int[] numbers = new int[table.size()];
    Arrays.fill(numbers, -1);
    for (int domain = domains.size() - 1; domain >= 0; domain--) {
      for (int node : table.indexesOf(domains.get(domain))) {
        numbers[node] = domain;
      }
    }
    return numbers;
  }

  /** Counts in the first topology of the kind that has any of the job's nodes. */
  public int count(JobResources job) {
    int count = 0;
    for (int at = 0; at < domainOfNode.size() && count == 0; at++) {
      int[] domains = domainOfNode.get(at);
      visit++;
      for (int k = 0; k < job.size(); k++) {
        int domain = domains[job.node(k)];
        if (domain >= 0 && lastSeen[domain] != visit) {
          lastSeen[domain] = visit;
          count++;
        }
      }
    }
    return count;
  }
}
