package org.slurmtwin.emulator.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.function.ToIntFunction;
import org.slurmtwin.commands.CommandLineException;
import org.slurmtwin.commands.values.ShellWords;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.CommandFailure;

/** scontrol and sacctmgr read their commands from standard input when they are given none. */
public final class Prompt {
  private Prompt() {}

  /** Runs the words, or else each line of input, and returns the worst exit status. */
  public static int run(
      EmulatedCluster cluster, Call call, List<String> words, ToIntFunction<List<String>> command) {
    if (!words.isEmpty()) {
      return command.applyAsInt(words);
    }
    String input = new String(cluster.unlocked(call.client()::readInput), UTF_8);
    int status = 0;
    for (String line : input.lines().toList()) {
      call.println(call.command() + ": " + line);
      if (line.matches("(?i)\\s*(quit|exit)\\s*")) {
        return status;
      }
      try {
        status = Math.max(status, line.isBlank() ? 0 : command.applyAsInt(ShellWords.split(line)));
      } catch (CommandFailure | CommandLineException failure) {
        call.printError(String.valueOf(failure.getMessage()));
        status = 1;
      }
    }
    call.println(call.command() + ": ");
    return status;
  }
}
