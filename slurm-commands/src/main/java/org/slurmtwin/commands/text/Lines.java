package org.slurmtwin.commands.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.slurmtwin.io.InputFiles;
import org.slurmtwin.io.TextFiles;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Origin;

/** A cursor over the lines of a text file, as UTF-8 bytes. It throws {@link InputException}. */
public final class Lines implements AutoCloseable {
  static final int LONGEST = 1 << 22;

  private final String file;
  private final InputStream in;
  private byte[] bytes = new byte[1 << 16];
  private int limit;
  private int from;
  private int to;
  private int next;
  private int number;
  private boolean exhausted;
  private byte lineEnd = '\n';

  private Lines(String file, InputStream in) {
    this.file = file;
    this.in = in;
  }

  /** Opens a file, which may be gzipped, or UTF-16 with a byte order mark. */
  public static Lines open(Path path) {
    Lines lines;
    try {
      lines = new Lines(path.toString(), TextFiles.open(path));
    } catch (IOException e) {
      throw TextFiles.unreadable(path.toString(), e);
    }
    try {
      lines.fill();
      lines.inspect();
      return lines;
    } catch (InputException e) {
      lines.close();
      throw e;
    }
  }

  private void inspect() {
    boolean feeds = false;
    boolean returns = false;
    for (int i = 0; i < Math.min(limit, 8192); i++) {
      if (bytes[i] == 0) {
        throw refusal("this is not a text file", "save it as UTF-8 text, plain or gzipped");
      }
      feeds |= bytes[i] == '\n';
      returns |= bytes[i] == '\r';
    }
    lineEnd = (byte) (returns && !feeds ? '\r' : '\n');
  }

  /** Before the first line is read, returns the file's first lines; the last may be cut short. */
  public List<String> head() {
    return new String(bytes, 0, limit, UTF_8).lines().toList();
  }

  /** Moves to the next line, if there is one. */
  public boolean next() {
    int end = find(next);
    while (end == limit && !exhausted) {
      int searched = end - next;
      fill();
      end = find(searched);
    }
    if (next >= limit) {
      return false;
    }
    from = next;
    next = end + 1;
    to = end;
    while (to > from && bytes[to - 1] == '\r') {
      to--;
    }
    number++;
    return true;
  }

  /** Makes {@link #next} give the current line once more. */
  public void pushBack() {
    next = from;
    number--;
  }

  private int find(int start) {
    byte[] buffer = bytes;
    byte wanted = lineEnd;
    int end = limit;
    for (int at = start; at < end; at++) {
      if (buffer[at] == wanted) {
        return at;
      }
    }
    return end;
  }

  private void fill() {
    System.arraycopy(bytes, next, bytes, 0, limit - next);
    limit -= next;
    next = 0;
    if (limit == bytes.length) {
      if (limit >= LONGEST) {
        throw InputFiles.tooLarge(file, "line " + (number + 1) + " is longer than 4 MiB");
      }
      bytes = Arrays.copyOf(bytes, limit * 2);
    }
    try {
      limit += in.readNBytes(bytes, limit, bytes.length - limit);
      exhausted = limit < bytes.length;
    } catch (IOException e) {
      throw TextFiles.unreadable(file, e);
    }
  }

  /** Returns the rest of the file, for a reader that does not go by lines. */
  public InputStream rest() {
    return new SequenceInputStream(
        new ByteArrayInputStream(Arrays.copyOfRange(bytes, Math.min(next, limit), limit)), in);
  }

  /** Holds the current line between {@link #from} and {@link #to}, until the next is read. */
  public byte[] bytes() {
    return bytes;
  }

  public int from() {
    return from;
  }

  public int to() {
    return to;
  }

  public String text() {
    return new String(bytes, from, to - from, UTF_8);
  }

  /** Counted from 1. */
  public int number() {
    return number;
  }

  public String file() {
    return file;
  }

  public Origin origin() {
    return Origin.ofLine(file, number, text());
  }

  /** Returns a refusal of the file as a whole. */
  public InputException refusal(String message, String fix) {
    return new InputException(
        Diagnostic.fatal("unreadable-file", Origin.ofFile(file), message, fix));
  }

  @Override
  public void close() {
    try {
      in.close();
    } catch (IOException e) {
      throw TextFiles.unreadable(file, e);
    }
  }
}
