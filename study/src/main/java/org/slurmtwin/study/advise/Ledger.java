package org.slurmtwin.study.advise;

import com.google.common.collect.Table;
import com.google.common.collect.TreeBasedTable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.SimulationListener;
import org.slurmtwin.simulator.result.GroupKind;
import org.slurmtwin.simulator.tally.LiveRuns;
import org.slurmtwin.simulator.tally.group.JobClass;
import org.slurmtwin.study.internal.GroupFigures;

/**
 * Adds up the waits of a slice. Unlike a summary, it counts the wait so far of a job that is still
 * pending at {@code until}, so no change can gain by leaving jobs behind.
 */
final class Ledger implements SimulationListener {
  static final String JOBS = "jobs";
  static final String MEAN_RUN = "mean_run_s";
  static final String LOST_RUN = "lost_run_s";
  static final String LONGEST_WAIT = "max_wait_s";
  static final String NEVER_RUN = "never_run";

  private static final class Sum {
    long jobs;
    double waited;
    double ran;
    long neverRun;

    void add(long wait, long runtime) {
      jobs++;
      waited += (double) wait;
      ran += (double) runtime;
    }

    /** Under the names that {@code GroupChange} reads. */
    void putInto(Map<String, Double> figures, String prefix) {
      figures.put(prefix + JOBS, (double) jobs);
      figures.put(prefix + MEAN_RUN, ran / Math.max(1, jobs));
      figures.put(prefix + Measure.MEAN_WAIT.figure, waited / Math.max(1, jobs));
      figures.put(prefix + "never_started", (double) neverRun);
      figures.put(prefix + "rejected", 0.0);
    }
  }

  private final Set<String> running;
  private final boolean endsEarly;
  private final LiveRuns<Long> waitedBefore = new LiveRuns<>();
  private final Table<GroupKind, String, Sum> groups = TreeBasedTable.create();
  private final Sum all = new Sum();
  private double cpus;
  private double cpuWait;
  private double lost;
  private long longest;
  private long unfinished;

  /**
   * @param running the jobs that stand for those that were running as the slice opened
   * @param endsEarly whether the run has an {@code until}; without one, a job left over is stuck
   */
  Ledger(Set<String> running, boolean endsEarly) {
    this.running = running;
    this.endsEarly = endsEarly;
  }

  @Override
  public void on(Event event) {
    if (event instanceof Event.JobEnded ended) {
      add(ended.run());
    }
  }

  private void add(JobRun run) {
    boolean wasRunning =
        run.attempt() == 0 && (running.contains(run.name()) || (run.started() && run.start() < 0));
    long waited =
        (wasRunning ? 0 : run.waited())
            + Objects.requireNonNullElse(waitedBefore.remove(run.name(), run.job()), 0L);
    if (run.requeued()) {
      lost += run.ran() ? (double) (run.end() - run.start()) : 0;
      waitedBefore.put(run.name(), run.job(), waited);
      return;
    }
    boolean fails = doesNotFinish(run);
    unfinished += fails ? 1 : 0;
    if (fails && !run.ran() && run.attempt() == 0) {
      sumsOf(run).forEach(sum -> sum.neverRun++);
    } else if (!wasRunning && (run.ran() || !fails) && run.eligible() != JobRun.NEVER) {
      count(run, waited);
    }
  }

  private boolean doesNotFinish(JobRun run) {
    return switch (run.state()) {
      case REJECTED, PREEMPTED, NODE_FAIL, DEADLINE -> true;
      case PENDING -> !endsEarly;
      // A job that ends within a minute or two of its limit times out or not by chance.
      case TIMEOUT -> run.job().runtime() - 120 > run.limit();
      default -> false;
    };
  }

  private void count(JobRun run, long waited) {
    long runtime = Math.min(run.job().runtime(), run.limit());
    long size = Math.max(1, run.job().request().resources().cpusAsked());
    sumsOf(run).forEach(sum -> sum.add(waited, runtime));
    cpus += (double) size;
    cpuWait += (double) size * waited;
    longest = Math.max(longest, waited);
  }

  /** A job is grouped by what it asked for, so that it is in the same groups under every change. */
  private List<Sum> sumsOf(JobRun run) {
    List<Sum> sums = new ArrayList<>(List.of(all));
    JobClass.askedFor(run)
        .forEach(
            (kind, name) -> sums.add(groups.row(kind).computeIfAbsent(name, key -> new Sum())));
    return sums;
  }

  Map<String, Double> figures() {
    Map<String, Double> figures = new LinkedHashMap<>();
    double jobs = (double) Math.max(1, all.jobs);
    figures.put(JOBS, (double) all.jobs);
    figures.put(MEAN_RUN, all.ran / jobs);
    figures.put(LOST_RUN, lost / jobs);
    figures.put(LONGEST_WAIT, (double) longest);
    figures.put(Measure.MEAN_WAIT.figure, all.waited / jobs);
    figures.put(Measure.CPU_WAIT.figure, cpuWait / Math.max(1, cpus));
    figures.put(Measure.UNFINISHED.figure, (double) unfinished);
    figures.put(NEVER_RUN, (double) all.neverRun);
    figures.put(
        Measure.USER_WAIT.figure,
        groups.row(GroupKind.USER).values().stream()
            .filter(user -> user.jobs > 0)
            .mapToDouble(user -> user.waited / user.jobs)
            .average()
            .orElse(0));
    groups
        .rowMap()
        .forEach(
            (kind, sums) ->
                sums.forEach(
                    (name, sum) -> sum.putInto(figures, GroupFigures.figure(kind, name, ""))));
    return figures;
  }
}
