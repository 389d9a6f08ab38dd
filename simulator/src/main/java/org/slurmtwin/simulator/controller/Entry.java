package org.slurmtwin.simulator.controller;

import java.util.Comparator;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Resources;
import org.slurmtwin.topology.placement.request.NormalizedRequest;

/** A job's place in the queue of one partition. */
final class Entry {
  /** The order in which both schedulers walk the queue. */
  static final Comparator<Entry> ORDER = Entry::compare;

  final Task task;
  final PartitionState partition;

  /** Its time limit here, in seconds. */
  final long limit;

  private final long shortestLimit;

  /** Whether it needs a licence, or stands under a limit. */
  final boolean mayBeHeld;

  /** Where the job listed this partition among its own. */
  private final int rank;

  /** Null without slurmdbd. */
  final @Nullable Standing standing;

  /** The resources that it would get, once they have been asked for. */
  @Nullable Map<String, Long> expected;

  /**
   * The part of its priority that does not drift, and the planned CPUs that it was worked out for.
   */
  double steadyFactors;

  long steadyFactorsFor = -1;

  /** See {@link HeldEntries}. */
  HeldEntries.@Nullable Kind heldAs;

  NormalizedRequest demand;
  long priority;

  /** Outranks priority: the ability to preempt, a reservation, and the partition's tier. */
  long precedence;

  // Copies, as of joining the queue: a sort that looked into each task would wait for memory.
  private long submit;
  private long jobId;

  Entry(
      Task task,
      PartitionState partition,
      NormalizedRequest demand,
      long limit,
      int rank,
      @Nullable Standing standing) {
    this.standing = standing;
    this.task = task;
    this.partition = partition;
    this.demand = demand;
    this.limit = limit;
    this.rank = rank;
    long least = task.terms.timeMin();
    shortestLimit = least > 0 ? Math.min(least, limit) : limit;
    mayBeHeld = task.terms.licenses() != null || (standing != null && standing.hasLimits());
  }

  /**
   * For a job of one node, failing on some nodes means failing on any fewer. Not so for all others.
   */
  boolean needsOneNode() {
    Resources asked = task.status.request.resources();
    return demand.minNodes() == 1 && (asked.maxNodes() == 1 || asked.tasks() == 1);
  }

  void joinQueue() {
    submit = task.status.submit;
    jobId = task.root().id;
  }

  /** The shortest limit that the job accepts. */
  long shortestLimit() {
    return shortestLimit;
  }

  private static int compare(Entry a, Entry b) {
    if (a.precedence != b.precedence) {
      return Long.compare(b.precedence, a.precedence);
    }
    if (a.priority != b.priority) {
      return Long.compare(b.priority, a.priority);
    }
    if (a.task == b.task) {
      return Integer.compare(a.rank, b.rank);
    }
    int order = Long.compare(a.submit, b.submit);
    order = order != 0 ? order : Long.compare(a.jobId, b.jobId);
    return order != 0 ? order : Integer.compare(a.task.status.nextIndex, b.task.status.nextIndex);
  }
}
