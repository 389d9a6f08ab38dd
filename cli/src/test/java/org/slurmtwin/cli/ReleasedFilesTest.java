package org.slurmtwin.cli;

import static java.time.format.DateTimeFormatter.ofPattern;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Opens what each release read and wrote. tools/keep-release adds a folder; none ever changes. */
class ReleasedFilesTest {
  static final Path RELEASED = Cli.ROOT.resolve("cli/src/test/resources/released");

  @TempDir Path out;

  static List<Path> releases() throws IOException {
    try (Stream<Path> folders = Files.list(RELEASED)) {
      return folders.filter(Files::isDirectory).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("releases")
  void theScenarioStillGivesEveryFileColumnAndFigure(Path kept) throws IOException {
    Path result = kept.resolve("result");
    assertThat(printedBy("simulate", kept.resolve("scenario/scenario.yaml"), "-o", out))
        .contains("6: 4 completed, 1 failed, 1 cancelled; 1 requeue");

    try (Stream<Path> files = Files.walk(result)) {
      assertThat(files.filter(file -> file.toString().endsWith(".csv")))
          .hasSizeGreaterThanOrEqualTo(12)
          .allSatisfy(
              old ->
                  assertThat(header(out.resolve(result.relativize(old)))).startsWith(header(old)));
    }
    JsonNode today = summary(out);
    assertThat(summary(result).properties())
        .allSatisfy(
            old ->
                assertThat(today.path(old.getKey()).getNodeType())
                    .as(old.getKey())
                    .isEqualTo(old.getValue().getNodeType()));
  }

  @ParameterizedTest
  @MethodSource("releases")
  void theResultFolderExplainsEveryJobAndNode(Path kept) throws IOException {
    Path result = kept.resolve("result");
    List<String> last =
        Files.readAllLines(result.resolve("jobs.csv")).stream()
            .filter(row -> row.matches("train,.*,COMPLETED,.*"))
            .map(Splitter.on(',')::splitToList)
            .findAny()
            .orElseThrow();
    assertThat(printedBy("explain", result, "--job", "train"))
        .containsSubsequence(
            "0:02:00  runs on spot1",
            "fault: eviction",
            "ends as NODE_FAIL, and is requeued",
            "ctl2 takes charge",
            LocalTime.ofSecondOfDay(Long.parseLong(last.get(3))).format(ofPattern("H:mm:ss"))
                + "  ends as COMPLETED");
    for (String job : List.of("mesh", "solve", "scan_1", "scan_2", "late")) {
      assertThat(printedBy("explain", result, "--job", job)).contains("is submitted", "ends as");
    }
    for (String node : List.of("local1", "spot1", "spot2")) {
      assertThat(printedBy("explain", result, "--node", node))
          .containsSubsequence(" runs", "Slurm calls SuspendProgram", "powered_down");
    }
  }

  @ParameterizedTest
  @MethodSource("releases")
  void theShardsOfTheSweepMerge(Path kept) throws IOException {
    printedBy("merge", kept.resolve("sweep"), "-o", out);

    assertThat(Files.readAllLines(out.resolve("runs.csv")))
        .map(row -> row.replaceFirst("^((?:[^,]*,){4}).*", "$1"))
        .containsExactly(
            "SuspendTime,seed,jobs,completed,",
            "60,7,6,4,",
            "60,8,6,4,",
            "600,7,6,4,",
            "600,8,6,4,");
  }

  @Test
  void theFirstReleasesFiguresAreNamedAsOldAndNeverMixedWithNewOnes(@TempDir Path fresh)
      throws IOException {
    Path kept = RELEASED.resolve("0.1");
    try (Stream<Path> files = Files.walk(kept.resolve("sweep")).skip(1)) {
      for (Path file : files.toList()) {
        Files.copy(file, out.resolve(kept.resolve("sweep").relativize(file)));
      }
    }
    String sweep =
        "sweep "
            + kept.resolve("scenario/scenario.yaml")
            + " --vary SuspendTime=60,600 --seeds 2 --shard 1/2 -o @";
    assertThat(Cli.runIn(fresh, sweep).status()).isZero();
    assertThat(Cli.run("merge", out, fresh).err()).contains("differ in meaning");

    assertThat(Cli.runIn(out, sweep).out()).contains("new runs: 2");
    assertThat(Cli.run("merge", out).err()).contains("2 of 4 runs are missing");
    assertThat(printedBy("merge", out.resolve("version-1"))).contains("Release 0.1 made");
  }

  @ParameterizedTest
  @MethodSource("releases")
  void theSnapshotForecastsItsWaitingJobs(Path kept) {
    assertThat(printedBy("live", "forecast", kept.resolve("snapshot"), "--csv", "--runs", 2))
        .containsPattern("solve,ann,\\d")
        .containsPattern("scan,bob,\\d")
        .containsPattern("late,ann,\\d");
  }

  @ParameterizedTest
  @MethodSource("releases")
  void theMonitorReadsItsHistoryAndGoesOnAfterIt(Path kept) throws IOException {
    Path old = kept.resolve("monitor/observed_state.csv");
    Path history = Files.copy(old, out.resolve("observed_state.csv"));
    assertThat(printedBy("live", "summary", history))
        .contains("5 polls", "up to 24 in service, 81.3% used", "5 at most");

    Path scenario = kept.resolve("scenario/scenario.yaml");
    printedBy("live", "monitor", "--simulate", scenario, "--at", "1h", "-r", 1, "-o", out);

    assertThat(Files.readString(history)).startsWith(Files.readString(old));
    assertThat(printedBy("live", "summary", history)).contains("6 polls");
  }

  private static String printedBy(Object... args) {
    Cli run = Cli.run(args);
    assertThat(run.status()).as(run.err()).isZero();
    return run.out();
  }

  private static String header(Path table) throws IOException {
    return Files.readAllLines(table).get(0) + ",";
  }

  private static JsonNode summary(Path folder) throws IOException {
    return new ObjectMapper().readTree(folder.resolve("summary.json").toFile());
  }
}
