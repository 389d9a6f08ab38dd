package org.slurmtwin.study.advise;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.policy.PoolPolicy;
import org.slurmtwin.simulator.result.Summary;
import org.slurmtwin.simulator.workload.Workload;
import org.slurmtwin.study.Baseline;
import org.slurmtwin.study.Outcome;
import org.slurmtwin.study.Runner;
import org.slurmtwin.study.advise.candidate.Candidate;
import org.slurmtwin.study.advise.candidate.Candidates;
import org.slurmtwin.study.advise.candidate.Symptoms;
import org.slurmtwin.study.internal.Words;

/** One run of the advisor: survey, search, confirmation, and the check on the whole history. */
final class Consultation {
  private static final int FEWEST_JOBS = 10;

  private final Baseline baseline;
  private final int seeds;

  /** Many seeds are a sign of noise, against which the other steps are repeated too. */
  private final int repeats;

  private final Deadline deadline;
  private final History history;
  private final Symptoms symptoms = new Symptoms();
  private final List<Advice.PassedOver> passedOver = new ArrayList<>();
  private final List<String> method = new ArrayList<>();

  Consultation(Baseline baseline, int seeds, Deadline deadline) {
    this.baseline = baseline;
    this.seeds = seeds;
    repeats = Math.max(1, Math.min(4, seeds / 5));
    this.deadline = deadline;
    history = new History(baseline.scenario());
  }

  Advice run(Runner runner) {
    double before = deadline.secondsLeft();
    Outcome today = survey();
    double secondsOfWholeRun = before - deadline.secondsLeft();
    Optional<String> needless = whyNothingIsTried(today);
    if (needless.isPresent()) {
      return advice(today, needless.get(), List.of(), Optional.empty(), List.of());
    }
    List<Candidate> settings = Candidates.ofSettings(baseline.scenario(), symptoms);
    List<Candidate> hardware = Candidates.ofHardware(baseline.scenario(), symptoms);
    Runner.Batch batch =
        runner.begin(
            (long) repeats * (Halving.mostRuns(settings.size()) + Confirmation.MOST_CHANGES)
                + (long) (Confirmation.MOST_CHANGES + 4 + hardware.size()) * seeds,
            () -> Duration.ofSeconds((long) deadline.secondsLeft()));
    var trials = new Trials(baseline, batch, runner.threads(), secondsOfWholeRun);
    settings = admitted(settings, trials);

    int searched = history.size() / 2;
    List<Candidate> finalists =
        new Halving(trials, history, repeats, this::passOver)
            .search(settings, searched, deadline).stream().map(Effect::candidate).toList();
    hardware = admitted(hardware, trials);
    List<Candidate> played = Stream.concat(finalists.stream(), hardware.stream()).toList();
    Deadline end = deadline.share(0.65);
    Slice heldOut =
        trials.affordable(
            size -> history.slice(history.size() - size, history.size()),
            history.size() - searched,
            seeds * (played.size() + 1),
            end);
    var confirmation = new Confirmation(trials, heldOut, seeds, this::passOver, method::add);
    List<Effect> effects = confirmation.play(played, end);
    List<Effect> settled =
        confirmation.settle(effects.subList(0, finalists.size()), deadline.share(0.55));
    List<Effect> confirmed =
        confirmation.holdingThroughout(
            confirmation.confirmed(settled), history.whole(), repeats, deadline.share(0.7));
    Optional<Effect> together = confirmation.together(confirmed, deadline);
    List<Effect> purchases =
        confirmation.confirmed(effects.subList(finalists.size(), effects.size()));
    batch.end();

    method.add(
        0,
        "%s searched on the first %s. The best were confirmed on the last %s, with at least %s. Each ± is a 95%% confidence interval over those seeds."
            .formatted(
                Words.count(settings.size(), "change") + (settings.size() == 1 ? " was" : " were"),
                Words.count(searched, "job"),
                Words.number(heldOut.size()),
                Words.count(seeds, "fresh seed")));
    if (trials.wasShortened()) {
      method.add(
          "The time budget cut the work short, so a good change may have been missed. A larger --budget tries more.");
    }
    boolean undecided = passedOver.stream().anyMatch(one -> one.why().equals(Trials.OUT_OF_TIME));
    String none =
        undecided
            ? "No change could be confirmed within the time budget."
            : "No setting is worth changing.";
    return advice(today, none, confirmed, together, purchases);
  }

  /** Plays the history as it is, as far as a fifth of the time allows. */
  private Outcome survey() {
    Scenario scenario =
        history
            .whole()
            .appliedTo(baseline.scenario(), 0)
            .withAssumptions(notesOf(baseline.scenario().workload()));
    var ledger = new Ledger(Set.of(), scenario.until().isPresent());
    Simulation simulation = Simulation.of(scenario).listen(ledger).listen(symptoms).listen(history);
    Summary summary =
        deadline
            .share(0.2)
            .run(simulation)
            .orElseGet(
                () -> {
                  history.endAt(simulation.now());
                  return simulation.finish();
                });
    if (!history.isComplete()) {
      method.add(
          "Only the first %s of %s were used. To advise on later ones, take them out with workload cut, or give a larger --budget."
              .formatted(
                  Words.number(history.size()),
                  Words.count(baseline.scenario().workload().size(), "job")));
    }
    return Trials.outcome(scenario, ledger, summary, Map.of());
  }

  private static List<String> notesOf(Workload jobs) {
    return Stream.concat(
            jobs.assumptions().stream(),
            jobs.skipped().entrySet().stream()
                .map(cause -> cause.getValue() + " skipped: " + cause.getKey()))
        .toList();
  }

  private Optional<String> whyNothingIsTried(Outcome today) {
    if (history.size() < FEWEST_JOBS) {
      return Optional.of("No advice can be drawn from " + Words.count(history.size(), "job") + ".");
    } else if (baseline.scenario().policy() instanceof PoolPolicy) {
      return Optional.of("No setting of Slurm's has an effect under this scheduler.");
    }
    return Stream.of(Measure.values())
            .anyMatch(measure -> measure.matters(today.figure(measure.figure), 0))
        ? Optional.empty()
        : Optional.of("No setting is worth changing: jobs wait under a minute.");
  }

  private List<Candidate> admitted(List<Candidate> candidates, Trials trials) {
    Deadline end = deadline.share(0.2);
    List<Candidate> admitted = new ArrayList<>();
    for (Candidate candidate : candidates) {
      if (end.hasPassed()) {
        passOver(candidate, Trials.OUT_OF_TIME);
      } else if (trials.admits(candidate)) {
        admitted.add(candidate);
      }
    }
    return admitted;
  }

  private void passOver(Candidate candidate, String why) {
    passedOver.add(new Advice.PassedOver(candidate.words(), why));
  }

  private Advice advice(
      Outcome today,
      String none,
      List<Effect> changes,
      Optional<Effect> together,
      List<Effect> hardware) {
    return new Advice(
        baseline.name(),
        none,
        today,
        changes.stream().map(this::change).toList(),
        together.map(this::change),
        hardware.stream().map(this::change).toList(),
        passedOver,
        method);
  }

  private Change change(Effect effect) {
    return new Change(effect, baseline);
  }
}
