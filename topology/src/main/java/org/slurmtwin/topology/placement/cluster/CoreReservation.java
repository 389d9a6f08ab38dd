package org.slurmtwin.topology.placement.cluster;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.HashMap;
import java.util.Map;

/**
 * A reservation of some cores of each of its nodes. Cores are counted: the reservation's jobs hold
 * no more than it has on a node, and other jobs leave the rest of that free. Immutable.
 */
public final class CoreReservation {
  private final String name;
  private final long[] nodes;
  private final Map<Integer, Integer> cpus = new HashMap<>();

  /**
   * Reserves so many cores of each node, or all that it has.
   *
   * @param name what loads know the reservation's jobs by
   * @param cores by node index
   */
  public CoreReservation(NodeTable table, String name, Map<Integer, Integer> cores) {
    this.name = name;
    nodes = new long[table.words()];
    cores.forEach(
        (node, count) -> {
          checkArgument(count > 0, "reservation %s needs a core of each of its nodes", name);
          Hardware hardware = table.kinds().hardwareOf(node);
          Bits.add(nodes, node);
          cpus.put(node, Math.min(count, hardware.cores()) * hardware.threads());
        });
  }

  public String name() {
    return name;
  }

  public long[] nodes() {
    return nodes;
  }

  /** The reserved CPUs of a node that the reservation's own jobs do not hold. */
  public int unusedCpus(int node, NodeLoad load) {
    return Bits.has(nodes, node)
        ? Math.max(0, cpus.getOrDefault(node, 0) - load.rows().heldInReservation(name, node))
        : 0;
  }
}
