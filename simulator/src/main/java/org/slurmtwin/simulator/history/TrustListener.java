package org.slurmtwin.simulator.history;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.SimulationListener;

/** Compares a run with its jobs' histories. It keeps sums, and a few words for each live job. */
public final class TrustListener implements SimulationListener {
  private static final int MISSES_KEPT = 10;
  private static final long SMALLEST_MISS = 61;
  private static final long DAY = 86_400;

  private record Ranked(long error, Trust.Miss miss) {}

  private record Start(String job, long really, long replayed) {}

  private final Tally overall = new Tally();
  private final Map<String, Tally> byPartition = new HashMap<>();
  private final Map<Long, Tally> byDay = new HashMap<>();
  private final Tally[] bySize = new Tally[Long.SIZE / 2 + 1];
  private final Map<String, String> reasons = new HashMap<>();
  private final Map<String, Start> overtakers = new HashMap<>();

  /** By partition: of the jobs started so far, the one that really started last. */
  private final Map<String, Start> reallyLast = new HashMap<>();

  private final List<Ranked> misses = new ArrayList<>();
  private long notStarted;

  public TrustListener() {
    for (int i = 0; i < bySize.length; i++) {
      bySize[i] = new Tally();
    }
  }

  @Override
  public void on(Event event) {
    if (event instanceof Event.JobEnded ended) {
      JobRun run = ended.run();
      String reason = reasons.isEmpty() ? null : reasons.remove(run.name());
      Job.History history = run.job().history();
      Start overtaker = overtakers.isEmpty() ? null : overtakers.remove(run.name());
      if (run.attempt() == 0
          && history != null
          && history.started()
          && !history.runningAtTimeZero()) {
        compare(run, history, reason == null ? "" : reason, overtaker, event.time());
      }
    } else if (event instanceof Event.JobStarted started) {
      noteOrder(started);
    } else if (event instanceof Event.JobWaits waits && !waits.reason().equals("None")) {
      reasons.put(waits.name(), waits.reason());
    }
  }

  private void noteOrder(Event.JobStarted started) {
    Job.History history = started.job().history();
    if (history == null || !history.started()) {
      return;
    }
    Start last = reallyLast.get(started.partition());
    if (last == null || last.really() < history.start()) {
      reallyLast.put(
          started.partition(), new Start(started.name(), history.start(), started.time()));
    } else if (last.really() > history.start()
        && last.replayed() < started.time()
        && started.time() > history.start()) {
      overtakers.put(started.name(), last);
    }
  }

  private void compare(
      JobRun run, Job.History history, String reason, @Nullable Start overtaker, long now) {
    Job job = run.job();
    WaitPair waits = WaitPair.of(run, history);
    long truth = waits.really();
    if (!run.started()) {
      // A run that was stopped early says nothing of a job that had not really started by then.
      if (run.state().hasEnded() || history.start() <= now) {
        notStarted++;
        keep(
            Long.MAX_VALUE,
            new Trust.Miss(
                run.name(), truth, OptionalLong.empty(), LikelyCause.ofNoStart(run, reason)));
      }
      return;
    }
    long replayed = waits.replayed();
    overall.add(truth, replayed);
    tally(byPartition, run.partition()).add(truth, replayed);
    tally(byDay, Math.max(0, job.submit()) / DAY).add(truth, replayed);
    long cpus = job.request().resources().cpusAsked();
    bySize[(Long.SIZE - Long.numberOfLeadingZeros(cpus - 1) + 1) / 2].add(truth, replayed);
    long error = Math.abs(replayed - truth);
    if (error >= SMALLEST_MISS && rankOf(error) < MISSES_KEPT) {
      String first =
          overtaker != null && overtaker.replayed() >= run.eligible() ? overtaker.job() : "";
      String cause =
          replayed > truth
              ? LikelyCause.ofLateStart(reason, first)
              : LikelyCause.ofEarlyStart(replayed);
      keep(error, new Trust.Miss(run.name(), truth, OptionalLong.of(replayed), cause));
    }
  }

  private static <K> Tally tally(Map<K, Tally> groups, K key) {
    return groups.computeIfAbsent(key, absent -> new Tally());
  }

  private int rankOf(long error) {
    int place = misses.size();
    while (place > 0 && misses.get(place - 1).error() < error) {
      place--;
    }
    return place;
  }

  private void keep(long error, Trust.Miss miss) {
    misses.add(rankOf(error), new Ranked(error, miss));
    if (misses.size() > MISSES_KEPT) {
      misses.remove(MISSES_KEPT);
    }
  }

  /** Returns the comparison so far; empty if no job had a true start to compare with. */
  public Optional<Trust> result() {
    if (overall.jobs == 0 && notStarted == 0) {
      return Optional.empty();
    }
    Map<String, Tally> sizes = new LinkedHashMap<>();
    for (int i = 0; i < bySize.length; i++) {
      if (bySize[i].jobs > 0) {
        sizes.put(
            i == 0 ? "1 CPU" : ((1L << (2 * i - 2)) + 1) + "-" + (1L << (2 * i)) + " CPUs",
            bySize[i]);
      }
    }
    Map<String, Tally> days = new LinkedHashMap<>();
    new TreeMap<>(byDay).forEach((day, tally) -> days.put(day.toString(), tally));
    return Optional.of(
        new Trust(
            overall.waits(),
            notStarted,
            waits(new TreeMap<>(byPartition)),
            waits(sizes),
            waits(days),
            misses.stream().map(Ranked::miss).toList()));
  }

  private static Map<String, Trust.Waits> waits(Map<String, Tally> groups) {
    Map<String, Trust.Waits> waits = new LinkedHashMap<>();
    groups.forEach((name, tally) -> waits.put(name, tally.waits()));
    return Collections.unmodifiableMap(waits);
  }

  private static final class Tally {
    private long jobs;
    private long trueSum;
    private long replayedSum;
    private long errorSum;
    private long withinMinute;
    private long withinHour;

    void add(long truth, long replayed) {
      long error = Math.abs(replayed - truth);
      jobs++;
      trueSum += truth;
      replayedSum += replayed;
      errorSum += error;
      withinMinute += error <= 60 ? 1 : 0;
      withinHour += error <= 3600 ? 1 : 0;
    }

    Trust.Waits waits() {
      double count = (double) Math.max(1, jobs);
      return new Trust.Waits(
          jobs,
          trueSum / count,
          replayedSum / count,
          errorSum / count,
          withinMinute / count,
          withinHour / count);
    }
  }
}
