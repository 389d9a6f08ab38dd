package org.slurmtwin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkloadCommandTest {
  private static final Path EXAMPLE = Cli.ROOT.resolve("examples/history");
  private static final Path EXPORT = EXAMPLE.resolve("sacct.txt");

  @TempDir Path folder;

  /** Runs a subcommand, with FILE standing for the example's export. */
  private static Cli workload(String arguments) {
    return Cli.run(
        Stream.concat(
                Stream.of("workload"),
                Arrays.stream(arguments.split(" "))
                    .map(word -> word.equals("FILE") ? EXPORT : word))
            .toArray());
  }

  @Test
  void infoSaysWhatWasReadAndAssumed() {
    assertThat(workload("info FILE").out())
        .contains(
            "jobs: 8",
            "time 0: 2026-03-01T20:00:00Z",
            "0 running, 0 waiting",
            "assumed: cancelled while waiting");
  }

  @Test
  void checkPrintsRulesUntilNothingIsMissing() {
    Cli before =
        Cli.run(
            "workload",
            "check",
            EXPORT,
            "--conf",
            EXAMPLE,
            "--accounts",
            EXAMPLE.resolve("accounts.sh"));
    Cli after =
        Cli.run(
            "workload",
            "check",
            EXPORT,
            "--conf",
            EXAMPLE,
            "--rules",
            EXAMPLE.resolve("rules.yaml"));

    assertThat(before.status()).isEqualTo(1);
    assertThat(before.err()).contains("2 jobs name the partition knl");
    assertThat(before.out().lines()).hasSize(3).contains("- {rename: {partition: {knl: cpu}}}");
    assertThat(after.status()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "convert FILE, 8",
    "cut FILE --from 2026-03-02T09:30 --to 13.75h, 1",
    "filter FILE --where account=physics --except user=u2, 3",
    "scale FILE --by 2, 16",
    "anonymise FILE, 8"
  })
  void writesAJobListThatCanBeReadBack(String arguments, int jobs) throws IOException {
    Cli made = workload(arguments);

    assertThat(made.err()).contains("wrote " + jobs + " job");
    assertThat(
            Cli.run("workload", "info", Files.writeString(folder.resolve("list"), made.out()))
                .out())
        .startsWith("jobs: " + jobs);
  }

  @Test
  void generatesGzippedSwfAndFitsIt() {
    Path file = folder.resolve("made.swf.gz");

    assertThat(
            Cli.run("workload", "generate", "--span", "1d", "--max-cpus", 4, "-o", file).status())
        .isZero();
    assertThat(Cli.run("workload", "info", file).out()).contains("CPUs of the largest job: 4");
    assertThat(Cli.run("workload", "generate", "--like", file, "--span", "12h").out())
        .contains("\nj100,");
  }

  @ParameterizedTest
  @CsvSource({
    "scale FILE --by 0, factor above 0",
    "cut FILE --from 2d --to 1d, ends before it opens",
    "filter FILE --where usr=a, did you mean user?",
    "info FILE --time-zone Mars, no time zone",
    "generate --like FILE --users 3, no effect with --like",
    "generate --span 3y, not a duration"
  })
  void explainsWrongUsage(String arguments, String message) {
    Cli run = workload(arguments);

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(message);
  }

  @Test
  void leavesTheOutputAloneWhenTheInputIsBad() throws IOException {
    Path output = Files.writeString(folder.resolve("out.csv"), "old");

    Cli run = Cli.run("workload", "convert", folder.resolve("absent"), "-o", output);

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("does not exist");
    assertThat(output).hasContent("old");
  }
}
