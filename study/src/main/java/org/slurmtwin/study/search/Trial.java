package org.slurmtwin.study.search;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.slurmtwin.cloud.autoscaler.Autoscaler;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.invariant.Invariant;
import org.slurmtwin.simulator.invariant.Monitor;
import org.slurmtwin.simulator.invariant.Violation;
import org.slurmtwin.simulator.policy.SchedulingPolicy;
import org.slurmtwin.simulator.workload.Workload;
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
  private final List<Fault> faults;
  private final long seed;

  private Trial(BaseScenario stage, List<Job> jobs, List<Fault> faults, long seed) {
    this.stage = stage;
    this.jobs = List.copyOf(jobs);
    this.faults = List.copyOf(faults);
    this.seed = seed;
  }

  /** Reads a scenario file. Its own events stay in every trial made from this one. */
  public static Trial read(Path scenarioFile) {
    return of(Scenario.read(scenarioFile), scenarioFile);
  }

  /** Takes a scenario that was read from this file, to which a saved trial will refer. */
  public static Trial of(Scenario scenario, Path scenarioFile) {
    return withOwnJobs(BaseScenario.onDisk(scenario, scenarioFile));
  }

  /** Takes a scenario whose cluster was read from this slurm.conf. */
  public static Trial ofConf(Scenario scenario, Path slurmConf) {
    String yaml = "conf: '" + slurmConf.getFileName().toString().replace("'", "''") + "'";
    Optional<Path> home = Optional.ofNullable(slurmConf.toAbsolutePath().getParent());
    return withOwnJobs(new BaseScenario(scenario, yaml, home, Map.of(), List.of()));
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
    return new Trial(stage, jobs, List.of(), stage.scenario().seed());
  }

  public Cluster cluster() {
    return stage.scenario().cluster();
  }

  public List<Job> jobs() {
    return jobs;
  }

  /** Those added to the scenario's own events. */
  public List<Fault> faults() {
    return faults;
  }

  public long seed() {
    return seed;
  }

  public Trial withJobs(List<Job> changed) {
    return new Trial(stage, changed, faults, seed);
  }

  public Trial withFaults(List<Fault> changed) {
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
    List<Fault> more = new ArrayList<>(faults);
    more.addAll(generator.schedule(Choices.seeded(changed), (int) window));
    return new Trial(stage, jobs, more, changed);
  }

  public Trial withUntil(Duration until) {
    return new Trial(
        stage.changed(stage.scenario().withUntil(until), List.of()), jobs, faults, seed);
  }

  /** No file can hold an autoscaler: to replay a saved trial, read it and set this again. */
  public Trial withAutoscaler(Autoscaler autoscaler) {
    return with("autoscaler", base -> base.withCloud(base.cloud().withAutoscaler(autoscaler)));
  }

  /** No file can hold a policy: to replay a saved trial, read it and set this again. */
  public Trial withPolicy(SchedulingPolicy policy) {
    return with("scheduling policy", base -> base.withPolicy(policy));
  }

  private Trial with(String what, UnaryOperator<Scenario> change) {
    return new Trial(
        stage.changed(change.apply(stage.scenario()), List.of(what)), jobs, faults, seed);
  }

  public Scenario scenario() {
    Scenario base = stage.scenario();
    Scenario scenario = base.withStart(base.start()).withWorkload(Workload.of(jobs)).withSeed(seed);
    for (Fault event : events()) {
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

  /** Each fault and each undoing by itself, in order of time. */
  List<Fault> events() {
    List<Fault> events = new ArrayList<>();
    for (Fault fault : faults) {
      events.add(Fault.once(fault.at(), fault.line()));
      if (!fault.undo().isEmpty()) {
        events.add(Fault.once(fault.at() + fault.lasts(), fault.undo()));
      }
    }
    events.sort(Comparator.comparingLong(Fault::at));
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
