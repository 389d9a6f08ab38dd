package org.slurmtwin.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetEncoder;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Origin;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Decoded text, as UTF-8 again: the readers of large files work on bytes. */
final class Utf8Stream extends InputStream {
  private static final char[] CLEAR = new char[1 << 11];

  private final String name;
  private final UnicodeReader reader;
  private final CharsetEncoder encoder = UTF_8.newEncoder();
  private final char[] chars = CLEAR.clone();
  private final ByteBuffer bytes = ByteBuffer.allocate(3 * chars.length).limit(0);
  private int lineFeeds;

  Utf8Stream(String name, InputStream in) {
    this.name = name;
    this.reader = new UnicodeReader(in);
  }

  @Override
  public int read() throws IOException {
    return fill() ? bytes.get() & 0xff : -1;
  }

  @Override
  public int read(byte[] into, int from, int length) throws IOException {
    if (length > 0 && !fill()) {
      return -1;
    }
    int count = Math.min(length, bytes.remaining());
    bytes.get(into, from, count);
    return count;
  }

  private boolean fill() throws IOException {
    if (bytes.hasRemaining()) {
      return true;
    }
    try {
      int count = Math.max(0, reader.read(chars, 0, chars.length));
      // A reader never parts a surrogate pair between two reads, so each piece is whole.
      encoder.encode(CharBuffer.wrap(chars, 0, count), bytes.clear(), false);
      lineFeeds += lineFeeds(bytes.array(), bytes.flip().limit());
      System.arraycopy(CLEAR, 0, chars, 0, count);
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

  private static int lineFeeds(byte[] text, int length) {
    int count = 0;
    for (int at = 0; at < length; at++) {
      if (text[at] == '\n') {
        count++;
      }
    }
    return count;
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
