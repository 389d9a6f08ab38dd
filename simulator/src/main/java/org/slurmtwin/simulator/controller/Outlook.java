package org.slurmtwin.simulator.controller;

import org.slurmtwin.model.internal.Behavior;
import org.slurmtwin.simulator.engine.Agenda;
import org.slurmtwin.topology.placement.Bits;
import org.slurmtwin.topology.placement.Demand;
import org.slurmtwin.topology.placement.NodeLoad;
import org.slurmtwin.topology.placement.Selector;

/** Finds when and where a job could start, by imagining running jobs gone as their limits end. */
final class Outlook {
  private static final int BATCH = 30;

  private final Context context;
  private final Selector selector;
  private final FutureLoads future;
  private final long linearStep;
  private final boolean startFromChosenNodes;

  private Holding[] jobs = {};
  private int size;
  private long free;

  Outlook(Context context) {
    this.context = context;
    selector = context.selector();
    future = new FutureLoads(context.table());
    linearStep = context.schedulerParameters().number("bf_window_linear", 0);
    startFromChosenNodes = context.has(Behavior.PLANNED_START_FROM_CHOSEN_NODES);
  }

  /** Looks ahead from this load, whose jobs are the first {@code size} in order of their ends. */
  void reset(NodeLoad present, Holding[] jobs, int size) {

    this.jobs = jobs;
    this.size = size;
    future.reset(present, jobs, size);
  }

  /**
   * Returns the start that Slurm finds, with the nodes in {@link Selector#chosen}, or {@link
   * Agenda#NEVER}. It is not always the earliest, since jobs are released in growing batches.
   */
  long start(Demand demand, long[] candidates, long from, long lastEnd) {
    if (Bits.isEmpty(candidates)) {
      free = 0;
      return Agenda.NEVER;
    }
    int next = endingBy(from);
    free = future.freeCpus(next, candidates);
    if (fits(demand, candidates, next)) {
      return from;
    }
    long base = Agenda.NEVER;
    long reach = BATCH;
    int untested = 0;
    for (; next < size && jobs[next].end <= lastEnd; next++) {
      long cpus = jobs[next].cpusAmong(candidates);
      if (cpus < 0) {
        continue;
      }
      free += cpus;
      untested = next + 1;
      if (base == Agenda.NEVER) {
        base = Agenda.onGrid(jobs[next].end + 1, -context.epoch(), BATCH);
      }
      if (next + 1 < size && jobs[next + 1].end > base + reach) {
        while (jobs[next + 1].end > base + reach) {
          reach += linearStep > 0 ? linearStep : reach;
        }
        if (fits(demand, candidates, untested)) {
          return latestEnd(untested, from);
        }
        untested = 0;
      }
    }
    return untested > 0 && fits(demand, candidates, untested)
        ? latestEnd(untested, from)
        : Agenda.NEVER;
  }

  /** The CPUs free on those nodes once every limit up to that time has ended. */
  long cpusAt(long time, long[] nodes) {
    return future.freeCpus(endingBy(time), nodes);
  }

  /** After a search that failed: the most CPUs that it saw free on the candidates. */
  long cpusFound() {
    return free;
  }

  private boolean fits(Demand demand, long[] candidates, int released) {
    return free >= demand.minCpus()
        && selector.choose(demand, candidates, future.without(released));
  }

  private long latestEnd(int released, long from) {
    for (int i = released - 1; i >= 0 && jobs[i].end > from; i--) {
      if (!startFromChosenNodes || jobs[i].touches(selector.chosen())) {
        return jobs[i].end;
      }
    }
    return from;
  }

  private int endingBy(long time) {
    int low = 0;
    int high = size;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (jobs[middle].end <= time) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
