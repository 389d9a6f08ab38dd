package org.slurmtwin.study.search;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.slurmtwin.cloud.autoscaler.Autoscaler;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.io.JsonWriter;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.action.Fault;
import org.slurmtwin.simulator.action.ScenarioEvent;
import org.slurmtwin.simulator.internal.JobLabels;
import org.slurmtwin.simulator.invariant.Invariant;
import org.slurmtwin.simulator.invariant.Monitor;
import org.slurmtwin.simulator.invariant.Violation;
import org.slurmtwin.simulator.policy.Plugins;
import org.slurmtwin.simulator.policy.SchedulingPolicy;
import org.slurmtwin.simulator.workload.Workload;
import org.slurmtwin.study.internal.Words;
import org.slurmtwin.study.random.Choices;

/**
 * A scenario whose jobs, faults and seed can be changed, shrunk and saved. Immutable: each {@code
 * with} returns a copy.
 */
public final class Trial {
  /** A search holds the jobs in memory and plays them again and again. */
  public static final int MOST_JOBS = 200_000;

  private static final int JOBS_SHOWN = 12;
  private static final long USUAL_WINDOW = 600;

  final BaseScenario stage;
  private final List<Job> jobs;
  private final List<ScheduledFault> faults;
  private final long seed;

  private Trial(BaseScenario stage, List<Job> jobs, List<ScheduledFault> faults, long seed) {
    this.stage = stage;
    this.jobs = List.copyOf(jobs);
    this.faults = List.copyOf(faults);
    this.seed = seed;
  }

  /** Reads a scenario file. Its own events stay in every trial made from this one. */
  public static Trial read(Path scenarioFile) {
    return of(Scenario.read(scenarioFile), scenarioFile);
  }

  /**
   * Takes any scenario, with its jobs. Saving the trial writes its cluster and settings out as
   * files.
   */
  public static Trial of(Scenario scenario) {
    return withOwnJobs(BaseScenario.inCode(scenario));
  }

  /** Takes a scenario that was read from this file, to which a saved trial will refer. */
  public static Trial of(Scenario scenario, Path scenarioFile) {
    return withOwnJobs(BaseScenario.onDisk(scenario, scenarioFile));
  }

  /** Takes a scenario whose cluster was read from this slurm.conf. */
  public static Trial ofConf(Scenario scenario, Path slurmConf) {
    String yaml = "conf: '" + slurmConf.getFileName().toString().replace("'", "''") + "'";
    Optional<Path> home = Optional.ofNullable(slurmConf.toAbsolutePath().getParent());
    return withOwnJobs(new BaseScenario(scenario, yaml, home, Map.of(), Set.of()));
  }

  /** Begins with no jobs on the cluster that this text of a slurm.conf describes. */
  public static Trial on(String slurmConf) {
    return on(Map.of("slurm.conf", slurmConf), "");
  }

  /**
   * Begins with no jobs.
   *
   * @param files slurm.conf and those beside it, by name
   * @param keys more lines of a scenario file, such as its {@code cloud}
   */
  public static Trial on(Map<String, String> files, String keys) {
    BaseScenario stage = BaseScenario.inMemory(files, keys);
    return new Trial(stage, List.of(), List.of(), stage.scenario().seed());
  }

  private static Trial withOwnJobs(BaseScenario stage) {
    Workload workload = stage.scenario().workload();
    if (workload.size() > MOST_JOBS) {
      throw new InputException(
          Diagnostic.fatal(
              "too-many-jobs",
              null,
              "the workload has " + workload.size() + " jobs, and a trial takes at most 200,000",
              "cut a window out of it with slurmtwin workload"));
    }
    List<Job> jobs = new ArrayList<>();
    workload.forEach(jobs::add);
    return new Trial(stage, JobLabels.ofAll(jobs), List.of(), stage.scenario().seed());
  }

  public Cluster cluster() {
    return stage.scenario().cluster();
  }

  public List<Job> jobs() {
    return jobs;
  }

  /** Those added to the scenario's own events. */
  public List<ScheduledFault> faults() {
    return faults;
  }

  public long seed() {
    return seed;
  }

  /** The invariants know a job by its name, so namesakes get numbers, as in {@code train#2}. */
  public Trial withJobs(List<Job> changed) {
    return new Trial(stage, JobLabels.ofAll(changed), faults, seed);
  }

  /** Adds an event that shrinking may drop. */
  public Trial withEvent(Duration at, ScenarioEvent event) {
    return withOneMore(ScheduledFault.once(at.toSeconds(), event.line()));
  }

  /** Adds a fault and its end, which shrinking may shorten or drop. */
  public Trial withFault(Duration at, Fault fault, Duration lasts) {
    return withOneMore(
        new ScheduledFault(at.toSeconds(), fault.line(), lasts.toSeconds(), fault.undo().line()));
  }

  private Trial withOneMore(ScheduledFault fault) {
    return withFaults(Stream.concat(faults.stream(), Stream.of(fault)).toList());
  }

  public Trial withFaults(List<ScheduledFault> changed) {
    return new Trial(stage, jobs, changed, seed);
  }

