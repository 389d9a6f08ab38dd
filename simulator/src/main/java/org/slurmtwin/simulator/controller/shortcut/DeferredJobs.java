package org.slurmtwin.simulator.controller.shortcut;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.backfill.BackfillCycle;
import org.slurmtwin.simulator.controller.backfill.BackfillLimits;
import org.slurmtwin.simulator.controller.backfill.BackfillPlanner;
import org.slurmtwin.simulator.controller.backfill.NodeSpace;
import org.slurmtwin.simulator.controller.backfill.SparseNodeSet;
import org.slurmtwin.simulator.controller.backfill.WillRun;
import org.slurmtwin.simulator.controller.backfill.WillRunTest;
import org.slurmtwin.simulator.controller.policy.SchedulingRules;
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
  private final SchedulingRules rules;
  private final BackfillCycle cycle;
  private final BackfillPlanner planner;
  private final BackfillLimits limits;
  private final WillRunTest amongEarlierJobs;
  private final SparseNodeSet found = new SparseNodeSet();
  private JobQueueEntry[] entries = new JobQueueEntry[16];

  /** Beside each entry: its job if it started, else null. */
  private @Nullable RunningJob[] starts = new RunningJob[16];

  /** Beside each entry: for how many tasks it may reserve nodes. */
  private int[] tasks = new int[16];

  private final JobsByEnd earlierJobs = new JobsByEnd();
  private int first;
  private int end;
  private int startsLeft;

  /** The tasks of the entries that are left, beyond the first of each. */
  private int furtherTasks;

  /** {@code shortcuts} wraps a will-run test in the shortcuts that every test goes through. */
  public DeferredJobs(
      RunningJobs running,
      SchedulingRules rules,
      BackfillCycle cycle,
      BackfillPlanner planner,
      BackfillLimits limits,
      WillRun willRun,
      UnaryOperator<WillRunTest> shortcuts) {
    this.running = running.byEnd;
    this.rules = rules;
    this.cycle = cycle;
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

  /** How many reservations they could make. */
  int mostReservations() {
    return end - first + furtherTasks;
  }

  /**
   * By how much the counts may be too high. An array counts against the cycle's limits with all its
   * tasks until it is planned, though it may stop sooner.
   */
  int overcount() {
    return furtherTasks;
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

  void add(JobQueueEntry entry, int mostTasks) {
    if (end == entries.length) {
      entries = Arrays.copyOf(entries, 2 * end);
      starts = Arrays.copyOf(starts, 2 * end);
      tasks = Arrays.copyOf(tasks, 2 * end);
    }
    tasks[end] = mostTasks;
    furtherTasks += mostTasks - 1;
    starts[end] = null;
    entries[end++] = entry;
  }

  void addStarted(JobQueueEntry entry, RunningJob job) {
    add(entry, 1);
    starts[end - 1] = job;
    if (startsLeft++ == 0) {
      earlierJobs.setTo(running);
      earlierJobs.remove(job);
    }
  }

  /** Plans the first entry. Returns false if the plan is full, which ends the cycle. */
  boolean planFirst() {
    JobQueueEntry entry = entries[first];
    int left = tasks[first];
    furtherTasks -= left - 1;
    RunningJob started = starts[first++];
    if (started != null) {
      planner.reserveStarted(entry, started);
      earlierJobs.add(started);
      startsLeft--;
    } else {
      rules.assumeRunning(runningAtFirst());
      for (boolean reserved = true; reserved && left > 0; left--) {
        reserved = planner.reserve(entry, planner.findStart(entry, amongEarlierJobs, found), found);
      }
      rules.assumeRunning(running);
      if (left > 0) {
        cycle.count(entry, -left);
      }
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
    furtherTasks = 0;
  }

  @Override
  public void reserved(SparseNodeSet nodes, long from) {}
}
