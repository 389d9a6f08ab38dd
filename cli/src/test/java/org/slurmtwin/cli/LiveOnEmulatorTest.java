package org.slurmtwin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmtwin.emulator.Emulator;

/** The code that reads real clusters reads the emulator, by commands and by REST. */
@EnabledOnOs(OS.LINUX)
class LiveOnEmulatorTest {
  @TempDir private static Path folder;
  private static Emulator emulator;

  @BeforeAll
  static void startWithOneJobRunningAndOneHeld() throws IOException {
    emulator = Emulator.start(Emulator.defaultScenario());
    emulator.setSpeed(0);
    emulator.setRunTime(Duration.ofHours(1), 0);
    emulator.apply("scontrol update NodeName=n1 State=DRAIN Reason=disk");
    emulator.run(List.of("sbatch", "-J", "train", "-N2", "-t", "90", "--wrap", "true"));
    emulator.run(List.of("sbatch", "--hold", "--wrap", "true"));
    // live asks sacct by the clock of this host, which must not be ahead of the emulator.
    emulator.advance(Duration.ofMinutes(5));
    Path token = Files.writeString(folder.resolve("token"), emulator.restToken());
    Files.setPosixFilePermissions(token, PosixFilePermissions.fromString("rw-------"));
  }

  @AfterAll
  static void close() {
    emulator.close();
  }

  private static Cli live(String way, Object... words) {
    Stream<Object> source =
        way.equals("rest")
            ? Stream.of("--rest", emulator.serveRest(0), "--token-file", folder.resolve("token"))
            : Stream.of("--bin", emulator.environment().get("PATH").replaceFirst(":.*", ""));
    return Cli.run(
        Stream.of(Stream.of("live"), Stream.of(words), source).flatMap(s -> s).toArray());
  }

  @ParameterizedTest
  @ValueSource(strings = {"commands", "rest"})
  void theExporterCountsNodesAndJobs(String way) {
    assertThat(live(way, "exporter", "--once").out())
        .contains("reason=\"disk\",state=\"drained\"} 1.0")
        .containsPattern("squeue_partition_jobs_state.*\"running\"} 1.0")
        .containsPattern("squeue_partition_jobs_state.*\"pending\"} 1.0")
        .contains("slurmtwin_collector_up{collector=\"sacct\"} 1.0")
        .doesNotContainPattern("slurmtwin_collector_up.*\"(ping|s\\w+)\"} 0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"commands", "rest"})
  void aSnapshotCanBePlayed(String way) {
    Path copy = folder.resolve(way);
    String conf = emulator.environment().get("SLURM_CONF");

    Cli taken = live(way, "snapshot", "--conf", conf, "-o", copy);

    assertThat(taken.out()).as(taken.err()).containsPattern("1 jobs? running, 1 waiting");
    assertThat(copy.resolve("slurm.conf")).content().contains("PartitionName=");
    assertThat(copy.resolve("jobs.csv")).content().contains("--job-name=train", "RUNNING,n[2-3]");
    assertThat(Cli.run("simulate", copy.resolve("scenario.yaml"), "-o", copy.resolve("out")).out())
        .contains("1 pending, 1 completed");
  }
}
