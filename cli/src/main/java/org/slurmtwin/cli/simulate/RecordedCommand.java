package org.slurmtwin.cli.simulate;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import org.slurmtwin.cli.common.GivenPasswords;
import org.slurmtwin.io.JsonWriter;
import org.slurmtwin.io.Source;
import org.slurmtwin.io.Tree;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.simulator.Scenario;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;

/**
 * command.json: how {@code simulate} was called, so that {@code explain} can play the run again. It
 * names the inputs and holds none of them.
 */
final class RecordedCommand {
  static final String FILE = "command.json";

  private static final int FORMAT_VERSION = 1;

  @Command(name = "simulate")
  private static final class Replayed {
    @Mixin final ScenarioOptions options = new ScenarioOptions();
  }

  private RecordedCommand() {}

  /** Keeps what says which scenario was played, less a setting that may be a password. */
  static String of(CommandLine line) {
    List<String> passwords = GivenPasswords.namesIn(line.getParseResult());
    List<String> arguments = new ArrayList<>();
    for (OptionSpec option : new LinkedHashSet<>(line.getParseResult().matchedOptions())) {
      if (List.of("--output", "--node-states").contains(option.longestName())) {
        continue;
      } else if (option.arity().max() == 0) {
        arguments.add(option.longestName());
        continue;
      }
      for (String value : option.originalStringValues()) {
        if (!option.typeInfo().isMap() || !mayBeSecret(value, passwords)) {
          arguments.add(option.longestName() + "=" + value);
        }
      }
    }
    arguments.add("--");
    for (PositionalParamSpec file : line.getParseResult().matchedPositionals()) {
      arguments.addAll(file.originalStringValues());
    }
    return JsonWriter.indented(
        JsonWriter.object(
            "version",
            FORMAT_VERSION,
            "directory",
            Path.of("").toAbsolutePath(),
            "arguments",
            arguments));
  }

  /** A URL may hold a login, as in {@code JobCompLoc=https://user:word@host}. */
  private static boolean mayBeSecret(String setting, List<String> passwords) {
    return Source.mentionsSecret(setting)
        || passwords.contains(setting.split("=", 2)[0])
        || (setting.contains("://") && setting.contains("@"));
  }

  /** Reads the folder's scenario again. If that fails, it says why and returns nothing. */
  static Optional<Scenario> scenarioOf(Path folder, PrintWriter err) {
    Path file = folder.resolve(FILE);
    if (!Files.isRegularFile(file)) {
      return Optional.empty();
    }
    try {
      Tree command = Tree.json(Source.read(file));
      // If the whole project has moved, its paths may still hold from here.
      Path recorded = Path.of(command.get("directory").text());
      Path directory = Files.isDirectory(recorded) ? recorded : Path.of("");
      var replayed = new Replayed();
      CommandLine line =
          new CommandLine(replayed)
              .registerConverter(Path.class, directory::resolve)
              .registerConverter(SlurmVersion.class, SlurmVersion::parse)
              .setCaseInsensitiveEnumValuesAllowed(true)
              .setExpandAtFiles(false)
              .setErr(new PrintWriter(Writer.nullWriter()));
      line.parseArgs(
          command.get("arguments").items().stream().map(Tree::text).toArray(String[]::new));
      return Optional.of(replayed.options.read(line));
    } catch (IOException
        | UncheckedIOException
        | InputException
        | IllegalArgumentException
        | ParameterException e) {
      String cause =
          e instanceof InputException input
              ? input.diagnostics().get(0).toString()
              : String.valueOf(e.getMessage());
      err.println("warning: the run in " + file + " cannot be repeated:\n" + cause + "\n");
      err.flush();
      return Optional.empty();
    }
  }
}
