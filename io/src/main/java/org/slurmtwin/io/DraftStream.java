package org.slurmtwin.io;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;

/** A draft's content. Its failures name the file that the user asked for. */
final class DraftStream extends OutputStream {
  private final Path file;
  private final OutputStream out;
  private boolean failed;

  DraftStream(Path file, OutputStream out) {
    this.file = file;
    this.out = out;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int from, int length) throws IOException {
    try {
      out.write(bytes, from, length);
    } catch (IOException e) {
      failed = true;
      throw failure(file, e);
    }
  }

  @Override
  public void close() throws IOException {
    try {
      out.close();
    } catch (IOException e) {
      failed = true; // a network file system may tell of a full disk only now
      throw failure(file, e);
    }
  }

  /** Closes, and throws if any write failed, even one whose exception was swallowed. */
  void finish() throws IOException {
    close();
    if (failed) {
      throw failure(file, new IOException("part of it was lost"));
    }
  }

  static IOException failure(Path file, IOException e) {
    if (e instanceof AccessDeniedException) {
      return new AccessDeniedException(file.toString());
    }
    String reason = e instanceof FileSystemException named ? named.getReason() : e.getMessage();
    return new IOException(
        file
            + " cannot be written"
            + (reason == null ? "" : ": " + reason)
            + "; make room, or choose another place",
        e);
  }
}
