package org.slurmtwin.simulator.controller;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.engine.Agenda;
import org.slurmtwin.topology.placement.Bits;
import org.slurmtwin.topology.placement.Demand;
import org.slurmtwin.topology.placement.Selector;

/**
 * Asks the {@link Outlook} only what it has not answered before. Most trials of a pass are those of
 * the last one, and the jobs that have come and gone since ended too early or lay on other nodes.
 */
final class Trials {
  private static final int SLOT_BITS = 11;

  /** A question, and its answer at a version of the running jobs. */
  static final class Trial {
    private final long[] candidates;
    private @Nullable Demand demand;
    private long from;
    private long lastEnd;
    private long version;
    private long lookedUntil;

    /** As {@link Outlook#start} returns it. */
    long start;

    /** If there is a start. */
    final NodeWords nodes = new NodeWords();

    /** If there is none; see {@link Outlook#cpusFound}. */
    long cpusFound;

    private Trial(int words) {
      candidates = new long[words];
    }
  }

  private final Context context;
  private final Selector selector;
  private final Outlook outlook;
  private final Turnover jobs;
  private final @Nullable Trial[] slots = new Trial[1 << SLOT_BITS];
  private final Trial passing = new Trial(0);

  Trials(Context context, Outlook outlook) {
    this.context = context;
    this.outlook = outlook;
    jobs = outlook.jobs;
    selector = context.selector();
  }

  /** Always asks, which leaves the choice in the selector. Valid until the next call. */
  Trial afresh(Demand demand, long[] candidates, long from, long lastEnd) {
    return ask(passing, demand, candidates, from, lastEnd);
  }

  /** For a job whose choice depends on nothing but the load of its candidates. */
  Trial recall(Demand demand, long[] candidates, long from, long lastEnd) {
    long key = 31 * (31 * (from == context.now() ? 0 : from) + lastEnd) + demand.minCpus();
    for (long word : candidates) {
      key += word;
    }
    int slot = (int) (((key ^ (key >>> 32)) * 0x9E3779B97F4A7C15L) >>> -SLOT_BITS);
    Trial trial = slots[slot];
    if (trial == null) {
      trial = new Trial(candidates.length);
      slots[slot] = trial;
    }
    if (trial.demand != demand
        || trial.lastEnd != lastEnd
        || !Arrays.equals(trial.candidates, candidates)) {
      Bits.copy(candidates, trial.candidates);
    } else if (outlastsChanges(trial, demand) && outlastsClock(trial, from)) {
      return trial;
    }
    return ask(trial, demand, candidates, from, lastEnd);
  }

  private Trial ask(Trial trial, Demand demand, long[] candidates, long from, long lastEnd) {
    trial.demand = demand;
    trial.from = from;
    trial.lastEnd = lastEnd;
    trial.version = jobs.version();
    trial.start = outlook.start(demand, candidates, from, lastEnd);
    trial.cpusFound = outlook.cpusFound();
    trial.lookedUntil = outlook.lookedUntil();
    if (trial.start != Agenda.NEVER) {
      trial.nodes.set(selector.chosen());
    }
    return trial;
  }

  private boolean outlastsChanges(Trial trial, Demand demand) {
    if (!jobs.remembersSince(trial.version)) {
      return false;
    }
    // Too few CPUs are too few, whichever jobs hold the rest.
    boolean lacksCpus = trial.start == Agenda.NEVER && trial.cpusFound < demand.minCpus();
    long counted = lacksCpus ? Math.max(trial.from, trial.lastEnd) : trial.from;
    for (; trial.version < jobs.version(); trial.version++) {
      Holding job = jobs.changed(trial.version);
      if (job.end > counted) {
        long cpus = job.cpusAmong(trial.candidates);
        if (lacksCpus) {
          trial.cpusFound += Math.max(0, cpus) * (jobs.came(trial.version) ? -1 : 1);
        } else if (cpus >= 0 || job.end <= trial.lookedUntil) {
          return false;
        }
      }
    }
    return !lacksCpus || trial.cpusFound < demand.minCpus();
  }

  /** A later beginning changes nothing if no job ends in between. */
  private boolean outlastsClock(Trial trial, long from) {
    if (from != trial.from) {
      if (from < trial.from || jobs.endingBy(from) != jobs.endingBy(trial.from)) {
        return false;
      }
      trial.start = Math.max(trial.start, from);
      trial.from = from;
    }
    return true;
  }
}
