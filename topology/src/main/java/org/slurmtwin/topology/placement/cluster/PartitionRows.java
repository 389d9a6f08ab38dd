package org.slurmtwin.topology.placement.cluster;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The part of a load that few clusters need: CPUs by partition and by reservation, oversubscription
 * and fenced nodes.
 *
 * <p>An oversubscribed partition has <em>rows</em>, each of which can hold every core once. Cores
 * are counted, not named, so a node's busy cores are taken to be those of its fullest row.
 */
public final class PartitionRows {
  private final int nodes;

  /**
   * For each partition, a layer for jobs that do not share and one for each row: the CPUs held on
   * each node, then on all.
   */
  private final Map<String, List<int[]>> held = new TreeMap<>();

  private final List<String> partitions = new ArrayList<>();

  private final NodeMarks shared;
  private final NodeMarks fenced;
  private final Map<String, NodeMarks> inReservations = new TreeMap<>();

  PartitionRows(NodeTable table) {
    nodes = table.size();
    shared = new NodeMarks(table.words());
    fenced = new NodeMarks(table.words());
  }

  /** Books CPUs, or frees them if negative, and returns the change in the node's busy CPUs. */
  int account(JobResources.Tenancy tenancy, int node, int cpus) {
    int[] row = layer(tenancy.partition(), tenancy.row() + 1);
    int before = heldBy(tenancy.partition(), node);
    row[node] += cpus;
    row[nodes] += cpus;
    if (tenancy.oversubscribed()) {
      shared.change(node, cpus);
    }
    return heldBy(tenancy.partition(), node) - before;
  }

  private int[] layer(String partition, int index) {
    if (!held.containsKey(partition)) {
      partitions.add(partition);
    }
    List<int[]> layers = held.computeIfAbsent(partition, name -> new ArrayList<>());
    while (layers.size() <= index) {
      layers.add(new int[nodes + 1]);
    }
    return layers.get(index);
  }

  /** Returns the CPUs of a node that a partition keeps busy. */
  public int heldBy(String partition, int node) {
    List<int[]> layers = held.get(partition);
    if (layers == null) {
      return 0;
    }
    int fullestRow = 0;
    for (int layer = 1; layer < layers.size(); layer++) {
      fullestRow = Math.max(fullestRow, layers.get(layer)[node]);
    }
    return layers.get(0)[node] + fullestRow;
  }

  /** Row -1 stands for the jobs that do not share. */
  public int heldInRow(String partition, int row, int node) {
    List<int[]> layers = held.get(partition);
    return layers == null || row + 1 >= layers.size() ? 0 : layers.get(row + 1)[node];
  }

  /** Returns how many rows the partition has ever used. */
  public int rows(String partition) {
    List<int[]> layers = held.get(partition);
    return layers == null ? 0 : layers.size() - 1;
  }

  /** Returns the row with the most CPUs held, or the next most, and so on. */
  public int rowByUse(String partition, int place) {
    for (int row = 0; row < rows(partition); row++) {
      int ahead = 0;
      for (int other = 0; other < rows(partition); other++) {
        int lead = heldInRow(partition, other, nodes) - heldInRow(partition, row, nodes);
        ahead += lead > 0 || (lead == 0 && other < row) ? 1 : 0;
      }
      if (ahead == place) {
        return row;
      }
    }
    return place;
  }

  /** Returns the CPUs of a node that jobs which share keep busy. */
  public int heldBySharers(int node) {
    int cpus = 0;
    for (int at = 0; at < partitions.size(); at++) {
      String partition = partitions.get(at);
      cpus += heldBy(partition, node) - heldInRow(partition, -1, node);
    }
    return cpus;
  }

  /** Whether a node runs a job of an oversubscribed partition other than this one. */
  public boolean isSharedByOthers(PartitionRules partition, int node) {
    if (!Bits.has(shared.set, node)) {
      return false;
    }
    int own = 0;
    for (int row = -1; partition.rows > 1 && row < rows(partition.name); row++) {
      own += heldInRow(partition.name, row, node);
    }
    return shared.count(node) > own;
  }

  public void accountInReservation(String name, int node, int cpus) {
    inReservation(name).change(node, cpus);
  }

  private NodeMarks inReservation(String name) {
    return inReservations.computeIfAbsent(name, key -> new NodeMarks(shared.set.length));
  }

  int heldInReservation(String name, int node) {
    NodeMarks cpus = inReservations.get(name);
    return cpus == null ? 0 : cpus.count(node);
  }

  public void fence(int node, int sign) {
    fenced.change(node, sign);
  }

  /** The nodes with a job of an oversubscribed partition. */
  public long[] shared() {
    return shared.set;
  }

  /** The nodes that some job's {@code --exclusive=topo} closes. */
  public long[] fenced() {
    return fenced.set;
  }

  public boolean restrictOthers() {
    return !shared.isEmpty() || !fenced.isEmpty();
  }

  public void copyFrom(PartitionRows other) {
    shared.copyFrom(other.shared);
    fenced.copyFrom(other.fenced);
    inReservations.keySet().retainAll(other.inReservations.keySet());
    other.inReservations.forEach((name, cpus) -> inReservation(name).copyFrom(cpus));
    if (held.isEmpty() && other.held.isEmpty()) {
      return;
    }
    held.values().forEach(layers -> layers.forEach(layer -> Arrays.fill(layer, 0)));
    other.held.forEach(
        (partition, layers) -> {
          for (int index = 0; index < layers.size(); index++) {
            System.arraycopy(layers.get(index), 0, layer(partition, index), 0, nodes + 1);
          }
        });
  }
}
