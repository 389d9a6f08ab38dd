package org.slurmtwin.study.sweep;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Internal;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.tally.Figures;
import org.slurmtwin.study.Axis;
import org.slurmtwin.study.Baseline;
import org.slurmtwin.study.Outcome;
import org.slurmtwin.study.Runner;
import org.slurmtwin.study.Space;
import org.slurmtwin.study.internal.Digests;
import org.slurmtwin.study.internal.Refusals;
import org.slurmtwin.study.internal.UserDelays;
import org.slurmtwin.study.internal.Words;

/**
 * Every combination of some values, each on several seeds. Immutable.
 *
 * <pre>{@code
 * SweepResult result =
 *     Sweep.of(Baseline.read(scenario), List.of(Axis.parse("SuspendTime=60..600:60")))
 *         .seeds(5)
 *         .run(Runner.onAllCores());
 * }</pre>
 */
public final class Sweep {
  /** The most runs, unless {@link #allowing} says otherwise. */
  public static final int USUAL_RUNS = 10_000;

  /** The most runs that can be allowed. */
  public static final int MOST_RUNS = 1_000_000;

  /** Only for the estimate in a refusal, which comes before any run could be timed. */
  private static final double SECONDS_PER_JOB = 1e-5;

  private static final double SECONDS_PER_RUN = 0.01;

  private final Baseline baseline;
  private final Space space;
  private final int seeds;
  private final int allowed;

  private Sweep(Baseline baseline, Space space, int seeds, int allowed) {
    checkArgument(seeds > 0, "a sweep needs a seed");
    this.baseline = baseline;
    this.space = space;
    this.seeds = seeds;
    this.allowed = Math.min(allowed, MOST_RUNS);
  }

  /** A sweep on one seed, which is the scenario's own. */
  public static Sweep of(Baseline baseline, List<Axis> axes) {
    return new Sweep(baseline, new Space(axes), 1, USUAL_RUNS);
  }

  public Sweep seeds(int seeds) {
    return new Sweep(baseline, space, seeds, allowed);
  }

  public Sweep allowing(int runs) {
    return new Sweep(baseline, space, seeds, runs);
  }

  /**
   * Returns the number of runs. Every way to run the sweep begins with this.
   *
   * @throws InputException if there are too many, or a name or value is bad
   */
  public int check(Runner runner) {
    double runs = space.size() * seeds;
    if (runs > allowed) {
      double each =
          SECONDS_PER_RUN + SECONDS_PER_JOB * (double) baseline.scenario().workload().size();
      throw Refusals.of(
          "too-large",
          "this sweep has "
              + Words.number(runs)
              + " runs ("
              + space.shape()
              + " values, "
              + Words.count(seeds, "seed")
              + "), and would take roughly "
              + Figures.span(runs * each / runner.threads())
              + " on "
              + Words.count(runner.threads(), "core")
              + "; the limit is "
              + Words.count(allowed, "run"),
          "take larger steps, search with plan, or raise --max-runs (up to "
              + Words.number(MOST_RUNS)
              + ")");
    }
    baseline.check(space.axes());
    return (int) runs;
  }

  /** Plays the whole sweep, and writes nothing. */
  public SweepResult run(Runner runner) {
    List<Runner.Run> runs = numbered(IntStream.range(0, check(runner)).boxed().toList());
    return new SweepResult(
        baseline.name(), space, seeds, runner.begin(runs.size()).play(runs), false);
  }

  /** Plays what an interrupted sweep in that folder has left to do, or else all of it. */
  public SweepResult resume(Path folder, Runner runner) throws IOException {
    check(runner);
    play(manifest(), Shard.WHOLE, folder, runner);
    return merge(List.of(folder));
  }

  /** Removes the notes on finished runs that {@link #resume} keeps, once its result is saved. */
  @Internal
  public static void tidy(Path folder) throws IOException {
    Journal.delete(folder, Manifest.read(folder).id());
    Files.delete(folder.resolve(Manifest.FILE));
  }

