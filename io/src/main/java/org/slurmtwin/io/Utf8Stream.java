package org.slurmtwin.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Origin;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Decoded text, as UTF-8 again: the readers of large files work on bytes. */
final class Utf8Stream extends InputStream {
  private final String name;
  private final UnicodeReader reader;
  private final char[] chars = new char[1 << 13];
  private byte[] bytes = new byte[0];
  private int next;
  private int lineFeeds;

  Utf8Stream(String name, InputStream in) {
    this.name = name;
    this.reader = new UnicodeReader(in);
  }

  @Override
  public int read() throws IOException {
    return fill() ? bytes[next++] & 0xff : -1;
  }

  @Override
  public int read(byte[] into, int from, int length) throws IOException {
    if (length > 0 && !fill()) {
      return -1;
    }
    int count = Math.min(length, bytes.length - next);
    System.arraycopy(bytes, next, into, from, count);
    next += count;
    return count;
  }

  private boolean fill() throws IOException {
    if (next < bytes.length) {
      return true;
    }
    try {
      int count = reader.read(chars, 0, chars.length);
      String text = new String(chars, 0, Math.max(0, count));
      Arrays.fill(chars, 0, text.length(), '\0');
      for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
        lineFeeds++;
      }
      bytes = text.getBytes(UTF_8);
      next = 0;
      return count > 0;
    } catch (CharacterCodingException e) {
      // The cleared array now holds just the text before the fault, which gives its line.
      int line = lineFeeds + (int) (new String(chars) + " ").lines().count();
      String encoding = reader.getEncoding().startsWith("UTF8") ? "UTF-8" : "UTF-16";
      throw new InputException(
          Diagnostic.fatal(
              "encoding",
              Origin.ofLine(name, line, ""),
              "this line is not " + encoding + " text",
              "save the file as UTF-8; for one from Excel, iconv -f WINDOWS-1252 -t UTF-8 does it"));
    }
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
