package org.slurmtwin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LiveCommandTest {
  private static final Path OUTAGE = Cli.ROOT.resolve("examples/live/outage.yaml");

  @TempDir Path folder;

  @Test
  void aSnapshotIsSimulatedAndForecastAsItIs() {
    Path now = folder.resolve("now");

    assertThat(Cli.run("live", "snapshot", "--simulate", OUTAGE, "--at", "15m", "-o", now).out())
        .endsWith("10 nodes, 1 jobs running, 3 waiting\n");
    assertThat(
            Cli.run("simulate", now.resolve("scenario.yaml"), "-o", folder.resolve("out")).status())
        .isZero();
    assertThat(Cli.run("live", "forecast", now, "--csv").out())
        .containsPattern("mesh,bob,\\d+,\\d+,27\\d\\d,,27\\d\\d\n")
        .as("a job that depends on a requeued one")
        .containsPattern("plots,bob,\\d+,\\d+,51\\d\\d,")
        .contains("climate,alice,,,,Resources");
  }

  @Test
  void theMonitorTakesSlurmMonitorsFlagsAndItsFileIsPlotted() throws IOException {
    Cli run =
        Cli.run(
            "live",
            "monitor",
            "--simulate",
            OUTAGE,
            "-i",
            "120",
            "-r",
            "10",
            "-o",
            folder,
            "-l",
            "40");
    assertThat(run.out()).contains("4 nodes not responding", "10 polls, 0.3 hours");

    Cli.run(
        "live", "summary", folder.resolve("observed_state.csv"), "-o", folder.resolve("slurm.svg"));
    assertThat(Files.readString(folder.resolve("slurm.svg")))
        .startsWith("<svg")
        .contains("bad nodes");
  }

  @Test
  void healthFollowsASimulatedTakeover() {
    Function<String, Integer> backupActive =
        at ->
            Cli.run(
                    "live",
                    "health",
                    "--simulate",
                    OUTAGE,
                    "--at",
                    at,
                    "--name",
                    "ctl2",
                    "--check",
                    "/active")
                .status();
    assertThat(Stream.of("29m", "31m", "35m", "50m").map(backupActive)).containsExactly(1, 1, 0, 1);
  }

  @Test
  void withoutSlurmEachCommandSaysSo() {
    for (Cli run :
        List.of(
            Cli.run("live", "monitor", "--bin", folder, "-r", "1", "-o", folder),
            Cli.run("live", "snapshot", "--bin", folder, "-o", folder.resolve("now")),
            Cli.run("live", "exporter", "--bin", folder, "--once"))) {
      assertThat(run.status()).isEqualTo(1);
      assertThat(run.out() + run.err()).contains("scontrol is not installed", "fatal[cluster]");
    }
  }

  @Test
  void aPortInUseIsNamed() throws IOException {
    try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertThat(
              Cli.run("live", "health", "--simulate", OUTAGE, "--port", taken.getLocalPort()).err())
          .contains("fatal[port]");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "monitor -i 0",
        "monitor -r 0",
        "monitor --trigger idle",
        "monitor --token-file t",
        "exporter --speed 0",
        "health --daemons slurmd",
        "snapshot -o x --logs --anonymize",
        "forecast --runs 0",
        "forecast --sbatch=--nodes=x"
      })
  void refusesWrongUsage(String line) {
    assertThat(
            Cli.run(
                    Splitter.on(' ')
                        .splitToStream("live " + line + " --simulate=" + OUTAGE)
                        .toArray())
                .status())
        .isEqualTo(2);
  }
}
