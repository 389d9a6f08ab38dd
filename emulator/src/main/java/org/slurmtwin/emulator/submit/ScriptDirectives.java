package org.slurmtwin.emulator.submit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import org.slurmtwin.emulator.command.Arguments;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.CommandFailure;
import org.slurmtwin.emulator.command.OptionTable;

/** A batch script as sbatch reads it. */
final class ScriptDirectives {
  private final Call call;
  private final String file;
  private final String text;

  /** Refuses a script that sbatch would. */
  ScriptDirectives(Call call, String file, byte[] script) {
    this.call = call;
    this.file = file;
    text = new String(script, UTF_8);
    List<String> fault = faultOf(text);
    if (!fault.isEmpty()) {
      fault.forEach(call::error);
      throw new CommandFailure(1, "");
    }
  }

  private static List<String> faultOf(String text) {
    if (text.isBlank()) {
      return List.of(
          text.isEmpty() ? "Batch script is empty!" : "Batch script contains only whitespace!");
    } else if (!text.startsWith("#!")) {
      return List.of(
          "This does not look like a batch script.  The first",
          "line must start with #! followed by the path to an interpreter.",
          "For instance: #!/bin/sh");
    } else if (text.contains("\0")) {
      return List.of(
          "The Slurm controller does not allow scripts that", "contain a NULL character '\\0'.");
    }
    return text.contains("\r\n")
        ? List.of(
            "Batch script contains DOS line breaks (\\r\\n)",
            "instead of expected UNIX line breaks (\\n).")
        : List.of();
  }

  /** The options of each component. {@code foreign} also reads #PBS and #BSUB lines. */
  List<List<Arguments.Given>> options(OptionTable table, boolean foreign) {
    List<List<String>> components = new ArrayList<>(List.of(new ArrayList<>()));
    List<String> translated = new ArrayList<>();
    List<String> head =
        text.lines().takeWhile(line -> line.isBlank() || line.strip().startsWith("#")).toList();
    for (int i = 0; i < head.size(); i++) {
      String line = head.get(i);
      if (line.startsWith("#SLURM")) {
        call.error(
            "Change from #SLURM to #SBATCH in your script and verify the options are valid in"
                + " sbatch");
        line = line.replaceFirst("#SLURM", "#SBATCH");
      }
      if (line.startsWith("#SBATCH")) {
        List<String> words = words(line.substring("#SBATCH".length()), i + 1);
        if (!words.isEmpty() && words.get(0).matches("(?i)hetjob|packjob")) {
          components.add(new ArrayList<>());
        } else {
          components.get(components.size() - 1).addAll(words);
        }
      } else if (foreign && line.startsWith("#PBS")) {
        translated.addAll(ForeignDirectives.fromPbs(words(line.substring(4), i + 1)));
      } else if (foreign && line.startsWith("#BSUB")) {
        translated.addAll(ForeignDirectives.fromLsf(words(line.substring(5), i + 1)));
      }
    }
    List<List<Arguments.Given>> options = components.stream().map(it -> read(table, it)).toList();
    if (options.get(0).stream().noneMatch(given -> given.name().equals("ignore-pbs"))) {
      options.get(0).addAll(0, read(table, translated));
    }
    return options;
  }

  private List<Arguments.Given> read(OptionTable table, List<String> words) {
    Arguments read = table.parseLeading(words);
    if (!read.operands().isEmpty()) {
      throw call.failure(255, "Invalid directive found in batch script: " + read.operands().get(0));
    }
    return new ArrayList<>(read.options());
  }

  /** Unlike a shell, sbatch takes a # within a word for a comment, and \ within single quotes. */
  private List<String> words(String line, int number) {
    List<String> words = new ArrayList<>();
    var word = new StringBuilder();
    boolean inWord = false;
    char quote = 0;
    for (int at = 0; at < line.length() && (quote != 0 || line.charAt(at) != '#'); at++) {
      char c = line.charAt(at);
      if (quote == 0 && Character.isWhitespace(c)) {
        if (inWord) {
          words.add(word.toString());
        }
        word.setLength(0);
        inWord = false;
        continue;
      } else if (c == '\\' && at + 1 < line.length()) {
        word.append(line.charAt(++at));
      } else if (c == quote || (quote == 0 && (c == '"' || c == '\''))) {
        quote = quote == 0 ? c : 0;
      } else {
        word.append(c);
      }
      inWord = true;
    }
    if (quote != 0) {
      String rest = line.substring(Math.max(0, line.lastIndexOf(' ', line.lastIndexOf(quote))));
      throw new CommandFailure(
          1,
          "sbatch: fatal: %s: line %d: Unmatched `%s` in [%s]"
              .formatted(file, number, quote, rest));
    }
    if (inWord) {
      words.add(word.toString());
    }
    return words;
  }
}
