package org.slurmtwin.live.monitor;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import java.time.Duration;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.status.NodeStatus;
import org.slurmtwin.commands.status.QueuedJob;
import org.slurmtwin.io.CsvWriter;
import org.slurmtwin.live.recording.Recording;

/** The rows of observed_state.csv, in SlurmMonitor.jl's columns. */
final class Observations {
  static final String FILE = "observed_state.csv";
  static final String HEADER =
      "NODE,TIME,INTERVAL,INDEX,STATE,TOTALGPU,FREEGPU,TOTALRAM,FREERAM,TOTALCPU,FREECPU,QUEUE,RUNNING,KERNEL,MINLATENCY,MAXLATENCY,AVGLATENCY,STDLATENCY,LOSTPACKETS";
  private static final CharMatcher CONTROLS = CharMatcher.javaIsoControl();

  private Observations() {}

  static String rows(Poll poll, Duration interval, long index) {
    String when =
        ","
            + Recording.TIME.format(poll.time())
            + ","
            + decimal(interval.toMillis() / 1000.0)
            + ","
            + index
            + ",";
    String jobs =
        "," + poll.countJobs(job -> true) + "," + poll.countJobs(QueuedJob::isRunning) + ",";
    var rows = new StringBuilder();
    for (NodeStatus node : poll.nodes()) {
      rows.append(cell(node.name())).append(when).append(cell(node.state().toString()));
      long[] amounts = {
        node.gpus(),
        node.gpus() - node.allocatedGpus(),
        node.memoryMb(),
        node.freeMemoryMb(),
        node.cpus(),
        node.cpus() - node.allocatedCpus()
      };
      boolean usable = !node.state().isBad() && !node.state().isOff();
      for (long amount : amounts) {
        rows.append(',').append(usable ? amount : 0);
      }
      rows.append(jobs)
          .append(cell(node.kernel()))
          .append(cells(poll.latencies().get(node.name())))
          .append('\n');
    }
    return rows.toString();
  }

  private static String cells(@Nullable Latency ping) {
    return ping == null
        ? ",,,,,"
        : Stream.of(ping.min(), ping.max(), ping.mean(), ping.deviation(), ping.lostPercent())
            .map(value -> "," + decimal(value))
            .collect(joining());
  }

  static String decimal(double value) {
    if (Double.isInfinite(value)) {
      return "Inf";
    }
    return value == Math.rint(value)
        ? Long.toString((long) value)
        : String.format(Locale.ROOT, "%.3f", value);
  }

  /** A row is always one line. */
  private static String cell(String text) {
    return CsvWriter.cell(CONTROLS.replaceFrom(text, ' '));
  }
}
