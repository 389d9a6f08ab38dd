package org.slurmtwin.cli.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmtwin.io.FilesRead;
import org.slurmtwin.io.InputFiles;

class JitChoiceTest {
  private static final int NEVER = -1;

  @ParameterizedTest
  @CsvSource({"1, -1", "30, -1", "60, 2", "3000, 2"})
  void onlyALongRunIsGivenUpAndThatEarly(int seconds, int look) {
    assertThat(givenUpAt(seconds, true)).isEqualTo(look);
  }

  @Test
  void veryManyJobsNeedNoTrial() {
    assertThat(JitChoice.isSureToBeLong(100_000)).isFalse();
    assertThat(JitChoice.isSureToBeLong(300_000)).isTrue();
  }

  @Test
  void aRunEndsOnceItsLauncherIsGone() {
    assertThat(givenUpAt(1, false)).isZero();
  }

  @Test
  void aRunThatHasReadADeviceOrAPipeGoesOn() {
    int look =
        FilesRead.trackedIn(
            () -> {
              try {
                InputFiles.open(Path.of("/dev/null")).close();
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
              return givenUpAt(3000, true);
            });

    assertThat(look).isEqualTo(NEVER);
  }

  /** Plays a run of even pace that took a second to start, with four looks a second. */
  private static int givenUpAt(int seconds, boolean launcherWaits) {
    long[] millis = {1000};
    var choice =
        new JitChoice(400L * seconds, () -> Duration.ofMillis(millis[0]), () -> launcherWaits);
    for (int look = 0; look < 4 * seconds; look++, millis[0] += 250) {
      try {
        choice.look(100L * look);
      } catch (JitChoice.GivenUp e) {
        return look;
      }
    }
    return NEVER;
  }
}