  public Trial withSeed(long changed) {
    return new Trial(stage, jobs, faults, changed);
  }

  /** Takes this seed, and adds the schedule of faults that it gives. */
  public Trial withRandomFaults(long changed) {
    return withRandomFaults(FaultMenu.of(this), changed);
  }

  /** They strike while there are jobs about. */
  Trial withRandomFaults(FaultMenu generator, long changed) {
    long last =
        jobs.stream().mapToLong(job -> job.submit() + job.runtime()).max().orElse(USUAL_WINDOW);
    long until = stage.scenario().until().map(Duration::toSeconds).orElse(Long.MAX_VALUE);
    long window =
        Math.min(Math.max(USUAL_WINDOW, last + last / 2), Math.min(until, Integer.MAX_VALUE - 1));
    List<ScheduledFault> more = new ArrayList<>(faults);
    more.addAll(generator.schedule(Choices.seeded(changed), (int) window));
    return new Trial(stage, jobs, more, changed);
  }

  public Trial withUntil(Duration until) {
    return changed(base -> base.withUntil(until));
  }

  /** No file can hold your own autoscaler: to replay a saved trial, read it and set this again. */
  public Trial withAutoscaler(Autoscaler autoscaler) {
    return changed(base -> base.withCloud(base.cloud().withAutoscaler(autoscaler)));
  }

  /** No file can hold a policy: to replay a saved trial, read it and set this again. */
  public Trial withPolicy(SchedulingPolicy policy) {
    return changed(base -> base.withPolicy(policy));
  }

  /** No file can hold plugins: to replay a saved trial, read it and set them again. */
  public Trial withPlugins(Plugins plugins) {
    return changed(base -> base.withPlugins(plugins));
  }

  /**
   * Changes the cluster, the cloud or any other setting. The trial's jobs, faults and seed stay,
   * and from now on it is saved as if it had been built in code.
   */
  public Trial withScenario(UnaryOperator<Scenario> change) {
    return new Trial(BaseScenario.inCode(change.apply(stage.scenario())), jobs, faults, seed);
  }

  private Trial changed(UnaryOperator<Scenario> change) {
    return new Trial(stage.changed(change.apply(stage.scenario())), jobs, faults, seed);
  }

  public Scenario scenario() {
    Scenario base = stage.scenario();
    Scenario scenario = base.withStart(base.start()).withWorkload(Workload.of(jobs)).withSeed(seed);
    for (ScheduledFault event : events()) {
      scenario = scenario.withEvent(Duration.ofSeconds(event.at()), event.line());
    }
    return scenario;
  }

  /** Plays it to its end, and returns the invariants that broke. */
  public List<Violation> check(List<Invariant> invariants) {
    return Monitor.play(scenario(), invariants);
  }

  /** Cuts it down while it still fails, until no single job or fault can go. */
  public Trial shrink(Predicate<Trial> fails) {
    return Shrinker.shrink(this, fails, () -> true);
  }

  /** Writes it into the folder, and returns the scenario file that replays it. */
  public Path save(Path folder) throws IOException {
    return TrialFolder.write(this, folder);
  }

  /**
   * Says how to replay the file that {@link #save} returned, if it lacks what was set in code, such
   * as your autoscaler. Empty if the file is enough.
   */
  public Optional<String> replayAdvice(Path saved) {
    Set<UnsavedPart> parts = stage.withTexts().unsaved();
    return parts.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "The file lacks the %s. Give %s in code: Trial.read(Path.of(%s))%s"
                .formatted(
                    Words.and(parts.stream().map(part -> part.noun).toList()),
                    parts.size() == 1 ? "it" : "them",
                    JsonWriter.compact(saved),
                    parts.stream().map(part -> part.call).collect(joining())));
  }

  /** Each fault and each undoing by itself, in order of time. */
  List<ScheduledFault> events() {
    List<ScheduledFault> events = new ArrayList<>();
    for (ScheduledFault fault : faults) {
      events.add(ScheduledFault.once(fault.at(), fault.line()));
      if (!fault.undo().isEmpty()) {
        events.add(ScheduledFault.once(fault.at() + fault.lasts(), fault.undo()));
      }
    }
    events.sort(Comparator.comparingLong(ScheduledFault::at));
    return events;
  }

  @Override
  public String toString() {
    var text = new StringJoiner("\n  ");
    text.add("seed " + seed + ", " + count(jobs, "job") + ", " + count(faults, "fault"));
    for (Job job : Iterables.limit(jobs, JOBS_SHOWN)) {
      text.add(
          "at %d s: sbatch -J %s %s, runs %d s"
              .formatted(job.submit(), job.name(), Sbatch.format(job.request()), job.runtime()));
    }
    if (jobs.size() > JOBS_SHOWN) {
      text.add("and " + (jobs.size() - JOBS_SHOWN) + " more");
    }
    faults.forEach(fault -> text.add(fault.toString()));
    return text.toString();
  }

  private static String count(List<?> things, String noun) {
    return things.size() + " " + noun + (things.size() == 1 ? "" : "s");
  }
}
