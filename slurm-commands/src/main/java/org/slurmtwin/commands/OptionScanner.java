package org.slurmtwin.commands;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.SbatchOption.Value;
import org.slurmtwin.commands.values.ShellWords.Word;
import org.slurmtwin.model.internal.Spelling;

/** Walks over the options at the head of a list of words, as getopt_long does. */
final class OptionScanner {
  /** An option as it was given, and the word that holds its value. */
  record Given(SbatchOption option, @Nullable String value, Word word) {}

  private final List<Word> words;
  private int index;
  private int letter; // how far into a bundle such as -Hn4; 0 between words

  OptionScanner(List<Word> words) {
    this.words = words;
  }

  /** Returns the word that comes next: once {@link #next} gave null, the script's name. */
  @Nullable Word peek() {
    return index < words.size() ? words.get(index) : null;
  }

  void skipWord() {
    index++;
    letter = 0;
  }

  /** Returns the next option, or null after the last. After a fault it goes on at the next word. */
  @Nullable Given next() {
    Word word = peek();
    if (word == null || !word.text().startsWith("-") || word.text().length() == 1) {
      return null;
    }
    if (word.text().equals("--")) {
      index = words.size();
      return null;
    }
    return word.text().startsWith("--") ? longOption(word) : shortOption(word);
  }

  /** Returns the options up to the next word that is none. */
  List<Given> untilOperand() {
    List<Given> all = new ArrayList<>();
    for (Given given = next(); given != null; given = next()) {
      all.add(given);
    }
    return all;
  }

  /** Passes the {@code :} between two components of a heterogeneous job, if it comes next. */
  boolean skipSeparator() {
    Word word = peek();
    if (word == null || !word.text().equals(":")) {
      return false;
    }
    skipWord();
    return true;
  }

  /** Hands over the options that can be read and taken, such as those that srun shares. */
  void forEachReadable(Consumer<Given> action) {
    while (peek() != null) {
      Word word = words.get(index);
      if (word.text().startsWith("--")
          && word.text().length() > 2
          && SbatchOption.matching(longName(word)).isEmpty()) {
        skipWord(); // without the cost of a fault and its spelling hint
        continue;
      }
      try {
        Given given = next();
        if (given == null) {
          return;
        }
        action.accept(given);
      } catch (CommandLineException unreadable) {
        letter = 0;
      }
    }
  }

  private static String longName(Word word) {
    int equals = word.text().indexOf('=');
    return word.text().substring(2, equals < 0 ? word.text().length() : equals);
  }

  private Given longOption(Word word) {
    skipWord();
    int equals = word.text().indexOf('=');
    SbatchOption option = find(longName(word), word);
    if (equals < 0) {
      return option.value() == Value.REQUIRED
          ? withNextWord(option, word)
          : new Given(option, null, word);
    }
    if (option.value() == Value.NONE) {
      throw fault(word, "--" + option.name() + " takes no value", "write --" + option.name());
    }
    return new Given(option, word.text().substring(equals + 1), word);
  }

  private Given shortOption(Word word) {
    char name = word.text().charAt(++letter);
    String rest = word.text().substring(letter + 1);
    SbatchOption option = SbatchOption.ofLetter(name);
    if (option == null || option.value() != Value.NONE || rest.isEmpty()) {
      skipWord();
    }
    if (option == null) {
      throw fault(word, "sbatch has no option -" + name, "see sbatch --help for its options");
    }
    if (option.value() == Value.REQUIRED && rest.isEmpty()) {
      return withNextWord(option, word);
    }
    return new Given(option, option.value() == Value.NONE || rest.isEmpty() ? null : rest, word);
  }

  private Given withNextWord(SbatchOption option, Word word) {
    Word value = peek();
    if (value == null) {
      throw fault(word, word.text() + " needs a value", "write --" + option.name() + "=VALUE");
    }
    skipWord();
    return new Given(option, value.text(), value);
  }

  private static SbatchOption find(String name, Word word) {
    Collection<SbatchOption> matches = SbatchOption.matching(name);
    if (matches.size() == 1) {
      return matches.iterator().next();
    }
    if (matches.isEmpty() || name.isEmpty()) {
      throw fault(
          word,
          "sbatch has no option --" + name,
          Spelling.nearest(name, SbatchOption.names())
              .map(near -> "did you mean --" + near + "?")
              .orElse("see sbatch --help for its options"));
    }
    throw fault(
        word,
        "--" + name + " could be several options",
        matches.stream()
            .map(match -> "--" + match.name())
            .collect(Collectors.joining(", ", "write one of ", "")));
  }

  static CommandLineException fault(Word word, String message, String fix) {
    return new CommandLineException(message, word.offset(), word.length(), fix);
  }
}
