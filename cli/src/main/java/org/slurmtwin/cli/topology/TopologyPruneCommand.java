package org.slurmtwin.cli.topology;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.BlockTopology;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Origin;
import org.slurmtwin.topology.edit.WholeRacks;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Names the nodes that are not part of a whole rack. */
@Command(
    name = "prune",
    description = "Print the nodes to give up so as to end with whole racks. Changes nothing.",
    footer = {
      "",
      "Example:",
      "  slurmtwin topology prune examples/topology/topology.yaml --name gpu --keep 18"
    })
final class TopologyPruneCommand implements Callable<Integer> {
  @SuppressWarnings("NullAway.Init")
  @Spec
  CommandSpec spec;

  @Parameters(paramLabel = "FILE", description = "A block topology that lists every node.")
  private Path file = Path.of("");

  @Option(
      names = "--keep",
      paramLabel = "N",
      description = "End with this many nodes. Default: every whole rack.")
  private @Nullable Integer keep;

  @Option(
      names = "--rack-size",
      paramLabel = "N",
      description = "The nodes of a whole rack. Default: the largest block's.")
  private @Nullable Integer rackSize;

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The topology, if there are several.")
  private String name = "";

  @Override
  public Integer call() throws IOException {
    TopologyCommand.refuseEarlyOptions(spec);
    if ((keep != null && keep < 0) || (rackSize != null && rackSize < 1)) {
      throw new ParameterException(
          spec.commandLine(), "--keep must be 0 or more, and --rack-size 1 or more");
    }
    if (!(TopologyInput.topologies(file).choose(name) instanceof BlockTopology blocks)) {
      throw new InputException(
          Diagnostic.fatal(
              "no-blocks",
              Origin.ofFile(file.toString()),
              "only blocks can be pruned",
              "compute them with -n, or -v --block"));
    }
    WholeRacks racks = rackSize == null ? WholeRacks.of(blocks) : new WholeRacks(blocks, rackSize);
    Hostlist surplus = keep == null ? racks.surplus() : racks.surplus(keep);
    racks.partialRacks(surplus).forEach(spec.commandLine().getErr()::println);
    if (!surplus.isEmpty()) {
      spec.commandLine().getOut().println(surplus);
    }
    return 0;
  }
}
