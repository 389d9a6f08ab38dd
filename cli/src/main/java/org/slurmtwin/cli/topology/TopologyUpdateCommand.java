package org.slurmtwin.cli.topology;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.slurmtwin.cli.common.HostlistConverter;
import org.slurmtwin.conf.topology.TopologyFile;
import org.slurmtwin.model.BlockTopology;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Topology;
import org.slurmtwin.topology.edit.TopologyEdit;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

/** Edits a topology file as nodes come and go. */
@Command(
    name = "update",
    description = "Add nodes to a topology file and remove them, keeping its names.",
    sortOptions = false,
    footer = {
      "",
      "Example:",
      "  slurmtwin topology update examples/topology/topology.yaml --name hpc \\",
      "    --add 'leaf3=hpc-[13-18]' --remove hpc-2 --scontrol"
    })
final class TopologyUpdateCommand implements Callable<Integer> {
  private record Addition(String place, Hostlist nodes) {}

  @Parameters(
      paramLabel = "FILE",
      description = "A topology.conf or topology.yaml. Only -o writes.")
  private Path file = Path.of("");

  @Option(
      names = "--add",
      paramLabel = "[PARENT:]NAME=LIST",
      converter = ToAddition.class,
      description = "Put nodes on this leaf or in this block, which may be new.")
  private List<Addition> additions = new ArrayList<>();

  @Option(
      names = "--remove",
      paramLabel = "LIST",
      converter = HostlistConverter.class,
      description = "Remove nodes, except those that --add names.")
  private List<Hostlist> removals = new ArrayList<>();

  @Option(
      names = {"-s", "--block_size", "--block-size"},
      paramLabel = "N",
      description = "Then leave out blocks of fewer nodes.")
  private int minimum = 1;

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The topology to edit, if there are several. Without it, --remove edits all.")
  private String name = "";

  @Mixin private final TopologyOutput output = new TopologyOutput();
  @Mixin private final TopologyChangeOptions change = new TopologyChangeOptions();

  @Override
  public Integer call() throws IOException {
    TopologyCommand.refuseEarlyOptions(output.spec);
    if (minimum < 1) {
      throw new ParameterException(output.spec.commandLine(), "-s must be 1 or more");
    }
    TopologyFile before = output.readToEdit(file);
    List<Topology> edited =
        name.isEmpty() && additions.isEmpty() ? before.topologies() : List.of(before.choose(name));
    TopologyFile after = before;
    Hostlist unknown = Hostlist.concat(removals);
    for (Topology topology : edited) {
      unknown = unknown.minus(Hostlist.concat(topology.units().values()));
      after = after.with(edit(topology));
    }
    if (!unknown.isEmpty()) {
      output.warn(
          List.of(
              Diagnostic.warning("unknown-node", null, "nothing to remove for " + unknown, "")));
    }
    change.emit(before, after, output);
    return 0;
  }

  private Topology edit(Topology topology) {
    // Adding comes first, so that a leaf or block whose nodes are all replaced keeps its place.
    Topology edited = topology;
    for (Addition addition : additions) {
      edited = TopologyEdit.add(edited, addition.place, addition.nodes);
    }
    Hostlist added = Hostlist.concat(additions.stream().map(Addition::nodes).toList());
    edited = TopologyEdit.remove(edited, Hostlist.concat(removals).minus(added));
    if (!(edited instanceof BlockTopology blocks)) {
      return edited;
    }
    var fitted = TopologyEdit.withoutSmallBlocks(blocks, minimum, output.version());
    output.warn(fitted.warnings());
    return fitted.topology();
  }

  private static final class ToAddition implements ITypeConverter<Addition> {
    @Override
    public Addition convert(String text) {
      int equals = text.indexOf('=');
      if (equals < 0) {
        throw new TypeConversionException("say where the nodes go, as in rack1=" + text);
      }
      return new Addition(
          text.substring(0, equals), new HostlistConverter().convert(text.substring(equals + 1)));
    }
  }
}
