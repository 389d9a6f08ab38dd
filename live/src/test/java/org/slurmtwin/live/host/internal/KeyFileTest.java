package org.slurmtwin.live.host.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slurmtwin.live.scaling.internal.ActionLog;

class KeyFileTest {
  private final List<String> said = new ArrayList<>();
  private final ActionLog log = new ActionLog(said::add, said::add, false);

  @TempDir Path folder;

  private KeyFile key(String path) throws IOException {
    return new KeyFile(folder.resolve(path), KeyFile.SLURM_KEY_BYTES, Files.getOwner(folder));
  }

  @Test
  void aKeyIsMadeOnceAndThenOnlyMended() throws Exception {
    KeyFile key = key("slurm.key");
    Files.createFile(key.file()); // what a failed attempt leaves
    key.ensure(log, Duration.ZERO);
    byte[] first = Files.readAllBytes(key.file());
    assertThat(first).hasSize(1024);

    Files.setPosixFilePermissions(key.file(), PosixFilePermissions.fromString("rw-r--r--"));
    assertThat(key.fault()).hasValue("has the mode rw-r--r--, which Slurm refuses");
    key.ensure(log, Duration.ZERO);

    assertThat(key.fault()).isEmpty();
    assertThat(key.file()).hasBinaryContent(first);
    assertThat(folder.toFile().list()).containsExactly("slurm.key");
  }

  @Test
  void aWeakKeyIsReportedButKept() throws Exception {
    KeyFile key = key("slurm.key");
    Files.writeString(key.file(), "abc");
    key.ensure(log, Duration.ZERO);

    assertThat(key.file()).hasContent("abc");
    assertThat(key.fault().orElseThrow()).contains("short enough to guess");
  }

  @Test
  void aFailedAttemptIsRepeated() throws Exception {
    Path obstacle = Files.createFile(folder.resolve("state"));
    KeyFile key = key("state/jwt.key");
    key.ensure(log, Duration.ZERO);
    assertThat(said).last().asString().contains("could not be made in 3 tries");

    var patient = new ActionLog(said::add, warning -> obstacle.toFile().delete(), false);
    key.ensure(patient, Duration.ZERO);
    assertThat(patient.hasFailed()).isFalse();
    assertThat(key.fault()).isEmpty();
  }
}
