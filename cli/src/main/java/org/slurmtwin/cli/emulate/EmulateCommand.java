package org.slurmtwin.cli.emulate;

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
import org.slurmtwin.cli.common.SlurmVersionOption;
import org.slurmtwin.cli.common.WrongUsage;
import org.slurmtwin.commands.accounts.AccountsReader;
import org.slurmtwin.emulator.Emulator;
import org.slurmtwin.emulator.EmulatorProcess;
import org.slurmtwin.io.Durations;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.ScenarioReader;
import org.slurmtwin.simulator.event.Event;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "emulate",
    description = "Run a command with a simulated Slurm on PATH, whose jobs really run.",
    footer = {
      "%nExamples:",
      "  slurmtwin emulate -- srun -n 2 printenv SLURM_PROCID",
      "  slurmtwin emulate --conf slurm.conf -- pytest",
      "  eval \"$(slurmtwin emulate --start)\"; sinfo; twinctl --help; slurmtwin emulate --stop"
    })
public final class EmulateCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();

  @Parameters(
      paramLabel = "[SCENARIO] -- COMMAND",
      description = "A scenario.yaml, whose jobs are background load, and the command to run.")
  private List<String> operands = new ArrayList<>();

  @Option(
      names = "--conf",
      paramLabel = "FILE",
      description = "A slurm.conf, in place of a scenario. Default: a small cluster.")
  private @Nullable Path conf;

  @Option(
      names = "--accounts",
      paramLabel = "FILE",
      description = "sacctmgr lines, in which $USER is you, a dump or a table. May be repeated.")
  private List<Path> accounts = new ArrayList<>();

  @Option(
      names = "--speed",
      paramLabel = "FACTOR",
      description = "The simulated seconds in a real one. Default: 1.")
  private @Nullable Double speed;

  @Option(
      names = "--runtime",
      paramLabel = "DURATION",
      description = "Let each batch job take this long, and do not execute it.")
  private @Nullable String runtime;

  @Option(
      names = "--rest",
      description = "Serve slurmrestd too, at $SLURMRESTD_URL. `scontrol token` gives its token.")
  private boolean rest;

  @Option(
      names = "--rest-port",
      paramLabel = "PORT",
      description = "As --rest, on this port of 127.0.0.1. Default: any that is free.")
  private int restPort;

  @Option(
      names = "--start",
      description = "Start in the background, and print the environment that reaches it.")
  private boolean start;

  @Option(
      names = "--format",
      paramLabel = "sh|env|json",
      description = "How --start prints: for eval (the default), as NAME=VALUE lines, or as JSON.")
  private EnvironmentFormat format = EnvironmentFormat.SH;

  @Option(names = "--stop", description = "Stop the emulator that the environment reaches.")
  private boolean stop;

  /** What --start runs in the background. */
  @Option(names = "--serve", hidden = true)
  private boolean serve;

  @Mixin private SlurmVersionOption version = new SlurmVersionOption();

  /**
   * It is asked before picocli is loaded, since the process in the background reads the options.
   */
  public static boolean startsInBackground(String... args) {
    List<String> words = List.of(args);
    return words.indexOf("emulate") == 0 && words.contains("--start") && !words.contains("--");
  }

  public static int startInBackground() throws InterruptedException {
    try {
      return EmulatorProcess.detach("--start", "--serve", System.out, System.err);
    } catch (IOException e) {
      System.err.println("slurmtwin: " + e.getMessage());
      return 1;
    }
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    CommandLine line = spec.commandLine();
    List<String> words = line.getParseResult().originalArgs();
    int count = words.contains("--") ? words.size() - words.indexOf("--") - 1 : 0;
    List<String> files = operands.subList(0, operands.size() - count);
    List<String> command = operands.subList(files.size(), operands.size());
    if (start || Stream.of(stop, serve, count > 0).filter(given -> given).count() != 1) {
      throw new ParameterException(line, "give a command after --, or one of --start and --stop");
    } else if (files.size() > (conf == null ? 1 : 0)) {
      throw new ParameterException(line, "give one scenario or --conf, and the command after --");
    } else if (stop) {
      return EmulatorProcess.stop();
    }
    Optional<Duration> time =
        WrongUsage.checked(
            line, "--runtime", () -> Optional.ofNullable(runtime).map(Durations::parse));
    try (Emulator emulator = Emulator.start(scenario(files), this::report)) {
      time.ifPresent(span -> emulator.setRunTime(span, 0));
      if (speed != null) {
        double factor = speed;
        WrongUsage.checked(line, "--speed", () -> withSpeed(emulator, factor));
      }
      if (rest || restPort != 0) {
        serveRest(emulator);
      }
      if (!serve) {
        return EmulatorProcess.runBeside(emulator, command);
      }
      line.getOut().print(format.write(emulator.environment(), EmulatorProcess.variablesToUnset()));
      line.getOut().flush();
      EmulatorProcess.serveUntilStopped(emulator);
      return 0;
    }
  }

  private Scenario scenario(List<String> files) {
    ScenarioReader reader = new ScenarioReader().onWarning(warning -> warn(warning + "\n"));
    version.given().ifPresent(reader::version);
    Scenario scenario =
        conf != null
            ? reader.readIdle(conf)
            : files.isEmpty() ? Emulator.defaultScenario() : reader.read(Path.of(files.get(0)));
    scenario.assumptions().forEach(text -> warn("slurmtwin: assumed: " + text));
    return accounts.isEmpty()
        ? scenario
        : scenario.withAccounts(AccountsReader.read(accounts, EmulatorProcess.userName()));
  }

  private void serveRest(Emulator emulator) {
    try {
      WrongUsage.checked(spec.commandLine(), "--rest-port", () -> emulator.serveRest(restPort));
    } catch (UncheckedIOException e) {
      throw new ParameterException(
          spec.commandLine(),
          "cannot listen on port " + restPort + "; choose another, or give --rest for a free one",
          e);
    }
  }

  private static Emulator withSpeed(Emulator emulator, double factor) {
    emulator.setSpeed(factor);
    return emulator;
  }

  private void report(Event event) {
    if (event instanceof Event.NotModelled it) {
      warn("slurmtwin: not modelled: " + it.what());
    }
  }

  private void warn(String text) {
    PrintWriter err = spec.commandLine().getErr();
    err.println(text);
    err.flush();
  }
}
