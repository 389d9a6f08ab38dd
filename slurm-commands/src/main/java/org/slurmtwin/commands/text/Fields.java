package org.slurmtwin.commands.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Origin;

/**
 * The fields of one row, as ranges of bytes. One object is reused for every row, since a string for
 * each field would cost more than all the rest of the reading.
 */
public final class Fields {
  private static final String SEPARATORS = "|,;\t\u001f";

  private byte[] bytes = new byte[0];
  private int[] ends = new int[32];
  private int start;
  private int size;

  /** Returns the separator that a header line uses most. */
  public static char separatorOf(String header) {
    char best = ',';
    long most = 0;
    for (int i = 0; i < SEPARATORS.length(); i++) {
      char candidate = SEPARATORS.charAt(i);
      int count = header.length() - header.replace(String.valueOf(candidate), "").length();
      if (count > most) {
        best = candidate;
        most = count;
      }
    }
    return best;
  }

  /** Returns a header's names in lower case, without quotes, spaces, dashes and underscores. */
  public static List<String> namesOf(String header) {
    char separator = separatorOf(header);
    List<String> names = new ArrayList<>();
    var name = new StringBuilder();
    for (int i = 0; i <= header.length(); i++) {
      char c = i < header.length() ? header.charAt(i) : separator;
      if (c == separator) {
        names.add(name.toString().toLowerCase(Locale.ROOT));
        name.setLength(0);
      } else if (Character.isLetterOrDigit(c) || c == '%') {
        name.append(c);
      }
    }
    return names;
  }

  /** Splits the current line at every separator. */
  public void split(Lines lines, char separator) {
    byte[] line = lines.bytes();
    int to = lines.to();
    bytes = line;
    start = lines.from();
    size = 0;
    for (int at = start; at < to; at++) {
      if (line[at] == separator) {
        endAt(at);
      }
    }
    endAt(to);
  }

  /** Splits a row of CSV, whose quoted fields may hold separators and go on over more lines. */
  public void splitQuoted(Lines lines, char separator) {
    split(lines, separator);
    for (int i = 0; i < size; i++) {
      if (from(i) < to(i) && bytes[from(i)] == '"') {
        unquote(lines, separator);
        return;
      }
    }
  }

  private void unquote(Lines lines, char separator) {
    Origin first = lines.origin();
    var plain = new ByteArrayOutputStream();
    start = 0;
    size = 0;
    while (unquoteLine(lines, separator, plain)) {
      plain.write('\n');
      if (plain.size() > Lines.LONGEST || !lines.next()) {
        throw new InputException(
            Diagnostic.fatal(
                "open-quote", first, "a quote on this line is never closed", "add the closing \""));
      }
    }
    endAt(plain.size());
    bytes = plain.toByteArray();
  }

  /** Returns whether the line ends inside quotes, as the one before it did if there was one. */
  private boolean unquoteLine(Lines lines, char separator, ByteArrayOutputStream plain) {
    byte[] line = lines.bytes();
    boolean quoted = plain.size() > 0;
    int end = lines.to();
    // What lies between two quotes is copied in one piece.
    int piece = lines.from();
    for (int at = piece; at < end; at++) {
      if (line[at] == '"') {
        plain.write(line, piece, at - piece);
        piece = at;
        if (quoted && at + 1 < end && line[at + 1] == '"') {
          piece = ++at;
        } else if (quoted || plain.size() == from(size)) {
          quoted = !quoted;
          piece = at + 1;
        }
      } else if (line[at] == separator && !quoted) {
        endAt(plain.size() + at - piece);
      }
    }
    plain.write(line, piece, end - piece);
    return quoted;
  }

  /** Takes values that are already apart. */
  public void set(List<String> values) {
    var joined = new ByteArrayOutputStream();
    start = 0;
    size = 0;
    for (String value : values) {
      joined.writeBytes(value.getBytes(UTF_8));
      endAt(joined.size());
      joined.write(0);
    }
    bytes = joined.toByteArray();
  }

  private void endAt(int at) {
    if (size == ends.length) {
      ends = Arrays.copyOf(ends, size * 2);
    }
    ends[size++] = at;
  }

  public int size() {
    return size;
  }

  public byte[] bytes() {
    return bytes;
  }

  public int from(int index) {
    return index == 0 ? start : ends[index - 1] + 1;
  }

  public int to(int index) {
    return ends[index];
  }

  /** Returns a field without the spaces around it; empty if there is no such field. */
  public String text(int index) {
    return index < 0 || index >= size ? "" : raw(index).strip();
  }

  public String raw(int index) {
    return new String(bytes, from(index), to(index) - from(index), UTF_8);
  }

  /** Returns the field's value if it is 1 to 12 digits and nothing else, or else -1. */
  public long digits(int index) {
    return index < 0 || index >= size ? -1 : digits(bytes, from(index), to(index));
  }

  /** The same for any range of bytes. */
  public static long digits(byte[] bytes, int from, int to) {
    if (to <= from || to - from > 12) {
      return -1;
    }
    long value = 0;
    for (int at = from; at < to; at++) {
      int digit = bytes[at] - '0';
      if (digit < 0 || digit > 9) {
        return -1;
      }
      value = value * 10 + digit;
    }
    return value;
  }

  /** Whether every field from this one on is blank. */
  public boolean isBlankFrom(int index) {
    for (int i = index; i < size; i++) {
      for (int at = from(i); at < to(i); at++) {
        if (bytes[at] != ' ' && bytes[at] != '\t') {
          return false;
        }
      }
    }
    return true;
  }

  /** Points at a field, or at the line if the field is not there as it was read. */
  public Origin origin(Origin line, int index) {
    if (index < 0 || index >= size) {
      return line;
    }
    int before = new String(bytes, start, from(index) - start, UTF_8).length();
    String text = text(index);
    int at = line.lineText().indexOf(text, before);
    return at < 0 ? line : line.at(at + 1, text.length());
  }
}
