package org.slurmtwin.cli.study;

import com.google.common.base.Strings;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.function.LongSupplier;
import org.slurmtwin.simulator.tally.Figures;
import org.slurmtwin.study.Runner;

/** Shows the runs done and the time left: in one line on a terminal, and now and then in a log. */
public final class StudyProgress implements Runner.Progress {
  private static final long ON_TERMINAL_NANOS = 250_000_000L;
  private static final long IN_LOG_NANOS = 10_000_000_000L;

  private final PrintWriter err;
  private final boolean terminal;
  private final LongSupplier nanos;
  private long lastShown;
  private int width;

  public StudyProgress(PrintWriter err, boolean terminal, LongSupplier nanos) {
    this.err = err;
    this.terminal = terminal;
    this.nanos = nanos;
    lastShown = nanos.getAsLong();
  }

  @Override
  public void report(long done, long total, Duration left) {
    if (done == total) {
      err.print(width > 0 ? " ".repeat(width) + "\r" : "");
    } else if (nanos.getAsLong() - lastShown >= (terminal ? ON_TERMINAL_NANOS : IN_LOG_NANOS)) {
      lastShown = nanos.getAsLong();
      String text =
          done
              + " of "
              + total
              + " runs, about "
              + Figures.span((double) left.toSeconds())
              + " left";
      width = terminal ? Math.max(width, text.length()) : 0;
      err.print(Strings.padEnd(text, width, ' ') + (terminal ? "\r" : "\n"));
    }
    err.flush();
  }
}
