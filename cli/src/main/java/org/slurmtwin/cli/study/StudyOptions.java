package org.slurmtwin.cli.study;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cli.common.ProgressLine;
import org.slurmtwin.cli.simulate.ScenarioOptions;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.study.Baseline;
import org.slurmtwin.study.Outcome;
import org.slurmtwin.study.Runner;
import org.slurmtwin.study.Sample;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The options that all studies have. */
final class StudyOptions {
  private static final int MOST_THREADS = 1024;
  private static final int MOST_SEEDS = 10_000;

  @Mixin private ScenarioOptions scenario = new ScenarioOptions();

  @Option(
      names = "--seeds",
      paramLabel = "N",
      description =
          "Replicates of each variant. Default: 10 in compare, 1 in sweep, 4 in plan, 5 in waste, 5 to 20 in advise.")
  private @Nullable Integer seeds;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Runs at a time. Default: all cores.")
  private int threads = Runtime.getRuntime().availableProcessors();

  Baseline baseline(CommandLine line) {
    return scenario.baseline(line);
  }

  int seeds(CommandLine line, int usual) {
    return within(line, "--seeds", seeds == null ? usual : seeds, MOST_SEEDS);
  }

  Runner runner(CommandLine line) {
    Runner runner = Runner.on(within(line, "--threads", threads, MOST_THREADS));
    return runner.reporting(
        new StudyProgress(line.getErr(), ProgressLine.hasTerminal(), System::nanoTime));
  }

  static int within(CommandLine line, String option, int value, int most) {
    if (value < 1 || value > most) {
      throw new ParameterException(line, option + " must be from 1 to " + most + ".");
    }
    return value;
  }

  /** Reads them all, so that their faults are told in one go. */
  static <T> List<T> parseAll(List<String> texts, Function<String, T> parser) {
    List<T> parsed = new ArrayList<>();
    List<Diagnostic> faults = new ArrayList<>();
    for (String text : texts) {
      try {
        parsed.add(parser.apply(text));
      } catch (InputException e) {
        faults.addAll(e.diagnostics());
      }
    }
    InputException.throwIfFatal(faults);
    return parsed;
  }

  /** A study stands as long as any of its runs does. */
  static int status(List<Sample> samples) {
    return samples.stream().flatMap(sample -> sample.runs().stream()).allMatch(Outcome::failed)
        ? 1
        : 0;
  }
}
