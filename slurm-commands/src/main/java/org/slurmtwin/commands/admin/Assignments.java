package org.slurmtwin.commands.admin;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.slurmtwin.commands.CommandLineException;
import org.slurmtwin.commands.values.ShellWords.Word;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.internal.Spelling;

/** The {@code Key=Value} words of an scontrol line. */
final class Assignments {
  record Assignment(String key, AdminCommand.Edit edit, String value, Word word) {
    /** Converts the value, pointing at it if it is refused. */
    <T> T as(Function<String, T> parser) {
      try {
        return parser.apply(value);
      } catch (IllegalArgumentException e) {
        String fix =
            e instanceof CommandLineException known ? known.fix() : "correct the value of " + key;
        throw fault(word, String.valueOf(e.getMessage()), fix);
      }
    }
  }

  private static final Pattern FORM = Pattern.compile("(\\w+)([+-]?)=(.*)", Pattern.DOTALL);
  private static final Map<String, String> ALIASES =
      Map.ofEntries(
          Map.entry("node", "NodeName"),
          Map.entry("reservation", "ReservationName"),
          Map.entry("partition", "PartitionName"),
          Map.entry("job", "JobId"),
          Map.entry("user", "Users"),
          Map.entry("account", "Accounts"),
          Map.entry("flag", "Flags"),
          Map.entry("corecount", "CoreCnt"),
          Map.entry("license", "Licenses"),
          Map.entry("nodecount", "NodeCnt"),
          Map.entry("start", "StartTime"));

  private final Map<String, Assignment> byKey = new LinkedHashMap<>();

  Assignments(List<Word> words, Collection<String> keys) {
    for (Word word : words) {
      Matcher form = FORM.matcher(word.text());
      if (!form.matches()) {
        throw fault(
            word, "'" + word.text() + "' is not Key=Value", "put a value with blanks in quotes");
      }
      String written = form.group(1);
      String key =
          match(written, keys)
              .or(() -> match(alias(written), keys))
              .orElseThrow(() -> unknown(word, "key", written, keys));
      AdminCommand.Edit edit =
          switch (form.group(2)) {
            case "+" -> AdminCommand.Edit.ADD;
            case "-" -> AdminCommand.Edit.REMOVE;
            default -> AdminCommand.Edit.SET;
          };
      if (edit != AdminCommand.Edit.SET && !key.startsWith("SuspendExc")) {
        throw fault(
            word, "+= and -= are not modelled for " + key, "give the whole new value with =");
      }
      byKey.put(key, new Assignment(key, edit, form.group(3), word));
    }
  }

  static String count(String text) {
    checkArgument(text.matches("\\d{1,9}"), "'%s' is not a whole number", text);
    return text;
  }

  static String alias(String key) {
    return ALIASES.getOrDefault(key.toLowerCase(Locale.ROOT), key);
  }

  static Optional<String> match(String word, Collection<String> known) {
    return known.stream().filter(word::equalsIgnoreCase).findFirst();
  }

  Optional<Assignment> get(String key) {
    return Optional.ofNullable(byKey.get(key));
  }

  Assignment require(String key, Word verb) {
    return get(key).orElseThrow(() -> fault(verb, "this command needs " + key, "add " + key + "="));
  }

  Collection<Assignment> all() {
    return byKey.values();
  }

  Settings toSettings() {
    return Settings.of(
        all().stream().collect(Collectors.toMap(Assignment::key, Assignment::value)));
  }

  static CommandLineException unknown(
      Word word, String kind, String text, Collection<String> known) {
    String fix =
        Spelling.nearest(text, known)
            .map(near -> "did you mean " + near + "?")
            .orElse("use one of " + String.join(", ", known));
    return fault(word, "'" + text + "' is no " + kind + " that is modelled here", fix);
  }

  static CommandLineException fault(Word word, String message, String fix) {
    return new CommandLineException(message, word.offset(), word.length(), fix);
  }
}
