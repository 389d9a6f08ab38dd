package org.slurmtwin.emulator.format;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields that {@code -o} and {@code -O} of squeue, sinfo or sprio can name. */
public final class FieldTable {
  /**
   * One field.
   *
   * @param letter empty if only {@code -O} has it
   * @param constant what it always shows; null if it depends on the row
   */
  public record Field(String letter, String name, String header, @Nullable String constant) {}

  private final Map<String, Field> byLetter = new LinkedHashMap<>();
  private final Map<String, Field> byName = new LinkedHashMap<>();

  /** Each entry is {@code [LETTER/]NAME[,ALIAS...]:HEADER[=CONSTANT]}, with white space between. */
  public FieldTable(String table) {
    for (String entry : Splitter.on(CharMatcher.whitespace()).omitEmptyStrings().split(table)) {
      boolean lettered = entry.charAt(1) == '/';
      int colon = entry.indexOf(':');
      int equals = entry.indexOf('=');
      List<String> names = Splitter.on(',').splitToList(entry.substring(lettered ? 2 : 0, colon));
      var field =
          new Field(
              lettered ? entry.substring(0, 1) : "",
              names.get(0),
              entry.substring(colon + 1, equals < 0 ? entry.length() : equals),
              equals < 0 ? null : entry.substring(equals + 1));
      names.forEach(name -> byName.put(Ascii.toLowerCase(name), field));
      if (lettered) {
        byLetter.put(field.letter, field);
      }
    }
  }

  @Nullable Field withLetter(String letter) {
    return byLetter.get(letter);
  }

  @Nullable Field named(String name) {
    return byName.get(Ascii.toLowerCase(name));
  }

  /** What {@code %all} stands for: each letter, the small ones first. */
  public String allLetters() {
    return byLetter.keySet().stream()
        .sorted(
            Comparator.<String, Boolean>comparing(letter -> Character.isUpperCase(letter.charAt(0)))
                .thenComparing(letter -> letter))
        .map(letter -> "%" + letter)
        .collect(joining("|"));
  }

  /** The answer to {@code --helpformat}. */
  public List<String> letters() {
    return byLetter.keySet().stream().map(letter -> "%" + letter).toList();
  }

  /** The answer to {@code --helpFormat}. */
  public List<String> names() {
    return byName.values().stream()
        .map(Field::name)
        .distinct()
        .sorted(String.CASE_INSENSITIVE_ORDER)
        .toList();
  }
}
