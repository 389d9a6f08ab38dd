package org.slurmtwin.simulator.controller.state;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.accounting.LimitContext;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.topology.placement.cluster.JobResources;

/**
 * A job on its nodes, as the schedulers see it. It never changes: when a job's end or its nodes do,
 * {@link RunningJobs} replaces this with a new one, so nothing worked out from it goes stale
 * unseen.
 */
public final class RunningJob {
  public final JobRecord job;
  public final PartitionRecord partition;

  /** What it keeps from others: no CPUs once scontrol has suspended it. */
  public final JobResources allocation;

  /** Null without slurmdbd. */
  public final @Nullable LimitContext limits;

  /** When its limit ends. */
  public final long end;

  private final long id;
  private final int firstNode;
  private final boolean hasMoreNodes;

  /**
   * Nodes that share a bitset word and a CPU count form a group, kept as two numbers: its bits,
   * then the count above the word's index. Built when first needed.
   */
  private long @Nullable [] groups;

  RunningJob(JobRecord job, PartitionRecord partition, @Nullable LimitContext limits) {
    this.job = job;
    this.partition = partition;
    this.limits = limits;
    allocation = job.status.suspendedByAdmin ? job.allocation().withoutCpus() : job.allocation();
    end = job.status.limitEnd();
    id = job.id;
    firstNode = allocation.node(0);
    hasMoreNodes = allocation.size() > 1;
  }

  /** The order of running jobs: by their ends, then their ids. */
  public boolean isBefore(RunningJob other) {
    return end < other.end || (end == other.end && id < other.id);
  }

  /** The second from which the time-limit check kills it. */
  public long expiry() {
    return job.status.limit == PartitionRecord.UNLIMITED
        ? EventQueue.NEVER
        : end + partition.overTimeLimit;
  }

  /** The CPUs that its end would free among these nodes; -1 if it has none of the nodes. */
  public long cpusAmong(long[] nodes) {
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

  public boolean touches(long[] nodes) {
    return (nodes[firstNode >> 6] & 1L << firstNode) != 0 || (hasMoreNodes && overlaps(nodes));
  }

  private boolean overlaps(long[] nodes) {
    long[] all = groups != null ? groups : group();
    long shared = 0;
    for (int at = 0; at < all.length && shared == 0; at += 2) {
      shared = nodes[(int) all[at + 1]] & all[at];
    }
    return shared != 0;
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
