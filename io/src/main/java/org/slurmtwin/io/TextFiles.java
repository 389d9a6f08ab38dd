package org.slurmtwin.io;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.io.CharSource;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.zip.ZipException;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Origin;

/** Opens files as streams of UTF-8. */
public final class TextFiles {
  private static final int GZIP = 0x1f8b;
  private static final int UTF_8_MARK = 0xefbb;

  private TextFiles() {}

  public static InputStream open(Path path) {
    InputFiles.refuseFolder(path);
    try {
      InputStream file = Files.newInputStream(path);
      try {
        return decoded(file);
      } catch (IOException e) {
        file.close();
        throw e;
      }
    } catch (IOException e) {
      throw unreadable(path.toString(), e);
    }
  }

  private static InputStream decoded(InputStream file) throws IOException {
    var in = new PushbackInputStream(file, 2);
    if (peek(in) == GZIP) {
      in = new PushbackInputStream(new Unpacked(in), 2);
    }
    int mark = peek(in);
    if (mark == UTF_8_MARK) {
      in.readNBytes(3);
    }
    return mark == 0xfffe || mark == 0xfeff ? fromUtf16(in) : in;
  }

  private static int peek(PushbackInputStream in) throws IOException {
    byte[] first = in.readNBytes(2);
    in.unread(first);
    return first.length < 2 ? 0 : (first[0] & 0xff) << 8 | (first[1] & 0xff);
  }

  private static InputStream fromUtf16(InputStream in) throws IOException {
    return new CharSource() {
      @Override
      public Reader openStream() {
        return new InputStreamReader(in, UTF_16);
      }
    }.asByteSource(UTF_8).openStream();
  }

  public static InputStream prepend(byte[] first, InputStream rest) {
    return new SequenceInputStream(new ByteArrayInputStream(first), rest);
  }

  /** Puts a failure to read into a user's words. */
  public static InputException unreadable(String file, IOException e) {
    if (e instanceof NoSuchFileException missing) {
      return InputFiles.missing(requireNonNullElse(missing.getFile(), file));
    }
    String rule = "unreadable-file";
    String cause = "it cannot be read: " + e.getMessage();
    String fix = "check the path";
    if (e instanceof AccessDeniedException) {
      cause = "you may not read this file";
      fix = "check its permissions";
    } else if (e instanceof Unpacked.TooLarge) {
      rule = "too-large";
      cause = String.valueOf(e.getMessage());
      fix = "check that it is the right file, and if so unpack it first";
    } else if (e instanceof EOFException || e instanceof ZipException) {
      cause = "this gzip file is cut short or damaged";
      fix = "copy it again";
    }
    return new InputException(Diagnostic.fatal(rule, Origin.ofFile(file), cause, fix));
  }
}
