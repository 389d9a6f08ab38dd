package org.slurmtwin.emulator.command;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A command's options, read as glibc's getopt_long does and with its error texts. */
public final class OptionTable {
  private enum Value {
    NONE,
    OPTIONAL,
    REQUIRED
  }

  private record Option(String name, Value value, boolean supported) {}

  private final String command;
  private final int status;
  private final String advice;

  /** In the order of the table, which is the order in which an ambiguity lists them. */
  private final Map<String, Option> byName = new LinkedHashMap<>();

  private final Map<Character, Option> byLetter = new HashMap<>();

  /**
   * Each entry of the table is {@code [!][LETTER/]NAME[,ALIAS...][=|?]}, such as {@code
   * j/jobs,job?}. {@code =} needs a value and {@code ?} may have one. {@code !} marks an option
   * that is refused as not supported. An option with no long name, {@code x/}, goes by its letter.
   *
   * @param status the exit status after a wrong option
   * @param advice the line that follows getopt's message; may be empty
   */
  public OptionTable(String command, String table, int status, String advice) {
    this.command = command;
    this.status = status;
    this.advice = advice;
    for (String entry : Splitter.on(' ').omitEmptyStrings().split(table.replace('\n', ' '))) {
      boolean supported = !entry.startsWith("!");
      Value value =
          entry.endsWith("=") ? Value.REQUIRED : entry.endsWith("?") ? Value.OPTIONAL : Value.NONE;
      String rest =
          entry.substring(supported ? 0 : 1, entry.length() - (value == Value.NONE ? 0 : 1));
      int slash = rest.indexOf('/');
      List<String> names =
          Splitter.on(',').omitEmptyStrings().splitToList(rest.substring(slash + 1));
      var option =
          new Option(names.isEmpty() ? rest.substring(0, 1) : names.get(0), value, supported);
      names.forEach(name -> byName.put(name, option));
      for (int i = 0; i < slash; i++) {
        byLetter.put(rest.charAt(i), option);
      }
    }
  }

  /** With the usual advice: {@code Try "squeue --help" for more information}, and status 1. */
  public OptionTable(String command, String table) {
    this(command, table, 1, "Try \"" + command + " --help\" for more information");
  }

  /** Reads options wherever they stand among the operands. */
  public Arguments parse(List<String> words) {
    return parse(words, false);
  }

  /** Reads options up to the first operand, after which all words are operands. */
  public Arguments parseLeading(List<String> words) {
    return parse(words, true);
  }

  private Arguments parse(List<String> all, boolean leadingOnly) {
    List<Arguments.Given> options = new ArrayList<>();
    List<String> operands = new ArrayList<>();
    var words = new ArrayDeque<>(all);
    while (!words.isEmpty()) {
      String word = words.remove();
      if (word.equals("--")) {
        break;
      } else if (word.startsWith("--")) {
        options.add(longOption(word, words));
      } else if (word.startsWith("-") && word.length() > 1) {
        shortOptions(word, words, options);
      } else {
        operands.add(word);
        if (leadingOnly) {
          break;
        }
      }
    }
    operands.addAll(words);
    return new Arguments(options, operands);
  }

  private Arguments.Given longOption(String word, Deque<String> words) {
    int equals = word.indexOf('=');
    String name = complete(word.substring(2, equals < 0 ? word.length() : equals), word);
    Option option = requireNonNull(byName.get(name));
    if (equals >= 0 && option.value == Value.NONE) {
      throw wrong("option '--" + name + "' doesn't allow an argument");
    } else if (equals >= 0) {
      return given(option, word.substring(equals + 1));
    } else if (option.value == Value.REQUIRED && words.isEmpty()) {
      throw wrong("option '--" + name + "' requires an argument");
    }
    return given(option, option.value == Value.REQUIRED ? words.remove() : null);
  }

  private String complete(String prefix, String word) {
    if (byName.containsKey(prefix)) {
      return prefix;
    }
    List<String> names = new ArrayList<>();
    byName.forEach(
        (name, option) -> {
          if (name.startsWith(prefix)
              && (names.isEmpty() || !option.equals(byName.get(names.get(0))))) {
            names.add(name);
          }
        });
    if (names.isEmpty()) {
      throw wrong("unrecognized option '" + word + "'");
    } else if (names.size() > 1) {
      throw wrong(
          "option '"
              + word
              + "' is ambiguous; possibilities: '--"
              + String.join("' '--", names)
              + "'");
    }
    return names.get(0);
  }

  private void shortOptions(String word, Deque<String> words, List<Arguments.Given> options) {
    for (int at = 1; at < word.length(); at++) {
      char letter = word.charAt(at);
      Option option = byLetter.get(letter);
      String rest = word.substring(at + 1);
      if (option == null) {
        throw wrong("invalid option -- '" + letter + "'");
      } else if (option.value == Value.NONE) {
        options.add(given(option, null));
        continue;
      } else if (!rest.isEmpty() || option.value == Value.OPTIONAL) {
        options.add(given(option, rest.isEmpty() ? null : rest));
      } else if (words.isEmpty()) {
        throw wrong("option requires an argument -- '" + letter + "'");
      } else {
        options.add(given(option, words.remove()));
      }
      return;
    }
  }

  private Arguments.Given given(Option option, @Nullable String value) {
    if (!option.supported) {
      throw CommandFailure.unsupported(
          command, (option.name.length() == 1 ? "-" : "--") + option.name);
    }
    return new Arguments.Given(option.name, value);
  }

  private CommandFailure wrong(String message) {
    return new CommandFailure(
        status, command + ": " + message + (advice.isEmpty() ? "" : "\n" + advice));
  }
}
