package org.slurmtwin.simulator.controller.state;

import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.accounting.LimitContext;
import org.slurmtwin.simulator.controller.accounting.TresCounts;
import org.slurmtwin.topology.placement.request.NormalizedRequest;

/** One way in which a job could start: in one partition, with or without its preferred features. */
public final class JobQueueEntry {
  public final JobRecord job;
  public final PartitionRecord partition;

  /** Whether its job is an array's. It spares a walk of the queue a look into each job. */
  public final boolean ofArray;

  /** Its time limit here, in seconds. */
  public final long limit;

  /** The shortest limit that the job accepts: less than {@link #limit} with {@code --time-min}. */
  public final long shortestLimit;

  /** Null without slurmdbd. */
  public final @Nullable LimitContext limits;

  /** What it would get on an empty cluster; left empty where no limit or weight reads it. */
  public final TresCounts requestedTres;

  /** The reservation in which it would run; empty for none. */
  public final String reservation;

  /** A first choice that is tried only for a start now: backfill reserves no nodes for it. */
  public final boolean optional;

  /**
   * The reserved cores that it avoids are those of the last {@code NodeRule.narrow}. Call that
   * before choosing nodes, or use {@link NormalizedRequest#avoidingNone}.
   */
  public NormalizedRequest request;

  /** For a job with {@code --oversubscribe}, its request without that option. */
  public @Nullable NormalizedRequest unshared;

  /** Outranks priority: the ability to preempt, a reservation, and the partition's tier. */
  public long precedence;

  public long priority;

  /** The part of its priority that age and fair share leave alone. */
  public double steadyFactors;

  /** Its place among the job's own entries. */
  private final int rank;

  // Copied when it joins the queue, because a sort that looked into each job would wait for memory.
  private long submit;
  private long jobId;

  /** Makes the job's next entry. */
  public JobQueueEntry(
      JobRecord job,
      PartitionRecord partition,
      String reservation,
      boolean optional,
      NormalizedRequest request,
      long limit,
      @Nullable LimitContext limits,
      TresCounts requestedTres) {
    this.job = job;
    this.partition = partition;
    this.reservation = reservation;
    this.optional = optional;
    rank = job.entries.length;
    ofArray = job.array != null;
    this.request = request;
    this.limit = limit;
    this.limits = limits;
    this.requestedTres = requestedTres;
    long least = job.options.timeMin();
    shortestLimit = least > 0 ? Math.min(least, limit) : limit;
  }

  /** Whether a magnetic reservation has drawn in a job that did not name it. */
  public boolean isMagnetic() {
    return optional && !reservation.equals(job.options.reservation());
  }

  void joinQueue() {
    submit = job.status.submit;
    jobId = job.root().id;
  }

  /** The order in which both schedulers walk the queue. */
  static int compare(JobQueueEntry a, JobQueueEntry b) {
    if (a.precedence != b.precedence) {
      return Long.compare(b.precedence, a.precedence);
    }
    if (a.priority != b.priority) {
      return Long.compare(b.priority, a.priority);
    }
    if (a.job == b.job) {
      return Integer.compare(a.rank, b.rank);
    }
    int order = Long.compare(a.submit, b.submit);
    order = order != 0 ? order : Long.compare(a.jobId, b.jobId);
    return order != 0 ? order : Integer.compare(a.job.status.nextIndex, b.job.status.nextIndex);
  }
}
