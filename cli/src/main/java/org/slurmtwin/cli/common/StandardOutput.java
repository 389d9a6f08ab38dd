package org.slurmtwin.cli.common;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;

/** Ends the command when its output is lost. A {@link PrintWriter} would go on and exit with 0. */
public final class StandardOutput extends FilterOutputStream {
  /** What a shell reports for a program that SIGPIPE ended. */
  private static final int CLOSED_PIPE = 141;

  /** An error, since PrintWriter swallows IOExceptions and picocli prints a trace of the others. */
  public static final class Lost extends Error {
    private static final long serialVersionUID = 1;

    private Lost(IOException cause) {
      super(cause.getMessage(), cause);
    }

    /** Returns the exit status. A reader that has seen enough, such as head, needs no message. */
    public int report(PrintWriter err) {
      if ("Broken pipe".equals(getMessage())) {
        return CLOSED_PIPE;
      }
      err.println("fatal[file]: standard output is cut short: " + getMessage());
      return 1;
    }
  }

  public StandardOutput(OutputStream unbuffered) {
    super(unbuffered);
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int from, int length) {
    try {
      out.write(bytes, from, length);
    } catch (IOException e) {
      throw new Lost(e);
    }
  }
}
