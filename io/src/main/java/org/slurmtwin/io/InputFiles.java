package org.slurmtwin.io;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Origin;

/** What the readers of all kinds of file share, so that one fault has one name. */
public final class InputFiles {
  public static final int MOST_BYTES = 64 << 20;
  static final int MOST_YAML_BYTES = 16 << 20;

  private InputFiles() {}

  /** Returns how much of a configuration or description is read; YAML is slower to parse. */
  public static int mostBytesOf(Path file) {
    return file.toString().endsWith(".yaml") ? MOST_YAML_BYTES : MOST_BYTES;
  }

  /** Opens a file or a pipe. Throws {@link InputException} for a folder. */
  public static InputStream open(Path file) throws IOException {
    refuseFolder(file);
    FilesRead.note(file);
    return new FilterInputStream(Files.newInputStream(file)) {
      @Override
      public int available() {
        return 0; // Java 17 would seek, which fails on a pipe
      }
    };
  }

  /** Reads a file or a pipe whole. Throws {@link InputException} for a folder or too many bytes. */
  public static byte[] read(Path file, int mostBytes) throws IOException {
    try (InputStream in = open(file)) {
      return readAll(file, in, mostBytes);
    }
  }

  static byte[] readAll(Path file, InputStream in, int mostBytes) throws IOException {
    if (Files.size(file) <= mostBytes) {
      byte[] bytes = in.readNBytes(mostBytes + 1);
      if (bytes.length <= mostBytes) {
        return bytes;
      }
    }
    String name = file.normalize().toString();
    throw tooLarge(name, name + " is larger than " + (mostBytes >> 20) + " MiB");
  }

  public static void refuseFolder(Path file) {
    if (Files.isDirectory(file)) {
      throw new InputException(
          Diagnostic.fatal("file", null, file + " is a folder", "name the file in it"));
    }
  }

  public static InputException missing(String file) {
    return new InputException(
        Diagnostic.fatal("missing-file", null, file + " does not exist", "check the path"));
  }

  public static InputException tooLarge(String file, String cause) {
    return new InputException(
        Diagnostic.fatal(
            "too-large", Origin.ofFile(file), cause, "check that it is the right file"));
  }
}
