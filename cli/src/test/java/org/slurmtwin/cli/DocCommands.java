package org.slurmtwin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmtwin.commands.values.ShellWords;

/**
 * Runs commands as the docs write them, in this process.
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
  String run(String lines) {
    var printed = new StringBuilder();
    for (Matcher command = COMMAND.matcher(lines.replace("\\\n", " ")); command.find(); ) {
      Cli run = Cli.run(ShellWords.split(command.group(1)).stream().map(this::located).toArray());
      assertThat(run.status())
          .as("%s%n%s", command.group(), run.err())
          .isEqualTo(command.group(2) == null ? 0 : Integer.parseInt(command.group(2)));
      printed.append(run.out().replace(root + "/", ""));
    }
    return printed.toString();
  }

  /** The commands are written for the root, which is not this process's folder. */
  private String located(String word) {
    if (word.matches("out([-/.\\d].*)?")) {
      return scratch.resolve(word).toString();
    }
    return word.replaceFirst("(^|=)(?=examples/)", "$1" + Matcher.quoteReplacement(root + "/"));
  }
}
