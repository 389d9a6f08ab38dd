package org.slurmtwin.simulator.controller;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.topology.placement.cluster.JobResources;

/** A job's hold on its nodes, laid out so that backfill can ask quickly how much lies in a set. */
final class Holding {
  final Task task;
  final PartitionState partition;
  final JobResources allocation;

  /** When its limit ends. */
  final long end;

  private final long id;

  /** Null without slurmdbd. */
  @Nullable Standing standing;

  /** Set while {@link Backlog} leaves the job out of a list. */
  boolean hidden;

  /**
   * Nodes that share a bitset word and a CPU count form a group, kept as two numbers: its bits,
   * then the count above the word's index. Built when first needed.
   */
  private long @Nullable [] groups;

  Holding(Task task, PartitionState partition) {
    this.task = task;
    this.partition = partition;
    allocation = task.allocation();
    end = task.status.limitEnd();
    id = task.id;
  }

  /** The order of running jobs: by their ends, then their ids. */
  boolean isBefore(Holding other) {
    return end < other.end || (end == other.end && id < other.id);
  }

  /** The CPUs that its end would free among these nodes; -1 if it has none of the nodes. */
  long cpusAmong(long[] nodes) {
    long[] all = groups != null ? groups : group();
    long cpus = 0;
    long shared = 0;
    for (int at = 0; at < all.length; at += 2) {
      long both = nodes[(int) all[at + 1]] & all[at];
      shared |= both;
      cpus += Long.bitCount(both) * (all[at + 1] >>> 32);
    }
    return shared == 0 ? -1 : cpus;
  }

  boolean touches(long[] nodes) {
    return cpusAmong(nodes) >= 0;
  }

  static boolean contains(JobResources allocation, int node) {
    int low = 0;
    int high = allocation.size() - 1;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (allocation.node(middle) < node) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return allocation.node(low) == node;
  }

  private long[] group() {
    long[] all = new long[8];
    int length = 0;
    for (int k = 0; k < allocation.size(); k++) {
      int node = allocation.node(k);
      long key = (long) allocation.heldCpus(k) << 32 | node >> 6;
      if (length == 0 || all[length - 1] != key) {
        all = length < all.length ? all : Arrays.copyOf(all, 2 * length);
        length += 2;
        all[length - 1] = key;
      }
      all[length - 2] |= 1L << node;
    }
    groups = Arrays.copyOf(all, length);
    return groups;
  }
}
