package org.slurmtwin.commands.text;

import java.util.ArrayList;
import java.util.List;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Origin;

/** Gathers the faults of a file, so that they are reported in one go. */
public final class Faults {
  private static final int MOST_SHOWN = 50;

  private final List<Diagnostic> shown = new ArrayList<>();
  private final boolean skipping;
  private long count;

  /** If {@code skipping}, the caller counts faulty rows and goes on without them. */
  public Faults(boolean skipping) {
    this.skipping = skipping;
  }

  /** Adds a fault. Unless rows are being skipped, too many of them end the reading. */
  public void add(Diagnostic fault) {
    count++;
    if (shown.size() < MOST_SHOWN) {
      shown.add(fault);
    } else if (!skipping) {
      shown.add(
          Diagnostic.fatal(
              "too-many-faults",
              null,
              "stopped after " + MOST_SHOWN + " errors",
              "fix these first"));
      throw new InputException(shown);
    }
  }

  /** Runs the reading of a row, and adds its {@link IllegalArgumentException} as a fault. */
  public void attempt(Origin origin, Runnable reading) {
    try {
      reading.run();
    } catch (IllegalArgumentException e) {
      add(describe(origin, e));
    }
  }

  /** Makes a fault of an exception whose message is the cause, a semicolon and the fix. */
  public static Diagnostic describe(Origin origin, IllegalArgumentException e) {
    String message = String.valueOf(e.getMessage());
    int end = message.lastIndexOf("; ");
    return end < 0
        ? Diagnostic.fatal("bad-row", origin, message, "")
        : Diagnostic.fatal(
            "bad-row", origin, message.substring(0, end), message.substring(end + 2));
  }

  public long count() {
    return count;
  }

  /** Returns the first faults. */
  public List<Diagnostic> shown() {
    return List.copyOf(shown);
  }

  public void throwIfAny() {
    if (count > 0) {
      throw new InputException(shown);
    }
  }
}
