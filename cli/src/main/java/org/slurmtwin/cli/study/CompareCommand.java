package org.slurmtwin.cli.study;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.study.Baseline;
import org.slurmtwin.study.compare.Comparison;
import org.slurmtwin.study.report.StudyReport;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "compare",
    description =
        "Run scenarios or configs on the same seeds, and say which differences are significant.",
    footer = {
      "%nExamples:",
      "  slurmtwin compare today.yaml proposed.yaml -o out",
      "  slurmtwin compare scenario.yaml SuspendTime=60 'SuspendTime=600 nodes.gpu=12'",
      "  slurmtwin compare old.conf new.conf --jobs sacct.txt"
    })
public final class CompareCommand implements Callable<Integer> {
  private static final int USUAL_SEEDS = 10;

  @Spec private CommandSpec spec = CommandSpec.create();
  @Mixin private StudyOptions options = new StudyOptions();

  @Parameters(
      index = "1..*",
      paramLabel = "OTHER",
      description =
          "A scenario; or a slurm.conf or settings, for the first one's jobs and faults. 'NAME: ' in front names it.")
  private List<String> others = new ArrayList<>();

  @Mixin private ReportOption report = new ReportOption();

  @Override
  public Integer call() throws IOException {
    report.check();
    CommandLine line = spec.commandLine();
    ArgSpec scenario = spec.positionalParameters().get(0);
    ArgSpec conf = spec.findOption("--conf");
    Path first = scenario.getValue();
    if (first != null && conf.getValue() != null) {
      others.add(0, first.toString());
      first = conf.getValue();
      scenario.setValue(null);
    } else if (first != null && spec.findOption("--jobs").getValue() != null) {
      conf.setValue(first);
      scenario.setValue(null);
    }
    if (first == null || others.isEmpty()) {
      throw new ParameterException(line, "give two scenarios, or two configs with --jobs");
    }
    int seeds = options.seeds(line, USUAL_SEEDS);
    Baseline baseline = options.baseline(line);
    String name =
        others.stream().allMatch(other -> isSettings(other) || nameOf(other).isPresent())
            ? "baseline"
            : first.toString();
    Map<String, Scenario> scenarios = new LinkedHashMap<>(Map.of(name, baseline.scenario()));
    Iterator<Scenario> read =
        StudyOptions.parseAll(others, other -> variant(baseline, unnamed(other))).iterator();
    for (String typed : others) {
      String other = nameOf(typed).orElse(typed);
      scenarios.put(
          scenarios.containsKey(other) ? other + " (" + (scenarios.size() + 1) + ")" : other,
          read.next());
    }
    Comparison comparison = Comparison.run(scenarios, seeds, options.runner(line));
    report.write(folder -> StudyReport.write(comparison, folder));
    line.getOut().println(comparison);
    return StudyOptions.status(comparison.samples());
  }

  /** The name in {@code more GPUs: nodes.gpu=12}. */
  private static Optional<String> nameOf(String other) {
    int colon = other.indexOf(": ");
    return colon > 0 && other.lastIndexOf('=', colon) < 0 && !Files.exists(Path.of(other))
        ? Optional.of(other.substring(0, colon))
        : Optional.empty();
  }

  private static String unnamed(String other) {
    return nameOf(other).map(name -> other.substring(name.length() + 1).strip()).orElse(other);
  }

  private static boolean isSettings(String other) {
    return other.contains("=") && !Files.exists(Path.of(other));
  }

  private Scenario variant(Baseline baseline, String other) {
    Path file = Path.of(other);
    if (other.isBlank()) {
      throw new ParameterException(
          spec.commandLine(),
          "a variant is empty; give settings or a file, as in 'eager: SuspendTime=60'");
    } else if (isSettings(other)) {
      Map<String, String> settings = new LinkedHashMap<>();
      for (String pair : Splitter.onPattern("\\s+(?=[\\w.-]+\\+?=)").split(other.strip())) {
        List<String> sides = Splitter.on('=').limit(2).splitToList(pair);
        if (settings.put(sides.get(0), sides.get(sides.size() - 1)) != null) {
          throw new ParameterException(
              spec.commandLine(),
              "one variant sets "
                  + sides.get(0)
                  + " twice; give each variant as an argument of its own");
        }
      }
      return baseline.with(settings);
    } else if (!other.matches("(?i).*\\.ya?ml")) {
      return baseline.withConf(file);
    }
    spec.positionalParameters().get(0).setValue(file);
    spec.findOption("--conf").setValue(null);
    spec.findOption("--jobs").setValue(null);
    return options.baseline(spec.commandLine()).scenario();
  }
}
