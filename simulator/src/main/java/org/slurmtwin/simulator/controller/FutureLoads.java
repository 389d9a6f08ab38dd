package org.slurmtwin.simulator.controller;

import org.jspecify.annotations.Nullable;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/**
 * The load with the first so many jobs gone. Entries ask for much the same few counts again and
 * again, so one load is kept for each block of jobs, and moves only within it. Jobs off an entry's
 * candidates go too: they make no difference to it, and so the same loads serve all entries.
 */
final class FutureLoads {
  private static final int LEAST_BLOCK_BITS = 3;
  private static final int BLOCK_COUNT_BITS = 6;

  /** The load of the jobs that come after {@code lastGone}, as they were at a version. */
  private static final class Kept {
    final NodeLoad load;
    long version = Long.MIN_VALUE / 2;
    int gone;
    @Nullable Holding lastGone;

    Kept(NodeTable table) {
      load = new NodeLoad(table);
    }
  }

  private final NodeTable table;
  private final Turnover jobs;
  private final boolean cpusAddUp;
  private final @Nullable Kept[] byBlock = new Kept[1 << BLOCK_COUNT_BITS];
  private @Nullable NodeLoad empty;

  FutureLoads(NodeTable table, Turnover jobs) {
    this.table = table;
    this.jobs = jobs;
    cpusAddUp = !table.oversubscribes();
  }

  /** Valid until the next call. */
  NodeLoad without(int count) {
    Kept kept = near(count);
    move(kept, count);
    return kept.load;
  }

  /** The same as {@code without(count).freeCpus(nodes)}, but mostly without moving a load. */
  long freeCpus(int count, long[] nodes) {
    Kept kept = near(count);
    if (!cpusAddUp) {
      move(kept, count);
    }
    long free = kept.load.freeCpus(nodes);
    for (int i = Math.min(kept.gone, count); i < Math.max(kept.gone, count); i++) {
      free += Integer.signum(count - kept.gone) * Math.max(0, jobs.job(i).cpusAmong(nodes));
    }
    return free;
  }

  private Kept near(int count) {
    int sizeBits = Integer.SIZE - Integer.numberOfLeadingZeros(jobs.size());
    int block = count >> Math.max(LEAST_BLOCK_BITS, sizeBits - BLOCK_COUNT_BITS);
    Kept kept = byBlock[block];
    if (kept == null) {
      kept = new Kept(table);
      byBlock[block] = kept;
    }
    if (kept.version != jobs.version()) {
      if (jobs.remembersSince(kept.version)) {
        catchUp(kept);
      } else {
        renew(kept, count);
      }
      kept.version = jobs.version();
      move(kept, count);
    }
    return kept;
  }

  private void catchUp(Kept kept) {
    Holding lastGone = kept.lastGone;
    for (long change = kept.version; change < jobs.version(); change++) {
      Holding job = jobs.changed(change);
      if (lastGone == null || lastGone.isBefore(job)) {
        if (jobs.came(change)) {
          kept.load.add(job.allocation);
        } else {
          kept.load.remove(job.allocation);
        }
      }
    }
    kept.gone = lastGone == null ? 0 : jobs.upTo(lastGone);
  }

  /** Copies the nearest load that is up to date, or the empty one. */
  private void renew(Kept kept, int count) {
    empty = empty == null ? new NodeLoad(table) : empty;
    NodeLoad source = empty;
    kept.gone = jobs.size();
    for (Kept other : byBlock) {
      if (other != null
          && other.version == jobs.version()
          && Math.abs(other.gone - count) < Math.abs(kept.gone - count)) {
        source = other.load;
        kept.gone = other.gone;
      }
    }
    kept.load.copyFrom(source);
  }

  private void move(Kept kept, int count) {
    while (kept.gone < count) {
      kept.load.remove(jobs.job(kept.gone++).allocation);
    }
    while (kept.gone > count) {
      kept.load.add(jobs.job(--kept.gone).allocation);
    }
    kept.lastGone = count == 0 ? null : jobs.job(count - 1);
  }
}
