package org.slurmtwin.emulator.submit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slurmtwin.commands.values.ArraySpec;
import org.slurmtwin.commands.values.ShellWords;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.host.HostPaths;

/** The file of {@code srun --multi-prog}: ranks and their command on each line. */
record MultiProgram(Map<Integer, List<String>> commands) {
  /** {@code words} are the file's name, and arguments for every command. */
  static MultiProgram read(Call call, List<String> words, int tasks) {
    String file = words.get(0);
    byte[] text =
        call.client()
            .readFile(HostPaths.resolve(HostPaths.text(call.directory()), file))
            .orElseThrow(() -> call.failure(1, "Could not open multi_prog config file " + file));
    Map<Integer, List<String>> commands = new HashMap<>();
    List<String> lines = new String(text, UTF_8).lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      try {
        add(commands, ShellWords.split(lines.get(i)), words.subList(1, words.size()), tasks);
      } catch (IllegalArgumentException e) {
        throw call.failure(1, "Line " + (i + 1) + " of configuration file " + file + " invalid");
      }
    }
    for (int rank = 0; rank < tasks; rank++) {
      if (!commands.containsKey(rank)) {
        throw call.failure(
            1, "Configuration file " + file + " invalid, no record for task id " + rank);
      }
    }
    return new MultiProgram(commands);
  }

  List<String> commandOf(int rank) {
    return commands.getOrDefault(rank, List.of());
  }

  private static void add(
      Map<Integer, List<String>> commands, List<String> line, List<String> more, int tasks) {
    if (line.size() < 2) {
      return;
    }
    int[] ranks =
        line.get(0).equals("*")
            ? IntStream.range(0, tasks).toArray()
            : ArraySpec.parse(line.get(0)).indexes();
    for (int i = 0; i < ranks.length && ranks[i] < tasks; i++) {
      String rank = Integer.toString(ranks[i]);
      String offset = Integer.toString(i);
      Stream<String> own =
          line.stream().skip(1).map(word -> word.replace("%t", rank).replace("%o", offset));
      commands.putIfAbsent(ranks[i], Stream.concat(own, more.stream()).toList());
    }
  }
}
