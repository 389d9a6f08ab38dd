package org.slurmtwin.conf.syntax;

import static org.slurmtwin.conf.syntax.Continuations.isBlank;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Cuts a file into logical lines, and those into pairs. */
final class LineParser {
  private static final String INCLUDE = "Include";

  private static final int MOST_BROKEN_LINES = 10_000;

  private final SourceText source;
  private final String text;

  // The current line's code, without comments, continuations and escapes. Character i of it was
  // written from offset from[i] of the file up to to[i].
  private char[] code = new char[256];
  private int[] from = new int[256];
  private int[] to = new int[256];
  private int length;

  // Keys and most values recur on every line, so one String serves for all.
  private final String[] recent = new String[1024];

  LineParser(SourceText source) {
    this.source = source;
    this.text = source.text();
  }

  List<Line> lines() {
    List<Line> lines = new ArrayList<>();
    int broken = 0;
    for (int start = 0; start < text.length(); ) {
      if (broken > MOST_BROKEN_LINES && broken > lines.size() / 2) {
        // This is some other file, such as a log, and its lines might not fit in memory.
        lines.add(Line.unparsed(source, start));
        break;
      }
      int end = gather(start == 0 && source.hasByteOrderMark() ? 1 : start);
      Line line = parse(source.span(start, end));
      broken += line.rest() != null && line.pairs().isEmpty() ? 1 : 0;
      lines.add(line);
      start = end;
    }
    return lines;
  }

  /** Fills {@code code} with the logical line at {@code start}, and returns its end. */
  private int gather(int start) {
    length = 0;
    int at = start;
    int backslash;
    do {
      int newline = text.indexOf('\n', at);
      int end = newline < 0 ? text.length() : newline + 1;
      int codeEnd = Continuations.commentStart(text, at, end);
      backslash = Continuations.find(text, at, codeEnd);
      unescape(at, backslash < 0 ? codeEnd : backslash);
      at = end;
    } while (backslash >= 0 && at < text.length());
    while (length > 0 && isBlank(code[length - 1])) {
      length--;
    }
    return at;
  }

  private void unescape(int start, int end) {
    if (length + end - start > code.length) {
      int size = Math.max(length + end - start, 2 * code.length);
      code = Arrays.copyOf(code, size);
      from = Arrays.copyOf(from, size);
      to = Arrays.copyOf(to, size);
    }
    for (int i = start; i < end; i++) {
      from[length] = i;
      if (text.charAt(i) == '\\' && i + 1 < end) {
        i++;
      }
      to[length] = i + 1;
      code[length++] = text.charAt(i);
    }
  }

  private Line parse(Span span) {
    List<Pair> pairs = new ArrayList<>();
    boolean include = isInclude();
    int at = include ? readInclude(pairs) : skipBlanks(0);
    while (!include && at < length) {
      int end = readPair(at, pairs);
      if (end < 0) {
        break;
      }
      at = skipBlanks(end);
    }
    Span rest = at < length ? source.span(from[at], to[length - 1]) : null;
    return new Line(span, pairs, include, rest);
  }

  private boolean isInclude() {
    int size = INCLUDE.length();
    return length > size && isBlank(code[size]) && INCLUDE.equalsIgnoreCase(code(0, size));
  }

  private int readInclude(List<Pair> pairs) {
    int start = skipBlanks(INCLUDE.length());
    int end = endOfWord(start);
    pairs.add(new Pair(source, INCLUDE, code(start, end), from[0], from[start], to[end - 1]));
    return skipBlanks(end);
  }

  /** Returns the end of the pair at {@code start}, or -1 if there is none. */
  private int readPair(int start, List<Pair> pairs) {
    int keyEnd = start;
    while (keyEnd < length && isKeyCharacter(code[keyEnd])) {
      keyEnd++;
    }
    int equals = skipBlanks(keyEnd);
    if (equals < length && "+-*/".indexOf(code[equals]) >= 0) {
      equals++;
    }
    int valueStart = skipBlanks(equals + 1);
    if (keyEnd == start || valueStart >= length || code[equals] != '=') {
      return -1;
    }
    int quoteEnd = code[valueStart] == '"' ? endOfQuote(valueStart) : -1;
    int end = quoteEnd < 0 ? endOfWord(valueStart) : quoteEnd;
    String value = quoteEnd < 0 ? code(valueStart, end) : code(valueStart + 1, end - 1);
    pairs.add(
        new Pair(source, code(start, keyEnd), value, from[start], from[valueStart], to[end - 1]));
    return end;
  }

  /** A quote counts only if it is closed at the end of a word. */
  private int endOfQuote(int open) {
    for (int i = open + 1; i < length; i++) {
      if (code[i] == '"') {
        return i + 1 == length || isBlank(code[i + 1]) ? i + 1 : -1;
      }
    }
    return -1;
  }

  private int endOfWord(int start) {
    int end = start;
    while (end < length && !isBlank(code[end])) {
      end++;
    }
    return end;
  }

  private int skipBlanks(int start) {
    int end = start;
    while (end < length && isBlank(code[end])) {
      end++;
    }
    return end;
  }

  private String code(int start, int end) {
    int hash = 0;
    for (int i = start; i < end; i++) {
      hash = 31 * hash + code[i];
    }
    int slot = (hash ^ (hash >>> 10)) & (recent.length - 1);
    if (recent[slot] == null || !spells(recent[slot], start, end)) {
      recent[slot] = new String(code, start, end - start);
    }
    return recent[slot];
  }

  private boolean spells(String word, int start, int end) {
    boolean same = word.length() == end - start;
    for (int i = start; same && i < end; i++) {
      same = word.charAt(i - start) == code[i];
    }
    return same;
  }

  private static boolean isKeyCharacter(char c) {
    return c < 128 && (Character.isLetterOrDigit(c) || c == '_' || c == '.');
  }
}
