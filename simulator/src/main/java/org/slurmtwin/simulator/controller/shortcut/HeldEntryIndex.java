package org.slurmtwin.simulator.controller.shortcut;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.policy.SchedulingRules;
import org.slurmtwin.simulator.controller.reason.JobReason;
import org.slurmtwin.simulator.controller.state.JobQueue;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.JobRecord;

/**
 * Steps over entries that a rule still holds for the reason that they already have, since a visit
 * would change nothing. One user can queue thousands. Entries with equal {@code
 * SchedulingRule.holdKey}s get the same answer, so one question settles all of a kind.
 */
public final class HeldEntryIndex implements JobQueue.Listener {
  /** Stands for the entries that are alike in their key, reason, partition and reservation. */
  private static final class Kind {
    long confirmedInWalk;
    int entries;
  }

  private final JobQueue queue;
  private final SchedulingRules rules;
  private final Map<List<Object>, Kind> kinds = new HashMap<>();

  /** Where a kind is looked up again after the queue has been sorted. */
  private final Map<JobRecord, Kind> kindOfJob = new HashMap<>();

  /** By position in the queue, since a walk of the entries themselves is ten times as slow. */
  private @Nullable Kind[] kindAt = {};

  /** No entry from here on has a kind. */
  private int end;

  /** Every entry from here up to {@link #end} has a kind. */
  private int gapless;

  private long walk;

  public HeldEntryIndex(JobQueue queue, SchedulingRules rules) {
    this.queue = queue;
    this.rules = rules;
  }

  /**
   * Returns the first position before {@code to} that a pass has to visit, or {@code to}.
   *
   * @param skipped is given at least one entry of each kind that is stepped over
   */
  int skip(int from, int to, Consumer<JobQueueEntry> skipped) {
    if (rules.isIdle()) {
      return from;
    }
    walk++;
    int confirmed = 0;
    int position = from;
    for (; position < to; position++) {
      if (confirmed == kindOfJob.size() && position >= gapless && position < end) {
        // Only entries of confirmed kinds are left.
        position = Math.min(to, end) - 1;
        continue;
      }
      Kind kind = position < end ? kindAt[position] : null;
      if (kind == null || kind.confirmedInWalk != walk) {
        JobQueueEntry entry = queue.get(position);
        if (!isHeldAsBefore(entry)) {
          break;
        }
        kind = kind != null ? kind : classify(position, entry);
        confirmed += kind.confirmedInWalk == walk ? 1 : kind.entries;
        kind.confirmedInWalk = walk;
        skipped.accept(entry);
      }
    }
    if (position > from && position >= gapless) {
      gapless = Math.min(gapless, from);
    }
    return position;
  }

  /** The reason is part of a kind. */
  public void reasonChanged(JobRecord job) {
    if (forget(job)) {
      int position = queue.positionOf(job.entries[0]);
      kindAt[position] = null;
      gapless = Math.max(gapless, position + 1);
    }
  }

  @Override
  public void inserted(int position, JobQueueEntry entry) {
    if (position < end) {
      makeRoom(end + 1);
      System.arraycopy(kindAt, position, kindAt, position + 1, end++ - position);
      kindAt[position] = null;
      gapless = Math.max(gapless, position) + 1;
    }
  }

  @Override
  public void removed(int position, JobQueueEntry entry) {
    if (position < end) {
      forget(entry.job);
      gapless -= position < gapless ? 1 : 0;
      System.arraycopy(kindAt, position + 1, kindAt, position, --end - position);
      kindAt[end] = null;
    }
  }

  @Override
  public void reordered() {
    Arrays.fill(kindAt, 0, end, null);
    end = 0;
    gapless = 0;
    for (int position = 0; !kindOfJob.isEmpty() && position < queue.size(); position++) {
      Kind kind = kindOfJob.get(queue.get(position).job);
      if (kind != null) {
        file(position, kind);
      }
    }
  }

  /** Another entry of the same job can change its reason, so only jobs of one entry count. */
  private boolean isHeldAsBefore(JobQueueEntry entry) {
    JobReason reason = entry.job.reason;
    return !reason.code().isPlaceInQueue()
        && entry.job.entries.length == 1
        && reason.equals(rules.holds(entry));
  }

  private Kind classify(int position, JobQueueEntry entry) {
    if (kinds.size() > 2 * queue.size()) {
      kinds.clear();
    }
    List<Object> key =
        List.of(rules.holdKey(entry), entry.job.reason.text(), entry.partition, entry.reservation);
    Kind kind = kinds.computeIfAbsent(key, unused -> new Kind());
    kindOfJob.put(entry.job, kind);
    kind.entries++;
    file(position, kind);
    return kind;
  }

  /** Returns whether the job had a kind. */
  private boolean forget(JobRecord job) {
    Kind kind = kindOfJob.isEmpty() ? null : kindOfJob.remove(job);
    if (kind != null) {
      kind.entries--;
    }
    return kind != null;
  }

  private void file(int position, Kind kind) {
    makeRoom(position + 1);
    gapless = position > end ? position : gapless;
    end = Math.max(end, position + 1);
    kindAt[position] = kind;
  }

  private void makeRoom(int size) {
    if (size > kindAt.length) {
      kindAt = Arrays.copyOf(kindAt, 2 * size);
    }
  }
}
