package org.slurmtwin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmtwin.commands.values.ShellWords;

class StressCommandTest {
  private static final Path AZSLURM = Cli.ROOT.resolve("examples/stress/azslurm.yaml");
  private static final Path RESILIENT = Cli.ROOT.resolve("examples/stress/resilient.yaml");

  @Test
  void aFailureIsSavedWithTheLineThatReplaysIt(@TempDir Path out) {
    Cli search =
        Cli.run(
            "stress",
            RESILIENT,
            "--trials",
            30,
            "--goal",
            "p95_wait_s < 30m",
            "--set",
            "SuspendTime=60",
            "-o",
            out);

    assertThat(search.status()).isEqualTo(1);
    String replay =
        search.out().lines().filter(line -> line.startsWith("Replay: ")).findFirst().orElseThrow();
    assertThat(replay).contains("--set SuspendTime=60");
    Cli again = Cli.run(ShellWords.split(replay).stream().skip(2).toArray());
    assertThat(again.status()).isEqualTo(1);
    assertThat(again.out()).startsWith(search.out().lines().findFirst().orElseThrow());
  }

  @Test
  void exitsWithZeroIfNothingBreaks(@TempDir Path out) {
    Cli run =
        Cli.run(
            "stress",
            AZSLURM,
            "--trials",
            20,
            "--faults",
            "drain",
            "--ignore",
            "jobs-end",
            "-o",
            out);

    assertThat(run.status()).isZero();
    assertThat(run.out()).isEqualTo("Nothing broke in 20 trials.\n");
    assertThat(out).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource({
    "--goal, quick, is no goal",
    "--faults, flood, is none of",
    "--ignore, x, is none of",
    "--trials, 0, at least one",
    "--time, soon, --time"
  })
  void wrongUsageIsNamed(String option, String value, String message) {
    Cli run = Cli.run("stress", AZSLURM, option, value);

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(message);
  }
}
