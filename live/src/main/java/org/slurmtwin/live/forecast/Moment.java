package org.slurmtwin.live.forecast;

import static org.slurmtwin.model.Job.History.NEVER;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.Settings;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.result.Summary;
import org.slurmtwin.simulator.workload.Workload;

/**
 * All that is known at time 0.
 *
 * @param queue the running and waiting jobs, each with its time limit as its run time
 */
public record Moment(Scenario site, List<Job> queue, PastJobs past) {
  /** By this second, the simulator has put the running jobs back on their nodes. */
  public static final int SETTLED = 5;

  /** How often a run is asked whether it can stop. */
  private static final long STEP = 600;

  /** Returns the moment at that second of a history, with {@code span} of the jobs before it. */
  static Moment within(Scenario site, PastJobs history, long second, long span) {
    PastJobs known = history.asOf(second, span);
    return new Moment(site.withStart(site.start().plusSeconds(second)), known.queue(), known);
  }

  /**
   * Foretells some of the queue's jobs, in the queue's order.
   *
   * @param runs with drawn run times; a single one would say too little, so it goes by the limits
   * @param notes takes what the run by time limits warns of or does not model
   */
  public Map<String, Outlook> outlooks(
      Set<String> asked, int runs, long seed, Consumer<String> notes) {
    if (asked.isEmpty()) {
      return Map.of();
    }
    var byLimits = new Starts(asked);
    Summary summary = simulation(queue, seed).listen(byLimits).run();
    summary.notModelled().forEach(what -> notes.accept("not modelled: " + what));
    summary.warnings().forEach(notes);
    Starts soonest = soonest(asked, seed);
    // A run would go on to its end for a job that can never start, such as a held one.
    Map<String, Long> horizons =
        Maps.toMap(Sets.union(byLimits.started(), soonest.started()), job -> NEVER);
    return outlooks(
        asked, runs == 1 ? List.of(byLimits) : play(horizons, runs, seed), byLimits, soonest);
  }

  /**
   * The same without the run by time limits, and with each job followed only up to its horizon. A
   * job that still waits when a run stops counts as starting then.
   */
  Map<String, Outlook> outlooksUpTo(Map<String, Long> horizons, int runs, long seed) {
    if (horizons.isEmpty()) {
      return Map.of();
    }
    Starts soonest = soonest(horizons.keySet(), seed);
    List<Starts> played =
        play(Map.copyOf(Maps.filterKeys(horizons, soonest.started()::contains)), runs, seed);
    return outlooks(horizons.keySet(), played, new Starts(Set.of()), soonest);
  }

  private Starts soonest(Set<String> asked, long seed) {
    var starts = new Starts(asked);
    simulation(queue.stream().map(RunTimes::endingAtOnce).toList(), seed).listen(starts).run();
    return starts;
  }

  private Map<String, Outlook> outlooks(
      Set<String> asked, List<Starts> played, Starts byLimits, Starts soonest) {
    Map<String, Outlook> outlooks = new LinkedHashMap<>();
    for (Job job : queue) {
      String name = job.name();
      if (asked.contains(name)) {
        long[] starts = played.stream().mapToLong(run -> run.of(name)).sorted().toArray();
        outlooks.put(
            name,
            new Outlook(
                starts, byLimits.of(name), soonest.of(name), waited(job), byLimits.reason(name)));
      }
    }
    return outlooks;
  }

  /** The time spent waiting for a date or another job says nothing of the queue. */
  private static long waited(Job job) {
    Settings options = job.request().options();
    return options.has("begin") || options.has("dependency") ? 0 : Math.max(0, -job.submit());
  }

  private Simulation simulation(List<Job> jobs, long seed) {
    return Simulation.of(site.withWorkload(Workload.of(jobs)).withSeed(seed));
  }

  private List<Starts> play(Map<String, Long> horizons, int runs, long seed) {
    return IntStream.range(0, runs).parallel().mapToObj(run -> play(horizons, seed + run)).toList();
  }

  /**
   * One run with drawn run times and later jobs, until each job has started or passed its horizon.
   */
  private Starts play(Map<String, Long> horizons, long seed) {
    var random = new SplittableRandom(seed);
    List<Job> jobs = new ArrayList<>();
    queue.forEach(job -> jobs.add(past.withDrawnRunTime(job, random)));
    jobs.addAll(past.laterJobs(random));
    long lastHorizon =
        horizons.values().stream().filter(time -> time != NEVER).reduce(0L, Math::max);
    long lastStep =
        Math.min(
            Math.max(jobs.get(jobs.size() - 1).submit(), lastHorizon),
            site.until().map(Duration::toSeconds).orElse(NEVER) - STEP);
    var starts = new Starts(horizons.keySet());
    Simulation simulation = simulation(jobs, seed).listen(starts);
    while (starts.awaitsAny(horizons, simulation.now())) {
      if (simulation.now() >= lastStep) {
        simulation.run();
        return starts;
      }
      simulation.advanceTo(simulation.now() + STEP);
    }
    starts.stopAt(simulation.now());
    simulation.finish();
    return starts;
  }
}
