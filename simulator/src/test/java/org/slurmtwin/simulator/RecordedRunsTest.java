package org.slurmtwin.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmtwin.simulator.RecordedScenario.mean;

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
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmtwin.simulator.RecordedScenario.Score;

/**
 * Replays each recording of real Slurm. Each has its own floor, which is how well the twin repeats
 * it today. After a change that moves them, {@code -Dslurmtwin.newFloors} writes the floors anew,
 * and the diff shows what was won and lost.
 */
class RecordedRunsTest {
  private static final Path RESOURCES = Path.of("src/test/resources");

  /** Below this share of its own starts, Slurm does not repeat a scenario job by job. */
  private static final double REPEATABLE = 0.55;

  @TempDir Path out;

  @ParameterizedTest
  @ValueSource(strings = {"26.05", "24.11"})
  void theTwinDoesWhatSlurmDidWithEachFeature(String release) throws IOException {
    List<RecordedScenario> all = playAgainstFloors("runs", release);
    List<RecordedScenario> repeatable =
        all.stream()
            .filter(
                one -> one.slurms().isEmpty() || mean(one.slurms(), Score::within5) >= REPEATABLE)
            .toList();

    assertThat(ours(repeatable, Score::within5)).isGreaterThanOrEqualTo(0.92);
    assertThat(ours(all, Score::waitError)).isLessThanOrEqualTo(0.04);
  }

  @Test
  void andOnSetUpsLikeRealSites() throws IOException {
    assertThat(playAgainstFloors("sites", "26.05")).hasSizeGreaterThanOrEqualTo(29);
  }

  @Test
  void andWhereTheOlderReleaseDiffersOnThem() throws IOException {
    assertThat(playAgainstFloors("sites", "24.11")).hasSizeGreaterThanOrEqualTo(2);
  }

  private List<RecordedScenario> playAgainstFloors(String folder, String release)
      throws IOException {
    List<RecordedScenario> all = RecordedScenario.playAll(RESOURCES.resolve(folder), release, out);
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
    return all.stream().mapToDouble(one -> mean(one.ours(), figure)).average().orElseThrow();
  }
}
