package org.slurmtwin.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.zip.ZipException;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Origin;

/** Opens files as streams of UTF-8. */
public final class TextFiles {
  private static final int GZIP = 0x1f8b;

  private TextFiles() {}

  /** Opens a file or a pipe, which may be gzipped. Reading may throw as {@link #decoded} says. */
  public static InputStream open(Path path) throws IOException {
    var in = new BufferedInputStream(InputFiles.open(path), 1 << 16);
    try {
      in.mark(2);
      boolean packed = (in.read() << 8 | in.read()) == GZIP;
      in.reset();
      return decoded(path.toString(), packed ? new Unpacked(in) : in);
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  /** Takes UTF-8, or UTF-16 with a byte order mark. Other bytes throw {@link InputException}. */
  public static InputStream decoded(String name, InputStream in) {
    return new Utf8Stream(name, in);
  }

  /** Reads a file whole. Throws {@link InputException} if it is too large, or is no text. */
  public static String read(Path file, int mostBytes) throws IOException {
    try (InputStream in = open(file)) {
      String text = new String(InputFiles.readAll(file, in, mostBytes), UTF_8);
      if (text.indexOf(0) >= 0) {
        throw new InputException(
            Diagnostic.fatal(
                "file",
                null,
                file + " is not text, or is UTF-16 with no byte order mark",
                "save it as UTF-8"));
      }
      return text;
    } catch (EOFException | ZipException e) {
      throw unreadable(file.toString(), e);
    }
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
