package org.slurmtwin.study.advise;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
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
  private static final int MOST_CHANGES = 5;
  private static final int FEWEST_JOBS = 10;

  /** The search uses the replicates below this. */
  private static final int FIRST_FRESH_REPLICATE = 100;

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
    double secondsPerJob = (before - deadline.secondsLeft()) / Math.max(1, history.size());
    Optional<String> needless = whyNothingIsTried(today);
    if (needless.isPresent()) {
      return advice(today, needless.get(), List.of(), Optional.empty(), List.of());
    }
    List<Candidate> settings = Candidates.ofSettings(baseline.scenario(), symptoms);
    List<Candidate> hardware = Candidates.ofHardware(baseline.scenario(), symptoms);
    Runner.Batch batch =
        runner.begin(
            (long) repeats * (Halving.mostRuns(settings.size()) + MOST_CHANGES)
                + (long) (MOST_CHANGES + 4 + hardware.size()) * seeds,
            () -> Duration.ofSeconds((long) deadline.secondsLeft()));
    var trials = new Trials(baseline, batch, runner.threads(), secondsPerJob);
    settings = admitted(settings, trials);

    int searched = history.size() / 2;
    List<Candidate> finalists =
        new Halving(trials, history, repeats, this::passOver)
            .search(settings, searched, deadline).stream().map(Effect::candidate).toList();
    List<Candidate> played =
        Stream.concat(finalists.stream(), admitted(hardware, trials).stream()).toList();
    Deadline end = deadline.share(0.65);
    Slice heldOut =
        history.slice(
            history.size() - trials.affordable(history.size() - searched, played, seeds, end),
            history.size());
    List<Effect> effects =
        played.isEmpty()
            ? List.of()
            : trials.play(played, heldOut, FIRST_FRESH_REPLICATE, seeds, end);
    List<Effect> confirmed =
        holdingThroughout(confirmed(effects.subList(0, finalists.size())), trials);
    Optional<Effect> together = together(confirmed, trials, heldOut);
    List<Effect> purchases = confirmed(effects.subList(finalists.size(), effects.size()));
    batch.end();

    method.add(
        0,
        "%s searched on the first %s. The best were confirmed on the last %s, with %s. Each ± is a 95%% confidence interval over those seeds."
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
            .appliedTo(baseline.scenario())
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

  /** Returns those that gain clearly and starve nobody, best first. */
  private List<Effect> confirmed(List<Effect> effects) {
    List<Effect> kept = new ArrayList<>();
    Comparator<Effect> order =
        Comparator.<Effect, Boolean>comparing(
                effect -> effect.clearGain().map(Measure::isSecondary).orElse(true))
            .thenComparingDouble(effect -> -effect.merit());
    for (Effect effect : effects.stream().sorted(order).toList()) {
      faultOf(effect)
          .or(
              () ->
                  kept.size() == MOST_CHANGES
                          || kept.stream()
                              .anyMatch(better -> better.candidate().overlaps(effect.candidate()))
                      ? Optional.of("others gained more")
                      : Optional.empty())
          .ifPresentOrElse(why -> passOver(effect.candidate(), why), () -> kept.add(effect));
    }
    return kept;
  }

  private static Optional<String> faultOf(Effect effect) {
    if (effect.seeds() < Advisor.FEWEST_SEEDS) {
      return effect.after().error().or(effect.before()::error);
    } else if (effect.clearGain().isEmpty()) {
      return Optional.of("on the later jobs, its gain was small or within the noise");
    } else if (effect.merit() <= 0 && effect.candidate().area() != Candidate.Area.HARDWARE) {
      return Optional.of("it costs more than it gains");
    }
    return effect.starved();
  }

  /** A slice opens with today's queue, so a harm that takes long to build up shows only here. */
  private List<Effect> holdingThroughout(List<Effect> confirmed, Trials trials) {
    if (confirmed.isEmpty()) {
      return confirmed;
    }
    List<Effect> whole =
        trials.play(
            confirmed.stream().map(Effect::candidate).toList(),
            history.whole(),
            0,
            repeats,
            deadline.share(0.7));
    List<Effect> kept = new ArrayList<>();
    for (int k = 0; k < whole.size(); k++) {
      Effect effect = whole.get(k);
      Measure measure = confirmed.get(k).clearGain().orElseThrow();
      if (effect.failure().isPresent()) {
        method.add(
            String.join(" ", effect.candidate().words())
                + " was not checked on the whole history: "
                + effect.failure().get()
                + ".");
        kept.add(confirmed.get(k));
      } else if (effect.starved().isPresent() || !effect.gainsIn(measure)) {
        passOver(
            effect.candidate(),
            "over the whole history, " + effect.starved().orElse("it gains too little"));
      } else {
        kept.add(confirmed.get(k));
      }
    }
    return kept;
  }

  /** Gains seldom add up, so the changes are also played all at once. */
  private Optional<Effect> together(List<Effect> confirmed, Trials trials, Slice heldOut) {
    Map<String, String> settings = new LinkedHashMap<>();
    confirmed.forEach(effect -> settings.putAll(effect.candidate().settings()));
    if (confirmed.size() < 2) {
      return Optional.empty();
    }
    var all =
        new Candidate(confirmed.get(0).candidate().area(), settings, "All the changes at once.");
    if (!trials.admits(all)) {
      method.add("Slurm would not take all the changes at once, or one would then have no effect.");
      return Optional.empty();
    }
    Effect effect =
        trials.play(List.of(all), heldOut, FIRST_FRESH_REPLICATE, seeds, deadline).get(0);
    faultOf(effect)
        .ifPresent(
            why -> method.add("Make these changes one at a time. With all at once, " + why + "."));
    return Optional.of(effect).filter(one -> faultOf(one).isEmpty());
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
