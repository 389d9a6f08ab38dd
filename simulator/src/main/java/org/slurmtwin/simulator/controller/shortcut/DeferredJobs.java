package org.slurmtwin.simulator.controller.shortcut;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.backfill.BackfillLimits;
import org.slurmtwin.simulator.controller.backfill.BackfillPlanner;
import org.slurmtwin.simulator.controller.backfill.NodeSpace;
import org.slurmtwin.simulator.controller.backfill.SparseNodeSet;
import org.slurmtwin.simulator.controller.backfill.WillRun;
import org.slurmtwin.simulator.controller.backfill.WillRunTest;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.JobsByEnd;
import org.slurmtwin.simulator.controller.state.RunningJob;
import org.slurmtwin.simulator.controller.state.RunningJobs;

/**
 * The entries that a cycle has walked past without planning them, and the jobs that it has started
 * since. They are entered in the plan later, in their order, and each sees only the jobs that were
 * running at its turn. So the plan is the same as if each had been planned at once.
 */
public final class DeferredJobs implements NodeSpace.Listener {
  private final JobsByEnd running;
  private final BackfillPlanner planner;
  private final BackfillLimits limits;
  private final WillRunTest amongEarlierJobs;
  private final SparseNodeSet found = new SparseNodeSet();
  private JobQueueEntry[] entries = new JobQueueEntry[16];

  /** Beside each entry: its job if it started, else null. */
  private @Nullable RunningJob[] starts = new RunningJob[16];

  private final JobsByEnd earlierJobs = new JobsByEnd();
  private int first;
  private int end;
  private int startsLeft;

  /** {@code shortcuts} wraps a will-run test in the shortcuts that every test goes through. */
  public DeferredJobs(
      RunningJobs running,
      BackfillPlanner planner,
      BackfillLimits limits,
      WillRun willRun,
      UnaryOperator<WillRunTest> shortcuts) {
    this.running = running.byEnd;
    this.planner = planner;
    this.limits = limits;
    amongEarlierJobs = shortcuts.apply(query -> willRun.testAmong(query, runningAtFirst()));
  }

  /** Entries keep their numbers in a cycle: those left are from {@code first} up to {@code end}. */
  int first() {
    return first;
  }

  int end() {
    return end;
  }

  int size() {
    return end() - first;
  }

  boolean isEmpty() {
    return first == end();
  }

  /** The entry with that number, or null if it stands for a start. */
  @Nullable JobQueueEntry waiting(int number) {
    return starts[number] == null ? entries[number] : null;
  }

  /** The jobs that were running when it was the first entry's turn. */
  JobsByEnd runningAtFirst() {
    return startsLeft == 0 ? running : earlierJobs;
  }

  void add(JobQueueEntry entry) {
    if (end == entries.length) {
      entries = Arrays.copyOf(entries, 2 * end);
      starts = Arrays.copyOf(starts, 2 * end);
    }
    starts[end] = null;
    entries[end++] = entry;
  }

  void addStarted(JobQueueEntry entry, RunningJob job) {
    add(entry);
    starts[end - 1] = job;
    if (startsLeft++ == 0) {
      earlierJobs.setTo(running);
      earlierJobs.remove(job);
    }
  }

  /** Plans the first entry. Returns false if the plan is full, which ends the cycle. */
  boolean planFirst() {
    JobQueueEntry entry = entries[first];
    RunningJob started = starts[first++];
    if (started != null) {
      planner.reserveStarted(entry, started);
      earlierJobs.add(started);
      startsLeft--;
    } else {
      planner.reserve(entry, planner.findStart(entry, amongEarlierJobs, found), found);
    }
    return !limits.isPlanFull();
  }

  boolean planAll() {
    boolean room = true;
    while (room && !isEmpty()) {
      room = planFirst();
    }
    return room;
  }

  @Override
  public void cleared() {
    end = 0;
    first = 0;
    startsLeft = 0;
  }

  @Override
  public void reserved(SparseNodeSet nodes, long from) {}
}
