package org.slurmtwin.cli.simulate;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cli.common.DescriptionOptions;
import org.slurmtwin.cli.common.SlurmVersionOption;
import org.slurmtwin.cli.common.WrongUsage;
import org.slurmtwin.cli.workload.WorkloadOptions;
import org.slurmtwin.commands.accounts.AccountsReader;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.simulator.HistoryChecks;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.ScenarioReader;
import org.slurmtwin.simulator.Times;
import org.slurmtwin.simulator.policy.SchedulingPolicy;
import org.slurmtwin.study.Baseline;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** The options that say which scenario to play. */
public final class ScenarioOptions {
  enum Scheduler {
    SLURM,
    FCFS,
    EASY
  }

  @Parameters(arity = "0..1", paramLabel = "SCENARIO", description = "A scenario.yaml.")
  private @Nullable Path file;

  @Option(
      names = "--conf",
      paramLabel = "FILE",
      description = "A slurm.conf, in place of a scenario.")
  private @Nullable Path conf;

  @Option(
      names = "--jobs",
      paramLabel = "FILE",
      description = "A job list, SWF trace or sacct export; may be gzipped.")
  private @Nullable Path jobs;

  @Option(
      names = "--accounts",
      paramLabel = "FILE",
      description = "sacctmgr lines, a dump, or a table of sacctmgr or sshare. May be repeated.")
  private List<Path> accounts = new ArrayList<>();

  @Option(
      names = "--set",
      paramLabel = "NAME=VALUE",
      description =
          "A what-if, such as SuspendTime=600 or partition.gpu.MaxTime=2-0. docs/what-if.md lists the names. May be repeated.")
  private Map<String, String> overrides = new LinkedHashMap<>();

  @Option(
      names = "--start",
      paramLabel = "DATE",
      description = "Time 0 on the wall clock, such as 2026-01-05T00:00:00Z.")
  private @Nullable String start;

  @Option(
      names = "--until",
      paramLabel = "DURATION",
      description = "Stop after this long, such as 90m or 3d.")
  private @Nullable String until;

  @Option(names = "--seed", paramLabel = "N", description = "The random seed.")
  private @Nullable Long seed;

  @Option(
      names = "--scheduler",
      paramLabel = "slurm|fcfs|easy",
      description = "Slurm's (the default), or a textbook policy on one pool of processors.")
  private Scheduler scheduler = Scheduler.SLURM;

  @Option(
      names = "--outages",
      paramLabel = "FILE",
      description = "The output of sacctmgr show event or show reservation. May be repeated.")
  private List<Path> outages = new ArrayList<>();

  @Mixin private WorkloadOptions workload = new WorkloadOptions();
  @Mixin private DescriptionOptions description = new DescriptionOptions();
  @Mixin private SlurmVersionOption version = new SlurmVersionOption();

  private @Nullable CloudCluster described;

  public Scenario read(CommandLine line) {
    return overrides.isEmpty() ? readFiles(line) : baseline(line).scenario();
  }

  /** Reads the scenario, and tells the baseline which files it came from. */
  public Baseline baseline(CommandLine line) {
    Baseline baseline = withFiles(Baseline.of(readFiles(line)).overriding(overrides), line);
    line.getErr().flush();
    var unused = baseline.scenario(); // so that a bad --set is refused as such, and at once
    return baseline;
  }

  private Baseline withFiles(Baseline baseline, CommandLine line) {
    CommandSpec spec = line.getCommandSpec();
    String format =
        Stream.of("template", "parallelcluster", "blueprint")
            .filter(key -> spec.findOption("--" + key).getValue() != null)
            .findFirst()
            .orElse(null);
    if (format != null
        && Stream.of("--config", "--cluster", "--catalog", "--option")
            .noneMatch(line.getParseResult()::hasMatchedOption)) {
      Optional<Path> parameters = Optional.ofNullable(spec.findOption("--parameters").getValue());
      return baseline.fromDescription(
          format,
          spec.findOption("--" + format).getValue(),
          parameters,
          spec.findOption("-P").getValue());
    } else if (file != null) {
      return baseline.fromFile(file);
    } else if (conf != null) {
      return baseline.fromConf(conf);
    }
    return described == null ? baseline : baseline.fromDescription(described);
  }

  private Scenario readFiles(CommandLine line) {
    Optional<Instant> startTime = parsed(line, "--start", start, Times::instant);
    Optional<Duration> span = parsed(line, "--until", until, Times::duration);
    ScenarioReader reader = workload.scenarioReader().onWarning(description::print);
    version.given().ifPresent(reader::version);
    // The reader gets the global keys too, as the files may be valid only with them.
    Maps.filterKeys(overrides, Baseline::isGlobalKey).forEach(reader::set);
    Scenario scenario = read(line, reader);
    scenario = accounts.isEmpty() ? scenario : scenario.withAccounts(AccountsReader.read(accounts));
    scenario = startTime.map(scenario::withStart).orElse(scenario);
    scenario = span.map(scenario::withUntil).orElse(scenario);
    scenario =
        outages.isEmpty() ? scenario : scenario.withOutages(outages, workload.readOptions().zone());
    List<Diagnostic> doubts = HistoryChecks.of(scenario);
    doubts.forEach(description::print);
    scenario = scenario.withAssumptions(doubts.stream().map(Diagnostic::message).toList());
    scenario = seed == null ? scenario : scenario.withSeed(seed);
    return scenario.withPolicy(
        switch (scheduler) {
          case SLURM -> SchedulingPolicy.slurm();
          case FCFS -> SchedulingPolicy.fcfs();
          case EASY -> SchedulingPolicy.easy();
        });
  }

  private Scenario read(CommandLine line, ScenarioReader reader) {
    if (file != null && conf == null && jobs == null && !description.isGiven()) {
      return reader.read(file);
    }
    if (file != null || jobs == null || (conf != null && description.isGiven())) {
      throw new ParameterException(
          line,
          "give either a scenario, or --jobs with one of --conf, --template, --parallelcluster and --blueprint");
    }
    if (description.isGiven()) {
      try {
        described = description.read();
        return reader.read(described, jobs);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return conf != null ? reader.read(conf, jobs) : reader.readTrace(jobs);
  }

  private static <T> Optional<T> parsed(
      CommandLine line, String option, @Nullable String text, Function<String, T> parser) {
    return WrongUsage.checked(line, option, () -> Optional.ofNullable(text).map(parser));
  }
}
