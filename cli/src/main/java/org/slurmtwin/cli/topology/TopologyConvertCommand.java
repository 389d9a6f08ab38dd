package org.slurmtwin.cli.topology;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.slurmtwin.cli.topology.TopologyOutput.Format;
import org.slurmtwin.conf.topology.TopologyFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Writes a topology file in the other format. */
@Command(
    name = "convert",
    description = "Turn topology.conf into topology.yaml, or back.",
    footer = {
      "",
      "Example:",
      "  slurmtwin topology convert examples/topology/topology.yaml --name gpu"
    })
class TopologyConvertCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FILE", description = "A topology.conf or topology.yaml.")
  Path file = Path.of("");

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The topology to take from topology.yaml, or what to call topology.conf's.")
  private String name = "";

  @Mixin final TopologyOutput output = new TopologyOutput();

  @Override
  public Integer call() throws IOException {
    TopologyCommand.refuseEarlyOptions(output.spec);
    TopologyFile read = output.readToRewrite(file);
    output.emit(chosen(read), read.isYaml() ? Format.CONF : Format.YAML);
    return 0;
  }

  TopologyFile chosen(TopologyFile all) {
    return name.isEmpty()
        ? all
        : new TopologyFile(all.isYaml(), List.of(all.choose(name).named(name)));
  }

  /** Converts to a picture. */
  @Command(
      name = "draw",
      description = "Draw a topology file as a text tree, or with --format dot for Graphviz.",
      footer = {"", "Example:", "  slurmtwin topology draw examples/topology/topology.yaml"})
  static final class Draw extends TopologyConvertCommand {
    @Override
    public Integer call() throws IOException {
      TopologyCommand.refuseEarlyOptions(output.spec);
      output.emit(chosen(TopologyInput.topologies(file)), Format.TEXT);
      return 0;
    }
  }
}
