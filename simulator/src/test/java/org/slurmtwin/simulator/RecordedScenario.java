package org.slurmtwin.simulator;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.slurmtwin.model.SlurmVersion;

/**
 * A scenario that was played on one release of real Slurm, and how well the twin repeats it.
 *
 * @param ours the twin against each recording, replayed from the moment at which that was made
 * @param slurms each recording against each other one
 */
record RecordedScenario(String name, List<Score> ours, List<Score> slurms) {
  /** Shares of jobs, and then relative errors. */
  record Score(
      String recording,
      double within5,
      double within30,
      double sameEnd,
      double waitError,
      double powerError) {
    static Score of(String recording, Outcome run, Outcome real, Map<String, Long> submits) {
      return new Score(
          recording,
          run.startsWithin(5, real),
          run.startsWithin(30, real),
          run.sameEnd(real),
          run.waitError(real, submits),
          run.powerError(real));
    }
  }

  /** Plays each scenario of the folder that has recordings of that release. */
  static List<RecordedScenario> playAll(Path parent, String release, Path out) throws IOException {
    List<RecordedScenario> all = new ArrayList<>();
    for (Path folder : folders(parent, "")) {
      if (!folders(folder.resolve("observed"), release).isEmpty()) {
        all.add(play(folder, release, out));
      }
    }
    return all;
  }

  static RecordedScenario play(Path folder, String release, Path out) throws IOException {
    Scenario scenario =
        new ScenarioReader()
            .version(SlurmVersion.parse(release))
            .read(folder.resolve("scenario.yaml"));
    long until = scenario.until().orElseThrow().toSeconds();
    Map<String, Long> submits = new HashMap<>();
    scenario.workload().forEach(job -> submits.put(job.name(), job.submit()));
    var played =
        new RecordedScenario(folder.getFileName().toString(), new ArrayList<>(), new ArrayList<>());
    List<Outcome> reals = new ArrayList<>();
    for (Path recording : folders(folder.resolve("observed"), release)) {
      String name = recording.getFileName().toString();
      long epoch = Long.parseLong(Outcome.rows(recording.resolve("clock.csv")).get(0).get(0));
      Path result = out.resolve(played.name).resolve(name);
      ResultFolder.at(result).write(scenario.withStart(Instant.ofEpochSecond(epoch)));
      Outcome real = Outcome.read(recording, until);
      played.ours.add(Score.of(name, Outcome.read(result, until), real, submits));
      for (Outcome other : reals) {
        played.slurms.add(Score.of(name, real, other, submits));
        played.slurms.add(Score.of(name, other, real, submits));
      }
      reals.add(real);
    }
    return played;
  }

  /** Whether Slurm repeats enough of its own starts for the scenario to be judged job by job. */
  boolean isRepeatable() {
    return slurms.isEmpty() || mean(slurms, Score::within5) >= 0.55;
  }

  static double mean(List<Score> scores, ToDoubleFunction<Score> figure) {
    return scores.stream().mapToDouble(figure).average().orElse(Double.NaN);
  }

  private static List<Path> folders(Path parent, String prefix) throws IOException {
    if (!Files.isDirectory(parent)) {
      return List.of();
    }
    try (Stream<Path> all = Files.list(parent)) {
      return all.filter(path -> path.getFileName().toString().startsWith(prefix)).sorted().toList();
    }
  }
}
