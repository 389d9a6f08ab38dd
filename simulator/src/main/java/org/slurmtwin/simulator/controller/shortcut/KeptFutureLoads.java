package org.slurmtwin.simulator.controller.shortcut;

import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.backfill.FutureLoads;
import org.slurmtwin.simulator.controller.state.JobsByEnd;
import org.slurmtwin.simulator.controller.state.RunningJob;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.cluster.NodeTable;
import org.slurmtwin.topology.placement.request.NormalizedRequest;
import org.slurmtwin.topology.placement.select.Selector;

/**
 * Future loads that are kept and corrected, not built anew. Entries ask for much the same few
 * counts again and again, so there is one load for each block of running jobs, which moves only
 * within it.
 */
public final class KeptFutureLoads implements FutureLoads {
  private static final int LEAST_BLOCK_BITS = 3;
  private static final int BLOCK_COUNT_BITS = 6;

  /** The load of the jobs that come after {@code lastGone}, as they were after so many changes. */
  private static final class Kept {
    final NodeLoad load;
    long changes = Long.MIN_VALUE / 2;
    int gone;
    @Nullable RunningJob lastGone;

    Kept(NodeTable table) {
      load = NodeLoad.forLookingAhead(table);
    }
  }

  private final NodeTable table;
  private final Selector selector;
  private final RunningJobChangeLog log = new RunningJobChangeLog();
  private final JobsByEnd jobs = log.jobs;

  /** Where jobs share cores, a job's end need not free the CPUs that it holds. */
  private final boolean cpusAddUp;

  private final @Nullable Kept[] byBlock = new Kept[1 << BLOCK_COUNT_BITS];
  private final NodeLoad empty;
  private int blockBits = LEAST_BLOCK_BITS;
  private long[] nodes = {};

  /** The last answer of {@link #freeCpus}, and its count; -1 if there is none for these nodes. */
  private long counted;

  private int countedAt = -1;

  public KeptFutureLoads(NodeTable table, Selector selector) {
    this.selector = selector;
    this.table = table;
    cpusAddUp =
        !table.oversubscribes() && !table.cluster().settings().options("PreemptMode").has("GANG");
    empty = NodeLoad.forLookingAhead(table);
  }

  @Override
  public void lookFrom(JobsByEnd these, long[] among) {
    if (log.moveTo(these)) {
      int sizeBits = Integer.SIZE - Integer.numberOfLeadingZeros(jobs.size());
      blockBits = Math.max(LEAST_BLOCK_BITS, sizeBits - BLOCK_COUNT_BITS);
    }
    nodes = among;
    countedAt = -1;
  }

  @Override
  public NodeLoad without(int count) {
    Kept kept = near(count);
    move(kept, count);
    return kept.load;
  }

  /** Where GPUs or memory are what is short, an exact count is not worth its cost. */
  @Override
  public long mostCpus(NormalizedRequest request, int count) {
    return request.minimum.gres() > 0 ? Long.MAX_VALUE : freeCpus(count);
  }

  @Override
  public boolean mayFit(NormalizedRequest request, int count) {
    return (request.countsDecide() && !request.wholeNodes())
        || selector.mayFit(request, nodes, withoutAtLeast(count));
  }

  @Override
  public int mostWithGres(NormalizedRequest request, int count) {
    return selector.mostWithGres(request, nodes, withoutAtLeast(count));
  }

  /** A load from which more jobs may have gone, wherever that stands, which spares moving it. */
  private NodeLoad withoutAtLeast(int count) {
    Kept kept = near(count);
    if (kept.gone < count) {
      kept = near(Math.min(jobs.size(), count + (1 << blockBits)));
    }
    if (kept.gone < count) {
      move(kept, count);
    }
    return kept.load;
  }

  @Override
  public void noneOnNodes(int from, int to) {
    countedAt = from <= countedAt && countedAt <= to ? to : countedAt;
  }

  /** Adds the CPUs of the jobs in between, which is cheaper than moving a load. */
  private long freeCpus(int count) {
    if (!cpusAddUp) {
      return without(count).freeCpus(nodes);
    }
    if (countedAt < 0 || Math.abs(count - countedAt) > 1 << blockBits) {
      Kept kept = near(count);
      counted = kept.load.freeCpus(nodes);
      countedAt = kept.gone;
    }
    for (int i = Math.min(countedAt, count); i < Math.max(countedAt, count); i++) {
      counted += Integer.signum(count - countedAt) * Math.max(0, jobs.get(i).cpusAmong(nodes));
    }
    countedAt = count;
    return counted;
  }

  private Kept near(int count) {
    int block = count >> blockBits;
    Kept kept = byBlock[block];
    if (kept == null) {
      kept = new Kept(table);
      byBlock[block] = kept;
    }
    if (kept.changes != log.changes()) {
      if (log.remembersSince(kept.changes)) {
        catchUp(kept);
      } else {
        renew(kept, count);
      }
      kept.changes = log.changes();
      move(kept, count);
    }
    return kept;
  }

  private void catchUp(Kept kept) {
    RunningJob lastGone = kept.lastGone;
    for (long change = kept.changes; change < log.changes(); change++) {
      RunningJob job = log.changed(change);
      if (lastGone == null || lastGone.isBefore(job)) {
        if (log.came(change)) {
          kept.load.add(job.allocation);
        } else {
          kept.load.remove(job.allocation);
        }
      }
    }
    kept.gone = lastGone == null ? 0 : jobs.countBefore(lastGone);
    if (lastGone != null && kept.gone < jobs.size() && !lastGone.isBefore(jobs.get(kept.gone))) {
      kept.gone++;
    }
  }

  /** Copies the nearest load that is up to date, or the empty one. */
  private void renew(Kept kept, int count) {
    NodeLoad source = empty;
    kept.gone = jobs.size();
    for (Kept other : byBlock) {
      if (other != null
          && other.changes == log.changes()
          && Math.abs(other.gone - count) < Math.abs(kept.gone - count)) {
        source = other.load;
        kept.gone = other.gone;
      }
    }
    kept.load.copyFrom(source);
  }

  private void move(Kept kept, int count) {
    while (kept.gone < count) {
      kept.load.remove(jobs.get(kept.gone++).allocation);
    }
    while (kept.gone > count) {
      kept.load.add(jobs.get(--kept.gone).allocation);
    }
    kept.lastGone = count == 0 ? null : jobs.get(count - 1);
  }
}
