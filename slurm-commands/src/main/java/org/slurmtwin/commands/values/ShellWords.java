package org.slurmtwin.commands.values;

import java.util.ArrayList;
import java.util.List;

/** Splits a command line into words as a POSIX shell does, but expands and runs nothing. */
public final class ShellWords {
  private ShellWords() {}

  /** A word without its quotes, and the span of the line that it came from. */
  public record Word(String text, int offset, int length) {}

  /** Makes the exception for a fault at a span of the line. */
  @FunctionalInterface
  public interface FaultFactory {
    IllegalArgumentException create(String message, int offset, int length, String fix);
  }

  /**
   * Returns the words, up to a {@code #} that begins one.
   *
   * @throws IllegalArgumentException if a quote is not closed
   */
  public static List<String> split(String line) {
    return locate(
            line,
            (message, offset, length, fix) -> new IllegalArgumentException(message + "; " + fix))
        .stream()
        .map(Word::text)
        .toList();
  }

  /** Like {@link #split}, and tells where each word is. */
  public static List<Word> locate(String line, FaultFactory faults) {
    List<Word> words = new ArrayList<>();
    var text = new StringBuilder();
    int at = skipBlanks(line, 0);
    while (at < line.length() && line.charAt(at) != '#') {
      int start = at;
      while (at < line.length() && isPlain(line.charAt(at))) {
        at++;
      }
      if (at == line.length() || line.charAt(at) == ' ') {
        words.add(new Word(line.substring(start, at), start, at - start));
        at = skipBlanks(line, at);
        continue;
      }
      text.setLength(0);
      text.append(line, start, at);
      while (at < line.length() && !isBlank(line.charAt(at))) {
        at = appendPiece(line, at, text, faults);
      }
      words.add(new Word(text.toString(), start, at - start));
      at = skipBlanks(line, at);
    }
    return words;
  }

  /** Whether it is ASCII that stands for itself, as nearly all of a command line is. */
  private static boolean isPlain(char c) {
    return c > '\'' && c <= '~' && c != '\\';
  }

  /** Unlike a shell, this takes the no-break space of a line pasted from a page for a space. */
  private static boolean isBlank(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c);
  }

  private static int skipBlanks(String line, int from) {
    int at = from;
    while (at < line.length() && (isBlank(line.charAt(at)) || line.startsWith("\\\n", at))) {
      at++;
    }
    return at;
  }

  private static int appendPiece(String line, int at, StringBuilder text, FaultFactory faults) {
    char c = line.charAt(at);
    if (c == '\'' || c == '"') {
      return appendQuoted(line, at, text, faults);
    }
    if (c == '\\' && at + 1 < line.length()) {
      if (line.charAt(at + 1) != '\n') {
        text.append(line.charAt(at + 1));
      }
      return at + 2;
    }
    text.append(c);
    return at + 1;
  }

  private static int appendQuoted(String line, int open, StringBuilder text, FaultFactory faults) {
    char quote = line.charAt(open);
    int at = open + 1;
    while (at < line.length() && line.charAt(at) != quote) {
      if (quote == '"'
          && line.charAt(at) == '\\'
          && at + 1 < line.length()
          && "\"\\$`".indexOf(line.charAt(at + 1)) >= 0) {
        at++;
      }
      text.append(line.charAt(at++));
    }
    if (at == line.length()) {
      throw faults.create("this quote is never closed", open, 1, "add the closing " + quote);
    }
    return at + 1;
  }
}
