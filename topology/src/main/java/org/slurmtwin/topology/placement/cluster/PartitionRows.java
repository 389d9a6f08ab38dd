package org.slurmtwin.topology.placement.cluster;

import java.util.Arrays;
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
  private static final int[][] NO_LAYERS = {};

  private final int nodes;

  /** The partitions that have held anything. They are few, so a search beats a map. */
  private String[] partitions = {};

  /**
   * For each of those, a layer for jobs that do not share and one for each row: the CPUs held on
   * each node, then on all.
   */
  private int[][][] held = {};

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
    int at = indexOf(partition);
    if (at == partitions.length) {
      partitions = Arrays.copyOf(partitions, at + 1);
      held = Arrays.copyOf(held, at + 1);
      partitions[at] = partition;
      held[at] = NO_LAYERS;
    }
    for (int known = held[at].length; known <= index; known++) {
      held[at] = Arrays.copyOf(held[at], known + 1);
      held[at][known] = new int[nodes + 1];
    }
    return held[at][index];
  }

  private int indexOf(String partition) {
    int at = 0;
    while (at < partitions.length && !partitions[at].equals(partition)) {
      at++;
    }
    return at;
  }

  private int[][] layers(String partition) {
    int at = indexOf(partition);
    return at < held.length ? held[at] : NO_LAYERS;
  }

  /** Returns the CPUs of a node that a partition keeps busy. */
  public int heldBy(String partition, int node) {
    int[][] layers = layers(partition);
    return layers.length == 0 ? 0 : layers[0][node] + fullestRow(layers, node);
  }

  private static int fullestRow(int[][] layers, int node) {
    int most = 0;
    for (int layer = 1; layer < layers.length; layer++) {
      most = Math.max(most, layers[layer][node]);
    }
    return most;
  }

  /** Row -1 stands for the jobs that do not share. */
  public int heldInRow(String partition, int row, int node) {
    int[][] layers = layers(partition);
    return row + 1 < layers.length ? layers[row + 1][node] : 0;
  }

  /**
   * Returns how many of the CPUs that a partition keeps busy on a node are free in its emptiest
   * row.
   */
  public int mostToShare(PartitionRules partition, int node) {
    int[][] layers = layers(partition.name);
    if (layers.length == 0) {
      return 0;
    }
    int least = layers.length > partition.rows ? layers[1][node] : 0;
    for (int layer = 2; layer < layers.length; layer++) {
      least = Math.min(least, layers[layer][node]);
    }
    return layers[0][node] + fullestRow(layers, node) - least;
  }

  /** Returns how many rows the partition has ever used. */
  public int rows(String partition) {
    return Math.max(0, layers(partition).length - 1);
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
    for (int[][] layers : held) {
      cpus += fullestRow(layers, node);
    }
    return cpus;
  }

  /** Whether a node runs a job of an oversubscribed partition other than this one. */
  public boolean isSharedByOthers(PartitionRules partition, int node) {
    if (!Bits.has(shared.set, node)) {
      return false;
    }
    int own = 0;
    for (int[] layer : partition.rows > 1 ? layers(partition.name) : NO_LAYERS) {
      own += layer[node];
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
    for (int[][] layers : held) {
      for (int[] layer : layers) {
        Arrays.fill(layer, 0);
      }
    }
    for (int at = 0; at < other.held.length; at++) {
      for (int index = 0; index < other.held[at].length; index++) {
        System.arraycopy(
            other.held[at][index], 0, layer(other.partitions[at], index), 0, nodes + 1);
      }
    }
  }
}