  /** Plays the runs of one shard that the folder lacks, and returns how many those were. */
  public int run(Shard shard, Path folder, Runner runner) throws IOException {
    check(runner);
    return play(manifest(), shard, folder, runner);
  }

  private int play(Manifest manifest, Shard shard, Path folder, Runner runner) throws IOException {
    keepEarlierSweep(folder);
    manifest.write(folder);
    Set<Integer> done = Journal.read(folder, manifest.id()).keySet();
    List<Integer> left =
        IntStream.range(0, manifest.runs())
            .filter(run -> shard.holds(run) && !done.contains(run))
            .boxed()
            .toList();
    if (!left.isEmpty()) {
      try (var journal = new Journal(folder, manifest.id(), shard)) {
        runner
            .begin(left.size())
            .play(numbered(left), (outcome, i) -> journal.add(left.get(i), outcome));
      }
    }
    return left.size();
  }

  /**
   * Runs of an earlier format have figures of another meaning, so a sweep cannot go on from them.
   * They are copied to where {@link #merge} can still join them. Nothing is moved, as the shards of
   * a job array all do this at once.
   */
  private static void keepEarlierSweep(Path folder) throws IOException {
    Manifest old;
    try {
      old = Manifest.read(folder);
    } catch (InputException noSweep) {
      return;
    }
    if (old.isEarlier()) {
      Path kept = folder.resolve("version-" + old.version());
      Journal.copy(folder, old.id(), kept);
      old.write(kept);
    }
  }

  private Manifest manifest() throws IOException {
    String id = Digests.of(baseline.digest() + space + seeds + " " + Manifest.FORMAT_VERSION);
    return new Manifest(Manifest.FORMAT_VERSION, id, baseline.name(), space, seeds);
  }

  private List<Runner.Run> numbered(List<Integer> runs) {
    UserDelays delays = UserDelays.of(List.of(baseline.scenario()));
    return runs.stream()
        .map(
            run ->
                new Runner.Run(
                    () -> delays.apply(variantOf(run), run % seeds), delays.seed(), run % seeds))
        .toList();
  }

  private Scenario variantOf(int run) {
    return baseline.atPoint(space.settings(space.point(run / seeds)));
  }

  /**
   * Joins the shards in one or more folders.
   *
   * @throws InputException if they are of different sweeps, or runs are missing
   */
  public static SweepResult merge(List<Path> folders) throws IOException {
    checkArgument(!folders.isEmpty(), "a merge needs a folder");
    Manifest manifest = Manifest.read(folders.get(0));
    Map<Integer, Outcome> runs = new HashMap<>();
    for (Path folder : folders) {
      Manifest its = Manifest.read(folder);
      if (its.version() != manifest.version()) {
        throw Refusals.of(
            "other-sweep",
            folder
                + " and "
                + folders.get(0)
                + " were made by releases whose figures differ in meaning",
            "run the shards of "
                + (its.isEarlier() ? folder : folders.get(0))
                + " again with this release");
      } else if (!its.equals(manifest)) {
        throw Refusals.of(
            "other-sweep",
            folder + " and " + folders.get(0) + " hold different sweeps",
            "give every shard the same files and options");
      }
      runs.putAll(Journal.read(folder, manifest.id()));
    }
    List<Integer> missing =
        IntStream.range(0, manifest.runs()).filter(run -> !runs.containsKey(run)).boxed().toList();
    if (!missing.isEmpty()) {
      throw Refusals.of(
          "missing-runs",
          missing.size()
              + " of "
              + Words.count(manifest.runs(), "run")
              + " are missing, the first of them run "
              + (missing.get(0) + 1),
          manifest.isEarlier()
              ? "finish it with release 0.1, or submit all shards again: this release repeats them"
              : "wait for the shards, or submit them all again: each runs only what it lacks");
    }
    List<Outcome> outcomes =
        IntStream.range(0, manifest.runs()).mapToObj(run -> requireNonNull(runs.get(run))).toList();
    return new SweepResult(
        manifest.cluster(), manifest.space(), manifest.seeds(), outcomes, manifest.isEarlier());
  }
}
