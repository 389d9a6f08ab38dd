package org.slurmtwin.simulator.controller.gang;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.slurmtwin.topology.placement.cluster.JobResources;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/**
 * Says which CPUs of a node each job holds, and so which jobs are rivals. Placement only counts
 * CPUs, but whether two jobs can run at once depends on which they have.
 */
final class CpuHolders {
  private final NodeTable table;
  private final Map<Integer, List<GangJob>> byNode = new HashMap<>();

  CpuHolders(NodeTable table) {
    this.table = table;
  }

  /**
   * Gives the job the lowest idle CPUs, if each of its nodes has enough. Otherwise lower tiers do
   * not count, and it gets those with the fewest holders.
   */
  void add(GangJob job) {
    JobResources allocation = job.allocation;
    boolean fitsIdle =
        IntStream.range(0, allocation.size())
            .allMatch(k -> idleCpus(allocation.node(k)).cardinality() >= allocation.heldCpus(k));
    for (int k = 0; k < allocation.size(); k++) {
      int node = allocation.node(k);
      int count = allocation.heldCpus(k);
      BitSet own =
          fitsIdle ? lowest(idleCpus(node), count) : leastHeld(node, job.partition.tier, count);
      job.cpus.put(node, own);
      for (GangJob other : on(node)) {
        if (other.cpusOn(node).intersects(own) && !job.rivals.contains(other)) {
          job.rivals.add(other);
          other.rivals.add(job);
        }
      }
      on(node).add(job);
    }
    job.firstCpu = ((long) allocation.node(0) << 32) + job.cpusOn(allocation.node(0)).nextSetBit(0);
  }

  void remove(GangJob job) {
    job.cpus.keySet().forEach(node -> on(node).remove(job));
    job.rivals.forEach(other -> other.rivals.remove(job));
  }

  private BitSet idleCpus(int node) {
    var idle = new BitSet();
    idle.set(0, table.cpus(node));
    on(node).forEach(job -> idle.andNot(job.cpusOn(node)));
    return idle;
  }

  private static BitSet lowest(BitSet cpus, int count) {
    int end = 0;
    for (int taken = 0; taken < count; taken++) {
      end = cpus.nextSetBit(end) + 1;
    }
    return cpus.get(0, end);
  }

  private BitSet leastHeld(int node, int tier, int count) {
    int[] holders = new int[table.cpus(node)];
    for (GangJob job : on(node)) {
      if (job.partition.tier >= tier) {
        job.cpusOn(node).stream()
            .filter(cpu -> cpu < holders.length)
            .forEach(cpu -> holders[cpu]++);
      }
    }
    var chosen = new BitSet();
    IntStream.range(0, holders.length)
        .boxed()
        .sorted(Comparator.comparingInt(cpu -> holders[cpu]))
        .limit(count)
        .forEach(chosen::set);
    return chosen;
  }

  private List<GangJob> on(int node) {
    return byNode.computeIfAbsent(node, unused -> new ArrayList<>());
  }
}
