package org.slurmtwin.cli.study;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cli.common.WrongUsage;
import org.slurmtwin.cli.simulate.ScenarioOptions;
import org.slurmtwin.io.Shell;
import org.slurmtwin.model.InputException;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.Times;
import org.slurmtwin.simulator.invariant.Invariant;
import org.slurmtwin.simulator.invariant.Invariants;
import org.slurmtwin.study.search.FaultMenu;
import org.slurmtwin.study.search.FaultSearch;
import org.slurmtwin.study.search.Finding;
import org.slurmtwin.study.search.Trial;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.Spec;

@Command(
    name = "stress",
    description = "Search for faults that break an invariant or a goal, and shrink what is found.",
    footer = {
      "",
      "Example:",
      "  slurmtwin stress scenario.yaml --goal 'p95_wait_s < 10m' --goal 'cost_idle < 5'"
    })
public final class StressCommand implements Callable<Integer> {
  private static final Duration USUAL_TIME = Duration.ofMinutes(1);

  /** Options whose effect a saved scenario does not hold. */
  private static final List<String> REPEATED =
      List.of("--set", "--accounts", "--scheduler", "--goal", "--ignore");

  @Spec private @Nullable CommandSpec spec;
  @Mixin private ScenarioOptions options = new ScenarioOptions();

  @Option(
      names = "--goal",
      paramLabel = "BOUND",
      description =
          "A bound on a figure of summary.json, such as 'p95_wait_s < 10m'. May be repeated.")
  private List<String> goals = new ArrayList<>();

  @Option(
      names = "--ignore",
      split = ",",
      paramLabel = "INVARIANT",
      description = "Leave out a built-in invariant.")
  private List<String> ignored = new ArrayList<>();

  @Option(
      names = "--faults",
      split = ",",
      paramLabel = "KIND",
      description = "Inject only these, such as crash,fail-boots.")
  private List<String> kinds = new ArrayList<>();

  @Option(
      names = "--time",
      paramLabel = "DURATION",
      description = "Search this long. Default: 1m, unless --trials is given.")
  private @Nullable String time;

  @Option(
      names = "--trials",
      paramLabel = "N",
      description = "Stop after N trials. The first is the scenario as it is, so 1 replays it.")
  private @Nullable Long trials;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      description = "Where failures are saved. Default: stress-failures.")
  private Path output = Path.of("stress-failures");

  @Override
  public Integer call() {
    List<Invariant> invariants = invariants();
    Scenario scenario = options.read(line());
    Trial base = trial(scenario);
    FaultMenu menu = FaultMenu.of(base);
    checkKnown("--faults", kinds, menu.kinds());
    menu = kinds.isEmpty() ? menu : menu.only(kinds);
    FaultSearch search =
        FaultSearch.of(base).faults(menu).invariants(invariants).onFinding(this::report);
    WrongUsage.checked(
        line(), "--trials", () -> search.trials(trials == null ? Long.MAX_VALUE : trials));
    Optional.ofNullable(time)
        .map(text -> WrongUsage.checked(line(), "--time", () -> Times.duration(text)))
        .or(() -> trials == null ? Optional.of(USUAL_TIME) : Optional.empty())
        .ifPresent(search::timeLimit);
    tell(scenario, menu);
    FaultSearch.Result result = search.run();
    int found = result.findings().size();
    line()
        .getOut()
        .println(
            (found == 0
                    ? "Nothing broke"
                    : found + (found == 1 ? " failure" : " distinct failures"))
                + " in "
                + result.trials()
                + (result.trials() == 1 ? " trial." : " trials."));
    return found == 0 ? 0 : 1;
  }

  private List<Invariant> invariants() {
    checkKnown("--ignore", ignored, Invariants.all().stream().map(Invariant::name).toList());
    return Stream.concat(
            Invariants.all().stream().filter(invariant -> !ignored.contains(invariant.name())),
            goals.stream()
                .map(goal -> WrongUsage.checked(line(), "--goal", () -> Invariant.goal(goal))))
        .toList();
  }

  private Trial trial(Scenario scenario) {
    ParseResult given = line().getParseResult();
    if (given.hasMatchedPositional(0)) {
      return Trial.of(scenario, given.matchedPositional(0).getValue());
    } else if (given.hasMatchedOption("--conf")) {
      return Trial.ofConf(scenario, given.matchedOption("--conf").getValue());
    } else if (Stream.of("--template", "--parallelcluster", "--blueprint", "--arrays", "--status")
        .anyMatch(given::hasMatchedOption)) {
      return Trial.of(scenario);
    }
    throw new ParameterException(
        line(), "faults need a cluster: give a scenario, --conf, or a cloud's file");
  }

  private void tell(Scenario scenario, FaultMenu menu) {
    PrintWriter err = line().getErr();
    err.println("Faults: " + (menu.kinds().isEmpty() ? "none" : String.join(", ", menu.kinds())));
    if (scenario.until().isPresent()) {
      err.println("Not judged, as until cuts each run short: jobs-end, idle-vms-go");
    }
    Simulation.of(scenario)
        .run()
        .notModelled()
        .forEach(what -> err.println("Not modelled: " + what));
    err.flush();
  }

  private void report(Finding finding) {
    PrintWriter out = line().getOut();
    out.println(finding);
    if (trials == null || trials > 1) {
      try {
        Path saved = finding.trial().save(output.resolve(finding.name()));
        out.println(
            "Replay: slurmtwin stress "
                + Shell.quote(saved.toString())
                + " --trials 1"
                + repeated());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      } catch (IllegalArgumentException | InputException e) {
        out.println("Not saved: " + e.getMessage());
      }
    }
    out.println();
    out.flush();
  }

  private String repeated() {
    return REPEATED.stream()
        .filter(line().getParseResult()::hasMatchedOption)
        .flatMap(
            name ->
                line().getParseResult().matchedOption(name).originalStringValues().stream()
                    .map(value -> " " + name + " " + Shell.quote(value)))
        .collect(joining());
  }

  private void checkKnown(String option, List<String> given, List<String> known) {
    for (String name : given) {
      if (!known.contains(name)) {
        throw new ParameterException(
            line(), option + ": '" + name + "' is none of " + String.join(", ", known));
      }
    }
  }

  private CommandLine line() {
    return requireNonNull(spec).commandLine();
  }
}
