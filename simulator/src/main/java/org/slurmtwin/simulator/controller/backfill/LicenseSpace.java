package org.slurmtwin.simulator.controller.backfill;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.values.Licenses;
import org.slurmtwin.simulator.controller.config.BackfillParameters;
import org.slurmtwin.simulator.controller.policy.LicensePool;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.JobsByEnd;
import org.slurmtwin.simulator.controller.state.RunningJobs;
import org.slurmtwin.simulator.engine.EventQueue;

/** With bf_licenses, the licences that running and planned jobs take in a cycle's plan. */
public final class LicenseSpace {
  private record Use(Map<String, Integer> counts, long from, long to) {}

  private final boolean enabled;
  private final LicensePool pool;
  private final JobsByEnd running;
  private final BackfillWindow window;
  private final List<Use> planned = new ArrayList<>();

  public LicenseSpace(
      BackfillParameters parameters, LicensePool pool, RunningJobs running, BackfillWindow window) {
    enabled = parameters.plansLicenses();
    this.pool = pool;
    this.running = running.byEnd;
    this.window = window;
  }

  void reset() {
    planned.clear();
  }

  /**
   * Returns that second if the job's licences are free from then on, else the next worth trying.
   */
  long earliestStart(JobQueueEntry entry, long from) {
    Licenses asked = askedBy(entry);
    if (asked == null) {
      return from;
    }
    List<Use> uses = usesDuring(from, from + entry.shortestLimit);
    return take(asked, uses, from).isEmpty()
        ? uses.stream().mapToLong(Use::to).min().orElse(EventQueue.NEVER)
        : from;
  }

  void reserve(JobQueueEntry entry, long start) {
    Licenses asked = askedBy(entry);
    if (asked != null) {
      long end = start + entry.shortestLimit;
      planned.add(
          new Use(
              take(asked, usesDuring(start, end), start),
              window.roundDown(start),
              window.roundEnd(end)));
    }
  }

  /** Null if the plan need not count any. */
  private @Nullable Licenses askedBy(JobQueueEntry entry) {
    return enabled ? entry.job.options.licenses() : null;
  }

  private List<Use> usesDuring(long from, long to) {
    List<Use> uses = new ArrayList<>(planned);
    for (int i = 0; i < running.size(); i++) {
      Map<String, Integer> counts = pool.takenBy(running.get(i).job);
      if (!counts.isEmpty()) {
        uses.add(new Use(counts, Long.MIN_VALUE, window.roundEnd(running.end(i))));
      }
    }
    uses.removeIf(use -> use.to <= from || use.from > to);
    return uses;
  }

  /** What the job would take beside those uses; empty if that is not free throughout. */
  private Map<String, Integer> take(Licenses asked, List<Use> uses, long from) {
    return LicensePool.choose(asked, name -> pool.configured(name) - peak(name, uses, from));
  }

  /** Use rises only where one begins, so those are the only times to look at. */
  private static int peak(String license, List<Use> uses, long from) {
    int most = 0;
    for (Use rise : uses) {
      long time = Math.max(from, rise.from);
      int sum = 0;
      for (Use use : uses) {
        sum += use.from <= time && time < use.to ? use.counts.getOrDefault(license, 0) : 0;
      }
      most = Math.max(most, sum);
    }
    return most;
  }
}
