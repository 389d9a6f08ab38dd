package org.slurmtwin.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.simulator.RecordedScenario.Score;

/**
 * Replays each recording of real Slurm. Each has its own floor, which is how well the twin repeats
 * it today. After a change that moves them, {@code -Dslurmtwin.newFloors} writes the floors anew,
 * and the diff shows what was won and lost.
 */
class RecordedRunsTest {
  private static final Path RESOURCES = Path.of("src/test/resources");

  @TempDir Path out;

  @ParameterizedTest
  @ValueSource(strings = {"26.05", "24.11"})
  void theTwinDoesWhatSlurmDidWithEachFeature(String release) throws IOException {
    List<RecordedScenario> all = playAgainstFloors("runs", release);
    List<RecordedScenario> repeatable =
        all.stream().filter(RecordedScenario::isRepeatable).toList();

    assertThat(ours(repeatable, Score::within5)).isGreaterThanOrEqualTo(0.92);
    assertThat(ours(all, Score::waitError)).isLessThanOrEqualTo(0.04);
  }

  @Test
  void andOnSetUpsLikeRealSites() throws IOException {
    assertThat(playAgainstFloors("sites", "26.05")).hasSizeGreaterThanOrEqualTo(29);
  }

  /** These small scenarios each settle one rule, and are left out of the published means. */
  @ParameterizedTest
  @ValueSource(strings = {"26.05", "24.11"})
  void andOnSingleRules(String release) throws IOException {
    assertThat(playAgainstFloors("rules", release)).isNotEmpty();
  }

  @Test
  @EnabledIfSystemProperty(named = "slurmtwin.recordings", matches = ".+")
  void andOnRecordingsOfYourOwn() throws IOException {
    Path folder = Path.of(System.getProperty("slurmtwin.recordings"));
    int scored = 0;
    for (SlurmVersion release : SlurmVersion.values()) {
      scored += score(folder, release.toString()).size();
    }

    assertThat(scored).as("recordings in %s/*/observed", folder).isPositive();
  }

  /** Leaves the table in target/fidelity, for tools/measure-fidelity. */
  private List<RecordedScenario> score(Path folder, String release) throws IOException {
    List<RecordedScenario> all = RecordedScenario.playAll(folder, release, out);
    if (!all.isEmpty()) {
      Path tables = Files.createDirectories(Path.of("target/fidelity"));
      Files.writeString(
          tables.resolve(folder.getFileName() + "-" + release + ".md"), FidelityTable.of(all));
    }
    return all;
  }

  private List<RecordedScenario> playAgainstFloors(String folder, String release)
      throws IOException {
    List<RecordedScenario> all = score(RESOURCES.resolve(folder), release);
    Path file = RESOURCES.resolve("floors/" + folder + "-" + release + ".csv");
    List<List<String>> rows = new ArrayList<>();
    all.forEach(one -> one.ours().forEach(score -> rows.add(percents(one.name(), score))));
    if (System.getProperty("slurmtwin.newFloors") != null) {
      Files.writeString(
          file,
          rows.stream()
              .map(row -> String.join(",", row) + "\n")
              .collect(
                  Collectors.joining(
                      "",
                      "recording,within_5_s,within_30_s,same_end,wait_error,power_error\n",
                      "")));
    }
    Map<String, List<String>> floors =
        Outcome.rows(file).stream().collect(Collectors.toMap(row -> row.get(0), row -> row));
    assertThat(rows.stream().map(row -> row.get(0)))
        .containsExactlyInAnyOrderElementsOf(floors.keySet());
    var softly = new SoftAssertions();
    for (List<String> row : rows) {
      List<String> floor = floors.get(row.get(0));
      for (int column = 1; column < row.size(); column++) {
        int gain = Integer.parseInt(row.get(column)) - Integer.parseInt(floor.get(column));
        softly
            .assertThat(column <= 3 ? gain : -gain)
            .as("%s against the floor %s", row, floor)
            .isNotNegative();
      }
    }
    softly.assertAll();
    return all;
  }

  private static List<String> percents(String scenario, Score score) {
    List<String> row = new ArrayList<>(List.of(scenario + "/" + score.recording()));
    for (double figure :
        List.of(
            score.within5(),
            score.within30(),
            score.sameEnd(),
            score.waitError(),
            score.powerError())) {
      row.add(Long.toString(Math.round(100 * figure)));
    }
    return row;
  }

  private static double ours(List<RecordedScenario> all, ToDoubleFunction<Score> figure) {
    return FidelityTable.mean(all, RecordedScenario::ours, figure);
  }
}
