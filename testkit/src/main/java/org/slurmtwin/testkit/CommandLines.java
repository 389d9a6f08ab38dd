package org.slurmtwin.testkit;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slurmtwin.commands.values.ShellWords;
import org.slurmtwin.emulator.Emulator;

/** Runs a {@link TestCluster}'s command lines on its emulator. */
final class CommandLines {
  private CommandLines() {}

  static Printed run(Emulator emulator, String line) {
    List<String> words = new ArrayList<>(ShellWords.split(line));
    Map<String, String> environment = new HashMap<>(Map.of("TZ", "UTC"));
    while (!words.isEmpty() && words.get(0).matches("(?s)\\w+=.*")) {
      String[] variable = words.remove(0).split("=", 2);
      environment.put(variable[0], variable[1]);
    }
    String command = words.isEmpty() ? "" : words.get(0);
    checkArgument(
        !command.matches("srun|salloc")
            && !(command.equals("sbatch")
                && words.stream().anyMatch(word -> word.matches("-W|--wait"))),
        "%s would wait forever, since time stands still during a call; submit with sbatch and advance the clock",
        line);
    if (command.equals("sacct")) {
      // A test's story is one piece, wherever midnight falls in it. Later options outrank these.
      words.addAll(1, List.of("--starttime=uts1", "--endtime=now"));
    }
    Emulator.Result result = emulator.run(words, environment, "");
    checkArgument(
        result.status() != 127 && !result.error().contains(" is not supported by slurmtwin"),
        "%s",
        result.error().strip());
    return new Printed(result.out(), result.error(), result.status());
  }
}
