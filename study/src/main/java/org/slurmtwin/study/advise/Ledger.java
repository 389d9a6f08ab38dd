package org.slurmtwin.study.advise;

import com.google.common.collect.Maps;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.SimulationListener;
import org.slurmtwin.simulator.tally.LiveRuns;
import org.slurmtwin.study.Outcome;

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
  static final String USER = "user ";

  private static final class Sum {
    long jobs;
    double waited;
    double ran;

    void add(long wait, long runtime) {
      jobs++;
      waited += (double) wait;
      ran += (double) runtime;
    }
  }

  private final Set<String> running;
  private final boolean endsEarly;
  private final LiveRuns<Long> waitedBefore = new LiveRuns<>();
  private final Map<String, Sum> groups = new HashMap<>();
  private final Sum all = new Sum();
  private double cpus;
  private double cpuWait;
  private double lost;
  private long longest;
  private long unfinished;
  private long neverRun;

  /**
   * @param running the jobs that stand for those that were running as the slice opened
   * @param endsEarly whether the run has an {@code until}; without one, a job left over is stuck
   */
  Ledger(Set<String> running, boolean endsEarly) {
    this.running = running;
    this.endsEarly = endsEarly;
  }

  /** Returns the name of a group's figure, such as {@code account bio/mean_wait_s}. */
  static String figure(String group, String figure) {
    return group + "/" + figure;
  }

  static Stream<String> groupsOf(Outcome run) {
    String suffix = figure("", JOBS);
    return run.figures().keySet().stream()
        .filter(name -> name.endsWith(suffix))
        .map(name -> name.substring(0, name.length() - suffix.length()))
        .sorted();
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
    neverRun += fails && !run.ran() && run.attempt() == 0 ? 1 : 0;
    if (!wasRunning && (run.ran() || !fails) && run.eligible() != JobRun.NEVER) {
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
    all.add(waited, runtime);
    cpus += (double) size;
    cpuWait += (double) size * waited;
    longest = Math.max(longest, waited);
    for (String group : groupsOf(run, size)) {
      if (!group.endsWith(" ")) {
        groups.computeIfAbsent(group, unused -> new Sum()).add(waited, runtime);
      }
    }
  }

  /** A job is grouped by what it asked for, so that it is in the same groups under every change. */
  private static List<String> groupsOf(JobRun run, long size) {
    JobRequest request = run.job().request();
    long most = Long.highestOneBit(2 * size - 1);
    most *= Long.numberOfTrailingZeros(most) % 2 + 1;
    return List.of(
        "partition "
            + (request.partitions().size() > 1
                ? String.join(",", request.partitions())
                : run.partition()),
        "account " + run.account(),
        "QOS " + run.qos(),
        USER + run.job().user(),
        most == 1 ? "jobs of 1 CPU" : "jobs of " + (most / 4 + 1) + "-" + most + " CPUs",
        request.resources().gres().stream().anyMatch(one -> one.gres().isGpu())
            ? "jobs with GPUs"
            : " ");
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
    figures.put(NEVER_RUN, (double) neverRun);
    var sorted = new TreeMap<>(groups);
    figures.put(
        Measure.USER_WAIT.figure,
        Maps.filterKeys(sorted, name -> name.startsWith(USER)).values().stream()
            .mapToDouble(user -> user.waited / user.jobs)
            .average()
            .orElse(0));
    sorted.forEach(
        (name, group) -> {
          figures.put(figure(name, JOBS), (double) group.jobs);
          figures.put(figure(name, MEAN_RUN), group.ran / group.jobs);
          figures.put(figure(name, Measure.MEAN_WAIT.figure), group.waited / group.jobs);
        });
    return figures;
  }
}
