package org.slurmtwin.simulator.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.slurmtwin.simulator.workload.Samples.jobs;

import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.model.Job;

/** One history of real Slurm, as tools/lab/record-exports exported it in every form. */
class ExportFormsTest {
  private static Workload read(String release, String file) {
    return Workload.read(
        Path.of("src/test/resources/exports", release, file),
        ReadOptions.DEFAULT.withZone(ZoneOffset.ofHours(1)));
  }

  /** The exports were taken one after another, while one job ran on. Only JSON has usage. */
  private static List<String> described(Workload workload) {
    return jobs(workload).stream()
        .map(
            job ->
                List.of(
                        job.name(),
                        job.submit(),
                        Objects.requireNonNull(job.history()).state().equals("RUNNING")
                            ? "running"
                            : job.runtime(),
                        job.user(),
                        Sbatch.format(job.request()),
                        job.request().notModelled(),
                        job.exitCode(),
                        job.history().withUsage(Job.Usage.UNKNOWN))
                    .toString())
        .toList();
  }

  static Stream<Arguments> forms() {
    return Stream.of("24.11", "26.05")
        .flatMap(
            release ->
                Stream.of(
                        "bars.txt",
                        "trailing-bars.txt",
                        "steps-and-units.txt",
                        "reordered.txt",
                        "commas.txt",
                        "semicolons.txt",
                        "tabs.txt",
                        "carets.txt",
                        "three-bars.txt",
                        "local-times.txt",
                        "sacct.json.gz")
                    .map(file -> Arguments.of(release, file)));
  }

  /** No value holds a unit separator, so that export cannot be misread. */
  @ParameterizedTest
  @MethodSource("forms")
  void everyFormGivesTheSameWorkload(String release, String file) {
    Workload expected = read(release, "unit-separators.txt");
    Workload workload = read(release, file);

    assertThat(described(workload)).containsExactlyElementsOf(described(expected));
    assertThat(workload.start()).isEqualTo(expected.start());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          2  ; -C 'intel|amd'
          3  ; -C '[intel|amd]'
          4  ; -C '(intel|amd)&ib'
          8  ; -C 'intel|amd|ib'
          9  ; -C 'amd|intel'
          13 ; --licenses='abaqus:1|matlab:1'
          16 ; --exclusive
          46 ; --array=0-20:2%3
          """)
  void jobsAskForWhatTheyWereSubmittedWith(String name, String option) {
    assertThat(jobs(read("26.05", "bars.txt")))
        .filteredOn(Job::name, name)
        .singleElement()
        .satisfies(job -> assertThat(Sbatch.format(job.request())).contains(option));
  }

  @ParameterizedTest
  @ValueSource(strings = {"24.11", "26.05"})
  void whatSacctCutShortIsRefusedOrCounted(String release) {
    assertThatThrownBy(() -> read(release, "fixed-columns.txt")).hasMessageContaining("sacct -P");
    assertThat(read(release, "cut-array.txt").assumptions())
        .anyMatch(note -> note.contains("SLURM_BITSTR_LEN=0 (1 job)"));
  }
}
