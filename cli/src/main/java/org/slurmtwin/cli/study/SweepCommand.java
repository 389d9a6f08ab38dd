package org.slurmtwin.cli.study;

import com.google.common.base.Splitter;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cli.common.GivenPasswords;
import org.slurmtwin.cli.common.WrongUsage;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.study.Axis;
import org.slurmtwin.study.Runner;
import org.slurmtwin.study.report.StudyReport;
import org.slurmtwin.study.sweep.Shard;
import org.slurmtwin.study.sweep.Sweep;
import org.slurmtwin.study.sweep.SweepResult;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "sweep",
    description = "Simulate every combination of some values, and write runs.csv and report.html.",
    footer = {
      "%nExamples:",
      "  slurmtwin sweep scenario.yaml --vary SuspendTime=60,300,600 --seeds 5 -o out",
      "  slurmtwin sweep scenario.yaml --vary nodes.gpu=4..32:4 --vary load=1,1.5 --sbatch -o out"
    })
public final class SweepCommand implements Callable<Integer> {
  static final String VARY =
      "A name and its values, as in SuspendTime=60,600, bf_window=1440..5760:1440 or nodes.gpu=1..64x2."
          + " docs/what-if.md lists the names. May be repeated.";

  private static final int MOST_SHARDS = 1000;

  @Spec private CommandSpec spec = CommandSpec.create();
  @Mixin private StudyOptions options = new StudyOptions();

  @Option(names = "--vary", required = true, paramLabel = "NAME=VALUES", description = VARY)
  private List<String> axes = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "DIR",
      description = "The result folder. An interrupted sweep resumes from it.")
  private Path output = Path.of("");

  @Option(
      names = "--max-runs",
      paramLabel = "N",
      description = "Refuse a larger sweep. Default: ${DEFAULT-VALUE}.")
  private int maxRuns = Sweep.USUAL_RUNS;

  @Option(
      names = "--shard",
      paramLabel = "I/N",
      description = "Run only the Ith of N parts, from 1, for merge to join.")
  private @Nullable String shard;

  @Option(names = "--sbatch", description = "Write a job array for the shards, and run nothing.")
  private boolean sbatch;

  @Option(
      names = "--shards",
      paramLabel = "N",
      description = "The tasks of the job array. Default: ${DEFAULT-VALUE}.")
  private int shards = 16;

  @Override
  public Integer call() throws IOException {
    CommandLine line = spec.commandLine();
    Optional<Shard> part = part(line);

    List<Axis> varied = StudyOptions.parseAll(axes, Axis::parse);
    Runner runner = options.runner(line);
    Sweep sweep =
        Sweep.of(options.baseline(line), varied)
            .seeds(options.seeds(line, 1))
            .allowing(StudyOptions.within(line, "--max-runs", maxRuns, Sweep.MOST_RUNS));
    StudyReport.checkFolder(output);
    PrintWriter out = line.getOut();
    if (sbatch) {
      refusePasswords(line);
      int tasks =
          Math.min(sweep.check(runner), StudyOptions.within(line, "--shards", shards, MOST_SHARDS));
      Path script =
          JobArray.write(
              output, tasks, launcher(spec.root().userObject().getClass()), arguments(line));
      out.println(
          "Wrote a job array of "
              + tasks
              + " tasks. Submit it, and join the parts when it has ended:");
      out.println("  sbatch " + script + "\n  slurmtwin merge " + output);
    } else if (part.isPresent()) {
      int played = sweep.run(part.get(), output, runner);
      out.println("Shard " + part.get() + " is done; new runs: " + played + ".");
    } else {
      SweepResult result = sweep.resume(output, runner);
      StudyReport.write(result, output);
      Sweep.tidy(output);
      out.println(result);
      return StudyOptions.status(result.samples());
    }
    return 0;
  }

  private Optional<Shard> part(CommandLine line) {
    if (sbatch && shard != null) {
      throw new ParameterException(line, "give either --sbatch or --shard");
    } else if (!sbatch && line.getParseResult().hasMatchedOption("--shards")) {
      throw new ParameterException(line, "--shards needs --sbatch. One part is --shard I/N.");
    }
    return WrongUsage.checked(line, "--shard", () -> Optional.ofNullable(shard).map(Shard::parse));
  }

  /** The script's command line is there for all to see, in the file and in ps on each node. */
  private static void refusePasswords(CommandLine line) {
    GivenPasswords.namesIn(line.getParseResult()).stream()
        .findFirst()
        .ifPresent(
            name -> {
              throw new InputException(
                  Diagnostic.fatal(
                      "password",
                      null,
                      name
                          + " is a password, and others could read it in the job array's command line",
                      "leave it out, as no simulation needs it, or give it in a --parameters file that only you can read"));
            });
  }

  /** This very Java and jar, which need no build and no PATH on a compute node. */
  private static List<String> launcher(Class<?> main) {
    String classPath =
        Splitter.on(File.pathSeparator)
            .omitEmptyStrings()
            .splitToStream(System.getProperty("java.class.path"))
            .map(entry -> Path.of(entry).toAbsolutePath().toString())
            .collect(Collectors.joining(File.pathSeparator));
    String program = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return List.of(program, "-XX:+UseSerialGC", "-cp", classPath, main.getName(), "sweep");
  }

  /** The words after {@code sweep}, less those that the job array decides. */
  private static List<String> arguments(CommandLine line) {
    List<String> words = new ArrayList<>();
    Iterator<String> given = line.getParseResult().originalArgs().iterator();
    given.next();
    while (given.hasNext()) {
      String word = given.next();
      if (word.matches("--shards|--threads")) {
        given.next();
      } else if (!word.matches("--sbatch|--(sbatch|shards|threads)=.*")) {
        words.add(word);
      }
    }
    return words;
  }
}
