package org.slurmtwin.cli.common;

import java.io.PrintWriter;
import java.util.Locale;
import java.util.function.LongSupplier;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.SimulationListener;

/** One line on the terminal that shows how far a long run has come, and is wiped at its end. */
public final class ProgressLine implements SimulationListener {
  private static final long FIRST_AFTER_NANOS = 1_000_000_000;
  private static final long EVERY_NANOS = 250_000_000;
  private static final int JOBS_BETWEEN_LOOKS = 64;

  private final PrintWriter terminal;
  private final long jobs;
  private final LongSupplier nanos;
  private long nextShown;
  private long submitted;
  private int width;

  public ProgressLine(PrintWriter terminal, long jobs, LongSupplier nanos) {
    this.terminal = terminal;
    this.jobs = jobs;
    this.nanos = nanos;
    nextShown = nanos.getAsLong() + FIRST_AFTER_NANOS;
  }

  /** The launcher sets this, since Java cannot tell whether standard error is a terminal. */
  public static boolean hasTerminal() {
    return Boolean.getBoolean("slurmtwin.terminal");
  }

  @Override
  public void on(Event event) {
    if (event instanceof Event.JobSubmitted
        && ++submitted % JOBS_BETWEEN_LOOKS == 0
        && nanos.getAsLong() >= nextShown) {
      nextShown = nanos.getAsLong() + EVERY_NANOS;
      show(
          String.format(
              Locale.ROOT,
              "%d%%  %,d of %,d jobs, day %d",
              100 * submitted / Math.max(submitted, jobs),
              submitted,
              jobs,
              event.time() / 86_400 + 1));
    } else if (event instanceof Event.Finished && width > 0) {
      show("");
    }
  }

  private void show(String text) {
    width = Math.max(width, text.length());
    terminal.print(text + " ".repeat(width - text.length()) + "\r");
    terminal.flush();
  }
}
