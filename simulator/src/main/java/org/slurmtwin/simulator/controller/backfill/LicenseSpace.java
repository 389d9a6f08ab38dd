package org.slurmtwin.simulator.controller.backfill;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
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

  /** For each licence, how many are in use from each time on, beside this version of the jobs. */
  private final Map<String, NavigableMap<Long, Integer>> inUse = new HashMap<>();

  private long seenVersion = -1;

  public LicenseSpace(
      BackfillParameters parameters, LicensePool pool, RunningJobs running, BackfillWindow window) {
    enabled = parameters.plansLicenses();
    this.pool = pool;
    this.running = running.byEnd;
    this.window = window;
  }

  void reset() {
    planned.clear();
    seenVersion = -1;
  }

  /**
   * Returns that second if the job's licences are free from then on, or a later one before which
   * they are not.
   */
  long earliestStart(JobQueueEntry entry, long from) {
    Licenses asked = askedBy(entry);
    if (asked == null) {
      return from;
    }
    catchUp();
    long start = asked.anyOf() ? EventQueue.NEVER : from;
    for (Map.Entry<String, Integer> one : asked.counts().entrySet()) {
      long free = freeFrom(one.getKey(), one.getValue(), from, entry.shortestLimit);
      start = asked.anyOf() ? Math.min(start, free) : Math.max(start, free);
    }
    return start;
  }

  void reserve(JobQueueEntry entry, long start) {
    Licenses asked = askedBy(entry);
    if (asked != null) {
      catchUp();
      long end = start + entry.shortestLimit;
      var use =
          new Use(
              LicensePool.choose(asked, name -> pool.configured(name) - peak(name, start, end)),
              window.roundDown(start),
              window.roundEnd(end));
      planned.add(use);
      enter(use);
    }
  }

  /** Null if the plan need not count any. */
  private @Nullable Licenses askedBy(JobQueueEntry entry) {
    return enabled ? entry.job.options.licenses() : null;
  }

  /** The first second from that one on at which so many are free for that long. */
  private long freeFrom(String license, int count, long from, long length) {
    int most = pool.configured(license) - count;
    NavigableMap<Long, Integer> steps = stepsOf(license);
    long start = from;
    for (Map.Entry<Long, Integer> step : steps.tailMap(steps.floorKey(from)).entrySet()) {
      start = start == EventQueue.NEVER ? step.getKey() : start;
      if (step.getKey() > start + length) {
        break;
      }
      start = step.getValue() > most ? EventQueue.NEVER : start;
    }
    return start;
  }

  private int peak(String license, long from, long to) {
    NavigableMap<Long, Integer> steps = stepsOf(license);
    return Collections.max(steps.subMap(steps.floorKey(from), true, to, true).values());
  }

  /** Enters all uses anew if a job has started or ended, or a new plan has begun. */
  private void catchUp() {
    if (seenVersion != running.version()) {
      seenVersion = running.version();
      inUse.clear();
      for (int i = 0; i < running.size(); i++) {
        if (running.get(i).job.options.licenses() != null) {
          Map<String, Integer> counts = pool.takenBy(running.get(i).job);
          enter(new Use(counts, Long.MIN_VALUE, window.roundEnd(running.end(i))));
        }
      }
      planned.forEach(this::enter);
    }
  }

  private NavigableMap<Long, Integer> stepsOf(String license) {
    return inUse.computeIfAbsent(license, name -> new TreeMap<>(Map.of(Long.MIN_VALUE, 0)));
  }

  private void enter(Use use) {
    use.counts.forEach(
        (license, count) -> {
          NavigableMap<Long, Integer> steps = stepsOf(license);
          steps.put(use.from, steps.floorEntry(use.from).getValue());
          steps.put(use.to, steps.floorEntry(use.to).getValue());
          steps.subMap(use.from, use.to).replaceAll((time, used) -> used + count);
        });
  }
}
