package org.slurmtwin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmtwin.commands.values.ShellWords;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** What all commands have in common. */
class HelpTest {
  private static final CommandLine ROOT = Main.commandLine(InputStream.nullInputStream());
  private static final Pattern EXAMPLE = Pattern.compile("(?m)(?:^ +|\\| )(slurmtwin [^\\n]*)");

  static Stream<String> commands() {
    return within(ROOT).map(CommandSpec::qualifiedName);
  }

  @ParameterizedTest
  @MethodSource("commands")
  void helpShowsAnExampleThatTheCommandTakes(String command) {
    Cli help = Cli.run(arguments(command + " --help"));
    List<String> examples =
        EXAMPLE
            .matcher(help.out().replace("\\\n", ""))
            .results()
            .map(found -> found.group(1).replaceFirst(" >[^']*$", ""))
            .toList();

    assertThat(help.status()).isZero();
    assertThat(help.out()).startsWith("Usage: " + command + " [OPTIONS]");
    assertThat(examples).anyMatch(example -> example.startsWith(command));
    for (String example : examples) {
      // Only parsed: some examples would change a running cluster.
      String[] args = ShellWords.split(example).stream().skip(1).toArray(String[]::new);
      assertThat(Main.commandLine(InputStream.nullInputStream(), args).parseArgs(args).errors())
          .isEmpty();
    }
  }

  @Test
  void theTopLevelHelpListsEachCommandOnceUnderItsTask() {
    String help = Cli.run("--help").out();

    for (String name : ROOT.getSubcommands().keySet()) {
      assertThat(help.lines())
          .filteredOn(line -> line.startsWith("  " + name + " "))
          .as(name)
          .hasSize(1);
    }
    assertThat(help)
        .containsSubsequence(
            "Decide what to change:",
            "  advise ",
            "any cloud's file",
            "  generate ",
            "Azure CycleCloud's own",
            "  scale ");
  }

  @Test
  void theUsageLineNamesWhatMustBeGiven() {
    assertThat(Cli.run("simulate", "--help").out())
        .startsWith("Usage: slurmtwin simulate [OPTIONS] -o DIR [SCENARIO]");
  }

  @Test
  void theSameThingHasTheSameFlag() {
    for (CommandSpec command : within(ROOT).toList()) {
      for (OptionSpec option : command.options()) {
        List<String> names = List.of(option.names());
        String where = command.qualifiedName() + " " + option.longestName();
        if (!option.hidden()) {
          assertThat(option.description()).as(where).isNotEmpty();
        }
        if (option.type() == Path.class) {
          assertThat(names.contains("--output")).as(where).isEqualTo(names.contains("-o"));
        }
        if (names.contains("--config")) {
          assertThat(names).as(where).contains("-c");
        }
        if (names.contains("--json")) {
          assertThat(command.findOption("--format")).as(where).isNotNull();
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"5400", "90min", "1h30m", "1.5h", "01:30:00"})
  void aSpanIsWrittenAlikeEverywhere(String span, @TempDir Path out) {
    Path scenario = Cli.ROOT.resolve("examples/cloud-burst/scenario.yaml");
    Path jobs = scenario.resolveSibling("jobs.csv");
    for (List<Object> command :
        List.<List<Object>>of(
            List.of("simulate", scenario, "-o", out, "--until"),
            List.of("workload", "cut", jobs, "--to"),
            List.of("workload", "generate", "--span"))) {
      Cli run = Cli.run(Stream.concat(command.stream(), Stream.of(span)).toArray());

      assertThat(run.status()).as(run.err()).isZero();
      assertThat(run)
          .isEqualTo(Cli.run(Stream.concat(command.stream(), Stream.of("90m")).toArray()));
    }
  }

  @Test
  void wrongUsageIsNamedBrieflyAndPointsToTheHelp() {
    assertThat(Cli.run("workload", "generate", "--seed", "x").err().lines())
        .containsExactly(
            "slurmtwin workload generate: Invalid value for option '--seed': 'x' is not a whole number",
            "See 'slurmtwin workload generate --help' for its options and an example.");
    assertThat(Cli.run("live").err()).contains("Commands:", "snapshot");
    assertThat(Cli.run("help", "live", "monitor")).isEqualTo(Cli.run("live", "monitor", "--help"));
  }

  @Test
  void completionKnowsSubcommandsAndTheirOptions() {
    assertThat(Cli.run("completion").out()).contains("slurmtwin_workload_cut", "--skip-bad-rows");
  }

  private static Stream<CommandSpec> within(CommandLine line) {
    return Stream.concat(
        Stream.of(line.getCommandSpec()),
        line.getSubcommands().values().stream().distinct().flatMap(HelpTest::within));
  }

  private static Object[] arguments(String line) {
    return ShellWords.split(line).stream().skip(1).toArray();
  }
}
