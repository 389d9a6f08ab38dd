package org.slurmtwin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.condition.OS;
import org.slurmtwin.commands.values.ShellWords;

/**
 * Runs commands as the docs write them.
 *
 * @param root the folder that holds examples/
 * @param scratch where the commands' {@code out} files and folders go
 */
record DocCommands(Path root, Path scratch) {
  private static final Pattern COMMAND =
      Pattern.compile("(?m)^\\./slurmtwin (.*?)(?:\\s+# (?:exits (\\d)\\b)?.*)?$");

  /**
   * Runs each {@code ./slurmtwin} line, and returns what they print. A line must succeed, unless it
   * ends in a comment such as {@code # exits 1}.
   */
  String run(String lines) throws IOException, InterruptedException {
    var printed = new StringBuilder();
    for (Matcher command = COMMAND.matcher(lines.replace("\\\n", " ")); command.find(); ) {
      List<String> words = ShellWords.split(command.group(1)).stream().map(this::located).toList();
      Cli run = words.get(0).equals("emulate") ? runInOwnProcess(words) : Cli.run(words.toArray());
      assertThat(run.status())
          .as("%s%n%s", command.group(), run.err())
          .isEqualTo(command.group(2) == null ? 0 : Integer.parseInt(command.group(2)));
      printed.append(run.out().replace(root + "/", ""));
    }
    return printed.toString();
  }

  /** What {@code emulate} runs writes to the process's own streams, and its jobs to the folder. */
  private Cli runInOwnProcess(List<String> words) throws IOException, InterruptedException {
    assumeTrue(OS.LINUX.isCurrentOs(), "the emulator needs Linux");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    var line =
        new ArrayList<>(
            List.of(
                java,
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
    line.addAll(words);
    Path errors = scratch.resolve("errors");
    Process process =
        new ProcessBuilder(line).directory(scratch.toFile()).redirectError(errors.toFile()).start();
    process.getOutputStream().close();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Cli(process.waitFor(), out, Files.readString(errors));
  }

  /** The commands are written for the root, which is not this process's folder. */
  private String located(String word) {
    if (word.matches("out([-/.\\d].*)?")) {
      return scratch.resolve(word).toString();
    }
    return word.replaceFirst("(^|=)(?=examples/)", "$1" + Matcher.quoteReplacement(root + "/"));
  }
}
