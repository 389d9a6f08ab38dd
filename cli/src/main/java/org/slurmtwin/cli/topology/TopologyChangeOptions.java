package org.slurmtwin.cli.topology;

import java.io.IOException;
import org.slurmtwin.conf.topology.TopologyFile;
import org.slurmtwin.topology.edit.ScontrolUpdate;
import picocli.CommandLine.Option;

/** The options that print what changed, rather than the whole new file. */
final class TopologyChangeOptions {
  @Option(names = "--diff", description = "Print the lines that change. -o still writes the file.")
  private boolean diff;

  @Option(
      names = "--scontrol",
      description = "Print the commands that make the change on a running cluster.")
  private boolean scontrol;

  boolean isAsked() {
    return diff || scontrol;
  }

  void emit(TopologyFile before, TopologyFile after, TopologyOutput output) throws IOException {
    if (!isAsked()) {
      output.emit(after);
      return;
    }
    output.save(after);
    if (diff) {
      // Beside commands the lines are comments, so that the whole still runs in a shell.
      before.diff(after).forEach(line -> output.out().println(scontrol ? "# " + line : line));
    }
    if (scontrol) {
      ScontrolUpdate.between(before.topologies(), after.topologies(), output.version())
          .forEach(output.out()::println);
    }
  }
}
