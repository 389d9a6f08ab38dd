package org.slurmtwin.study.advise;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.slurmtwin.model.InputException;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.result.Summary;
import org.slurmtwin.simulator.workload.Workload;
import org.slurmtwin.study.Baseline;
import org.slurmtwin.study.Outcome;
import org.slurmtwin.study.Runner;
import org.slurmtwin.study.Sample;
import org.slurmtwin.study.advise.candidate.Candidate;
import org.slurmtwin.study.internal.Caveats;
import org.slurmtwin.study.internal.Json;

/** Plays candidates beside the cluster as it is, within the time allowed. */
final class Trials {
  static final String OUT_OF_TIME = "it could not be simulated within the time budget";

  /** A run may take this many times its share of a round, since a good change can be a slow one. */
  private static final int PATIENCE = 5;

  /** Runs vary, so a round is planned to fill only this much of the time that it may take. */
  private static final double PLANNED_SHARE = 0.7;

  private static final int SMALLEST_SLICE = 50;

  private final Baseline baseline;
  private final Runner.Batch batch;
  private final int threads;
  private final Map<Map<String, String>, Scenario> variants = new ConcurrentHashMap<>();
  private final double secondsOfWholeRun;
  private boolean wasShortened;

  Trials(Baseline baseline, Runner.Batch batch, int threads, double secondsOfWholeRun) {
    this.baseline = baseline;
    this.batch = batch;
    this.threads = threads;
    variants.put(Map.of(), baseline.scenario());
    this.secondsOfWholeRun = secondsOfWholeRun;
  }

  /** Whether Slurm would take the change, and it could have an effect. */
  boolean admits(Candidate candidate) {
    try {
      variants.put(candidate.settings(), baseline.with(candidate.settings()));
      return true;
    } catch (InputException e) {
      return false;
    }
  }

  /** Whether the time budget has cut a slice or a run short. */
  boolean wasShortened() {
    return wasShortened;
  }

  /**
   * Returns the slice of that many jobs, halved until so many runs of it should end in time. Its
   * cost is found by playing it, since a short slice with a long queue can cost as much as the
   * rest.
   */
  Slice affordable(IntFunction<Slice> slices, int jobs, int runs, Deadline deadline) {
    double allowance = PLANNED_SHARE * threads * deadline.secondsLeft() / runs;
    Slice slice = slices.apply(jobs);
    while (allowance < secondsOfWholeRun
        && slice.size() / 2 >= SMALLEST_SLICE
        && play(Map.of(), slice, 0, deadline.within(allowance)).error().equals(OUT_OF_TIME)) {
      slice = slices.apply(slice.size() / 2);
      wasShortened = true;
    }
    return slice;
  }

  /** Plays each on the same replicates, one replicate after the other. */
  List<Effect> play(
      List<Candidate> candidates, Slice slice, int firstReplicate, int seeds, Deadline deadline) {
    if (candidates.isEmpty()) {
      return List.of();
    }
    List<Map<String, String>> arms = new ArrayList<>(List.of(Map.of()));
    candidates.forEach(candidate -> arms.add(candidate.settings()));
    double allowance = PATIENCE * threads * deadline.secondsLeft() / (seeds * arms.size());
    List<Supplier<Outcome>> tasks = new ArrayList<>();
    for (int seed = 0; seed < seeds; seed++) {
      int replicate = firstReplicate + seed;
      // Without the cluster as it is, nothing can be compared, so it may take all the time.
      arms.forEach(
          arm ->
              tasks.add(
                  () ->
                      play(
                          arm,
                          slice,
                          replicate,
                          arm.isEmpty() ? deadline : deadline.within(allowance))));
    }
    List<Outcome> outcomes = batch.run(tasks);
    wasShortened |= outcomes.stream().anyMatch(outcome -> outcome.error().equals(OUT_OF_TIME));
    IntFunction<Sample> sample =
        arm ->
            Sample.of(
                arms.get(arm),
                IntStream.range(0, seeds)
                    .mapToObj(seed -> outcomes.get(seed * arms.size() + arm))
                    .toList());
    return IntStream.range(0, candidates.size())
        .mapToObj(k -> new Effect(candidates.get(k), sample.apply(0), sample.apply(k + 1)))
        .toList();
  }

  private Outcome play(
      Map<String, String> settings, Slice slice, int replicate, Deadline deadline) {
    if (deadline.hasPassed()) {
      return failure(OUT_OF_TIME);
    }
    try {
      Scenario scenario = slice.appliedTo(requireNonNull(variants.get(settings)), replicate);
      var ledger = new Ledger(slice.running(), scenario.until().isPresent());
      Optional<Summary> summary = deadline.run(Simulation.of(scenario).listen(ledger));
      return summary
          .map(done -> outcome(scenario, ledger, done, spentBefore(scenario, slice)))
          .orElseGet(() -> failure(OUT_OF_TIME));
    } catch (IllegalArgumentException | InputException e) {
      return failure("it could not be simulated: " + e.getMessage());
    }
  }

  /** Nodes that are always on cost money from time 0, long before a slice may open. */
  private static Map<String, Object> spentBefore(Scenario scenario, Slice slice) {
    if (slice.opens() == 0
        || !(scenario.cloud().isBilled() || scenario.cluster().settings().has("ResumeProgram"))) {
      return Map.of();
    }
    Simulation idle = Simulation.of(scenario.withWorkload(Workload.of(List.of())));
    idle.advanceTo(slice.opens());
    return idle.finish().figures();
  }

  static Outcome outcome(
      Scenario scenario, Ledger ledger, Summary summary, Map<String, Object> spentBefore) {
    Map<String, Double> figures = ledger.figures();
    String price = (Caveats.hasComparableCost(summary) ? Measure.COST : Measure.NODE_HOURS).figure;
    if (summary.figures().get(price) instanceof Number spent) {
      figures.put(price, spent.doubleValue() - Json.number(spentBefore.getOrDefault(price, 0)));
    }
    return new Outcome(
        scenario.seed(),
        figures,
        Caveats.assumed(summary),
        summary.notModelled(),
        summary.warnings(),
        summary.figures().getOrDefault("currency", "").toString(),
        "");
  }

  private static Outcome failure(String why) {
    return new Outcome(0, Map.of(), List.of(), List.of(), List.of(), "", why);
  }
}
