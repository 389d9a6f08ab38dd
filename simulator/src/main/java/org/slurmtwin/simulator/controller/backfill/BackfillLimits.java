package org.slurmtwin.simulator.controller.backfill;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.accounts.Qos;
import org.slurmtwin.simulator.controller.config.BackfillParameters;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.JobRecord;

/** The SchedulerParameters that bound how much of the queue one backfill cycle plans. */
public final class BackfillLimits {
  /** At most so many entries with the same key are looked at. */
  private static final class Cap {
    final long most;
    final Function<JobQueueEntry, Object> key;
    final Map<Object, int[]> seen = new HashMap<>();

    // The next entry mostly has the same key, and each is asked about twice.
    @Nullable Object lastKey;
    int[] lastCount = {};

    Cap(long most, Function<JobQueueEntry, Object> key) {
      this.most = most;
      this.key = key;
    }

    int[] countOf(JobQueueEntry entry) {
      Object next = key.apply(entry);
      if (!next.equals(lastKey)) {
        lastKey = next;
        lastCount = seen.computeIfAbsent(next, unused -> new int[1]);
      }
      return lastCount;
    }

    void reset() {
      seen.clear();
      lastKey = null;
    }
  }

  private final BackfillParameters parameters;
  private final Cap[] caps;
  private final int[] reservedInPartition;
  private final Set<JobRecord> reservedJobs = new HashSet<>();
  private int tested;
  private int started;
  private int reserved;
  private boolean planFull;

  public BackfillLimits(BackfillParameters parameters, int partitions) {
    this.parameters = parameters;
    reservedInPartition = new int[partitions];
    caps =
        Stream.of(
                new Cap(
                    parameters.maxJobUserPart(),
                    entry -> List.of(entry.job.job.user(), entry.partition)),
                new Cap(parameters.maxJobPart(), entry -> entry.partition),
                new Cap(
                    parameters.maxJobAssoc(),
                    entry -> List.of(entry.job.job.user(), entry.job.options.account())),
                new Cap(parameters.maxJobUser(), entry -> entry.job.job.user()))
            .filter(cap -> cap.most > 0)
            .toArray(Cap[]::new);
  }

  void reset() {
    for (Cap cap : caps) {
      cap.reset();
    }
    Arrays.fill(reservedInPartition, 0);
    reservedJobs.clear();
    tested = 0;
    started = 0;
    reserved = 0;
    planFull = false;
  }

  /** Whether a cap on its user, association or partition has been reached. */
  public boolean excludes(JobQueueEntry entry) {
    return caps.length > 0 && !capsAllow(entry, 1);
  }

  public boolean hasCaps() {
    return caps.length > 0;
  }

  /** What is left of bf_max_job_test; below 0 if more were counted. */
  public long testsLeft() {
    return parameters.maxJobTest() - tested;
  }

  /** Whether no cap would keep the cycle from looking at the entry so many times. */
  public boolean capsAllow(JobQueueEntry entry, int tests) {
    for (Cap cap : caps) {
      if (cap.countOf(entry)[0] + tests > cap.most) {
        return false;
      }
    }
    return true;
  }

  /** Whether the entry may reserve nodes, and not only start at once. */
  boolean mayReserve(JobQueueEntry entry) {
    long perPartition = parameters.reservationsPerPartition();
    return (entry.limits == null || !entry.limits.qos.flags().contains(Qos.Flag.NO_RESERVE))
        && (perPartition <= 0 || reservedInPartition[entry.partition.index] < perPartition)
        && !(parameters.oneReservationPerJob() && reservedJobs.contains(entry.job));
  }

  /** Whether the cycle may look at no further entry. */
  public boolean endCycle() {
    return planFull
        || tested >= parameters.maxJobTest()
        || (parameters.maxJobStart() > 0 && started >= parameters.maxJobStart());
  }

  /** Whether a reservation found bf_node_space_size slots already made. */
  public boolean isPlanFull() {
    return planFull;
  }

  boolean reservedAny() {
    return reserved > 0;
  }

  void countLookedAt(JobQueueEntry entry, int times) {
    for (Cap cap : caps) {
      cap.countOf(entry)[0] += times;
    }
  }

  void countTested(int times) {
    tested += times;
  }

  void countStarted() {
    started++;
  }

  void countReserved(JobQueueEntry entry) {
    reserved++;
    reservedInPartition[entry.partition.index]++;
    if (parameters.oneReservationPerJob()) {
      reservedJobs.add(entry.job);
    }
  }

  void markPlanFull() {
    planFull = true;
  }
}
