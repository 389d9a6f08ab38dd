package org.slurmtwin.emulator.format;

import com.google.common.primitives.Ints;
import java.util.function.IntSupplier;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.command.Arguments;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.CommandFailure;

/** The {@code --iterate} of squeue and sinfo, in simulated seconds. */
public final class Iteration {
  private Iteration() {}

  /** Whether the date stands above each report that has a header. */
  public static boolean isDated(Arguments arguments) {
    return arguments.has("long") || arguments.has("iterate") || arguments.has("verbose");
  }

  /** Prints the report once, or with {@code --iterate} until the caller is killed. */
  public static int run(
      EmulatedCluster cluster, Call call, Arguments arguments, IntSupplier report) {
    if (!arguments.has("iterate")) {
      return report.getAsInt();
    }
    String text = arguments.value("iterate").orElse("");
    Integer seconds = Ints.tryParse(text);
    if (seconds == null || seconds <= 0) {
      throw call.failure(
          1,
          call.command().equals("sinfo")
              ? "Error: invalid entry for --iterate=" + text
              : "--iterate=" + text + "\n");
    } else if (!call.client().isProcess()) { // it would never return
      throw CommandFailure.unsupported(call.command(), "--iterate in a call from Java");
    }
    int status;
    do {
      status = report.getAsInt();
      call.println("");
      long next = cluster.simulation().now() + seconds;
      cluster.unlocked(call.client()::flush);
      cluster.await(() -> cluster.simulation().now() >= next || call.client().isGone());
    } while (status == 0 && !call.client().isGone());
    return status;
  }
}
