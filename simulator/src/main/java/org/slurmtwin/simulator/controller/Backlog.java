package org.slurmtwin.simulator.controller;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The entries that a backfill pass has walked past without planning them, and the jobs that it has
 * started since. They are entered in the plan, in their order, only if a later start depends on it.
 */
final class Backlog {
  private final RunningJobs running;
  private final Planner planner;
  private final Outlook outlook;
  private final List<Entry> entries = new ArrayList<>();

  /** Beside each entry: its job's hold if it started, else null. */
  private final List<@Nullable Holding> starts = new ArrayList<>();

  private Holding[] earlierJobs = {};
  private int first;

  /** Whether the planner sees the cluster as it was at the first entry's turn. */
  private boolean rewound;

  Backlog(RunningJobs running, Planner planner, Outlook outlook) {
    this.outlook = outlook;
    this.running = running;
    this.planner = planner;
  }

  void clear() {
    entries.clear();
    starts.clear();
    first = 0;
    rewound = false;
  }

  /** Entries keep their numbers in a pass: those left are from {@code first} up to {@code end}. */
  int first() {
    return first;
  }

  int end() {
    return entries.size();
  }

  int size() {
    return end() - first;
  }

  /** The entry with that number, or null if it stands for a start. */
  @Nullable Entry waiting(int number) {
    return starts.get(number) == null ? entries.get(number) : null;
  }

  void add(Entry entry) {
    entries.add(entry);
    starts.add(null);
  }

  void started(Entry entry, Holding holding) {
    entries.add(entry);
    starts.add(holding);
    rewound = false;
  }

  /** Plans the first entry. False if the plan is full, which ends the pass. */
  boolean planFirst() {
    Holding start = starts.get(first);
    boolean room = true;
    if (start != null) {
      planner.bookStarted(entries.get(first), start.allocation);
    } else {
      rewind();
      room = planner.placeLate(entries.get(first)) != Planner.Outcome.PLAN_FULL;
    }
    first++;
    rewound &= start == null && size() > 0;
    return room;
  }

  boolean planAll() {
    boolean room = true;
    while (room && size() > 0) {
      room = planFirst();
    }
    return room;
  }

  /** Has the planner look ahead without the jobs that started after the first entry's turn. */
  void rewind() {
    if (rewound) {
      return;
    }
    rewound = true;
    int hidden = 0;
    for (int i = first; i < end(); i++) {
      Holding start = starts.get(i);
      if (start != null) {
        hidden++;
        start.hidden = true;
      }
    }
    if (hidden == 0) {
      outlook.lookFrom(running);
      return;
    }
    Holding[] jobs = running.byEnd();
    earlierJobs = earlierJobs.length < jobs.length ? Arrays.copyOf(jobs, jobs.length) : earlierJobs;
    int size = 0;
    for (int i = 0; i < running.size(); i++) {
      if (!jobs[i].hidden) {
        earlierJobs[size++] = jobs[i];
      }
      jobs[i].hidden = false;
    }
    outlook.lookFrom(earlierJobs, size);
  }
}
