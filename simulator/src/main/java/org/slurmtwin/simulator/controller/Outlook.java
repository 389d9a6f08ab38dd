package org.slurmtwin.simulator.controller;

import org.slurmtwin.model.internal.Behavior;
import org.slurmtwin.simulator.engine.Agenda;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.NodeRanking;
import org.slurmtwin.topology.placement.distribute.Choice;
import org.slurmtwin.topology.placement.request.NormalizedRequest;
import org.slurmtwin.topology.placement.select.Selector;

/** Finds when and where a job could start, by imagining running jobs gone as their limits end. */
final class Outlook {
  private static final int BATCH = 30;

  final Turnover jobs = new Turnover();

  private final Context context;
  private final Selector selector;
  private final FutureLoads future;
  private final long linearStep;
  private final boolean startFromChosenNodes;

  private long runningVersion = -1;
  private long free;

  Outlook(Context context) {
    this.context = context;
    selector = context.selector();
    future = new FutureLoads(context.table(), jobs);
    linearStep = context.schedulerParameters().number("bf_window_linear", 0);
    startFromChosenNodes = context.has(Behavior.PLANNED_START_FROM_CHOSEN_NODES);
  }

  /** Looks ahead as if only the first {@code size} of these jobs ran. */
  void lookFrom(Holding[] byEnd, int size) {
    jobs.moveTo(byEnd, size);
    runningVersion = -1;
  }

  void lookFrom(RunningJobs running) {
    if (runningVersion != running.version()) {
      jobs.moveTo(running.byEnd(), running.size());
      runningVersion = running.version();
    }
  }

  /**
   * Returns the start that Slurm finds, with the nodes in the choice, or {@link Agenda#NEVER}. It
   * is not always the earliest, since jobs are released in growing batches.
   */
  long start(
      NormalizedRequest demand,
      long[] candidates,
      long from,
      long lastEnd,
      NodeRanking ranking,
      Choice choice) {

    if (Bits.isEmpty(candidates)) {
      free = 0;
      return Agenda.NEVER;
    }
    int next = jobs.endingBy(from);
    free = future.freeCpus(next, candidates);
    if (fits(demand, candidates, next, ranking, choice)) {
      return from;
    }
    int size = jobs.size();
    long base = Agenda.NEVER;
    long reach = BATCH;
    int untested = 0;
    for (; next < size && jobs.end(next) <= lastEnd; next++) {
      long cpus = jobs.job(next).cpusAmong(candidates);
      if (cpus < 0) {
        continue;
      }
      free += cpus;
      untested = next + 1;
      if (base == Agenda.NEVER) {
        base = Agenda.onGrid(jobs.end(next) + 1, -context.epoch(), BATCH);
      }
      if (next + 1 < size && jobs.end(next + 1) > base + reach) {
        while (jobs.end(next + 1) > base + reach) {
          reach += linearStep > 0 ? linearStep : reach;
        }
        if (fits(demand, candidates, untested, ranking, choice)) {

          return latestEnd(untested, from, choice);
        }
        untested = 0;
      }
    }

    return untested > 0 && fits(demand, candidates, untested, ranking, choice)
        ? latestEnd(untested, from, choice)
        : Agenda.NEVER;
  }

  /** The CPUs free on those nodes once every limit up to that time has ended. */
  long cpusAt(long time, long[] nodes) {
    return future.freeCpus(jobs.endingBy(time), nodes);
  }

  /** After a search that failed: the most CPUs that it saw free on the candidates. */
  long cpusFound() {
    return free;
  }

  private boolean fits(
      NormalizedRequest demand,
      long[] candidates,
      int released,
      NodeRanking ranking,
      Choice choice) {
    return free >= demand.minCpus()
        && selector.choose(demand, candidates, future.without(released), ranking, choice);
  }

  private long latestEnd(int released, long from, Choice choice) {
    for (int i = released - 1; i >= 0 && jobs.end(i) > from; i--) {
      if (!startFromChosenNodes || jobs.job(i).touches(choice.nodes())) {
        return jobs.end(i);
      }
    }
    return from;
  }
}
