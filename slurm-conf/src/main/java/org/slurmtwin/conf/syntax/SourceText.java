package org.slurmtwin.conf.syntax;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.slurmtwin.io.InputFiles;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Origin;

/** The text of one file, and the encoding that gives its bytes back. */
public final class SourceText {
  static final char BYTE_ORDER_MARK = '\uFEFF';

  private static final int LONGEST_LINE = 4 << 20;
  private static final Pattern SECRET =
      Pattern.compile("(?i)(pass(word|wd)?\\s*[-+*/]?[=:]|storagepass|://[^\\s/@:]*:[^\\s/@]*@)");

  private final String name;
  private final String text;
  private final Charset charset;
  private final int[] lineStarts;

  private SourceText(String name, String text, Charset charset) {
    this.name = name;
    this.text = text;
    this.charset = charset;
    var starts = IntStream.builder().add(0);
    for (int i = text.indexOf('\n'); i >= 0; i = text.indexOf('\n', i + 1)) {
      starts.add(i + 1);
    }
    this.lineStarts = starts.build().toArray();
  }

  public static SourceText of(String name, String text) {
    return new SourceText(name, text, UTF_8);
  }

  /**
   * Takes UTF-8, UTF-16 with a byte order mark, and anything else as one character a byte. Throws
   * {@link InputException} at an endless line.
   */
  public static SourceText decode(String name, byte[] bytes) {
    refuseEndlessLine(name, new String(bytes, ISO_8859_1));
    int mark = bytes.length < 2 ? 0 : (bytes[0] & 0xff) << 8 | (bytes[1] & 0xff);
    Charset charset = mark == 0xfffe ? UTF_16LE : mark == 0xfeff ? UTF_16BE : UTF_8;
    if (charset.equals(UTF_8)) { // a decoder would hold the text twice more
      Charset fitting = Utf8.isWellFormed(bytes) ? UTF_8 : ISO_8859_1;
      return new SourceText(name, new String(bytes, fitting), fitting);
    }
    try {
      String text = charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      return new SourceText(name, text, charset);
    } catch (CharacterCodingException e) {
      return new SourceText(name, new String(bytes, ISO_8859_1), ISO_8859_1);
    }
  }

  /** Parsing a line takes many times its size in memory. A continued line counts as one. */
  public static void refuseEndlessLine(String name, String text) {
    int start = 0;
    boolean continued = false;
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      if (c != '\n' && c != '\r') {
        continued = c == '\\' || (continued && c == ' ');
      } else if (!continued) {
        start = at;
      }
      if (at - start > LONGEST_LINE) {
        int line =
            1 + (int) IntStream.rangeClosed(0, start).filter(i -> text.charAt(i) == '\n').count();
        throw InputFiles.tooLarge(name, "line " + line + " of " + name + " is longer than 4 MiB");
      }
    }
  }

  /** Whether a line may hold a password, and so must not be shown. */
  public static boolean holdsSecret(String line) {
    return SECRET.matcher(line).find();
  }

  public String name() {
    return name;
  }

  public String text() {
    return text;
  }

  public byte[] bytes() {
    return text.getBytes(charset);
  }

  public boolean hasByteOrderMark() {
    return !text.isEmpty() && text.charAt(0) == BYTE_ORDER_MARK;
  }

  public boolean isUtf16() {
    return charset.equals(UTF_16LE) || charset.equals(UTF_16BE);
  }

  /** Returns this file with other text; UTF-16 that has lost its mark becomes UTF-8. */
  public SourceText withText(String changed) {
    boolean lostMark = isUtf16() && changed.indexOf(BYTE_ORDER_MARK) != 0;
    return new SourceText(name, changed, lostMark ? UTF_8 : charset);
  }

  /** The line break that the file uses. */
  public String newline() {
    return lineStarts.length > 1 && text.startsWith("\r\n", lineStarts[1] - 2) ? "\r\n" : "\n";
  }

  public Span span(int start, int end) {
    return new Span(this, start, end);
  }

  /** Returns a span on a line; both count from 1, and what lies outside the text is cut off. */
  public Span span(int line, int column, int length) {
    int number = Math.max(1, Math.min(line, lineStarts.length));
    int start = Math.min(lineStarts[number - 1] + Math.max(0, column - 1), lineEnd(number));
    return span(start, Math.min(start + length, lineEnd(number)));
  }

  public int lineCount() {
    return lineStarts.length;
  }

  /** Returns the number, from 1, of the line that holds an offset. */
  public int lineOf(int offset) {
    int found = Arrays.binarySearch(lineStarts, offset);
    return found >= 0 ? found + 1 : -found - 1;
  }

  Origin origin(int start, int end) {
    int number = lineOf(start);
    int from = lineStarts[number - 1];
    String line = text.substring(from, lineEnd(number));
    int length = Math.max(0, Math.min(end, lineEnd(number)) - start);
    return new Origin(name, number, start - from + 1, length, holdsSecret(line) ? "" : line);
  }

  private int lineEnd(int number) {
    int end = number < lineStarts.length ? lineStarts[number] - 1 : text.length();
    return end > lineStarts[number - 1] && text.charAt(end - 1) == '\r' ? end - 1 : end;
  }
}
