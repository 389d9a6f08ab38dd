package org.slurmtwin.cli.live;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.slurmtwin.live.host.internal.Probe;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "probe",
    description =
        "Collect fabric or NVLink data from a partition's idle nodes with srun, for `topology --input`.",
    footer = {
      "%nExample:",
      "  slurmtwin live probe -n -p gpu -o data",
      "  slurmtwin topology -n --input data"
    })
final class LiveProbe implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();
  @Mixin private LiveScalingOptions.Bin bin = new LiveScalingOptions.Bin();
  @Mixin private LiveScalingOptions.DryRun dry = new LiveScalingOptions.DryRun();

  @Option(
      names = {"-p", "--partition"},
      paramLabel = "NAME",
      required = true,
      description = "Whose nodes to ask.")
  private String partition = "";

  @Option(
      names = "--reservation",
      paramLabel = "NAME",
      description = "Ask the nodes of this reservation, within it.")
  private String reservation = "";

  @Option(
      names = {"-f", "--use_fabric_manager"},
      description = "Write node-guids.txt and sharp-topology.txt. The nodes must share the folder.")
  private boolean fabric;

  @Option(
      names = {"-n", "--use_nvlink_domain"},
      description = "Write nvlink.txt.")
  private boolean nvlink;

  @Option(
      names = "--sharp-cmd",
      paramLabel = "PROGRAM",
      description = "Where the nodes have HPC-X's sharp_cmd, if not on the PATH.")
  private String sharp = "sharp_cmd";

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      required = true,
      description = "The folder to write to.")
  private Path folder = Path.of("");

  @Override
  public Integer call() throws IOException {
    if (!fabric && !nvlink) {
      throw new ParameterException(spec.commandLine(), "give -f, -n or both");
    }
    Probe.checkFolder(folder, nvlink, fabric);
    return LiveScalingOptions.status(
        () -> {
          var probe =
              new Probe(
                  bin.folders, partition, reservation, dry.log(spec, spec.commandLine().getOut()));
          if (nvlink) {
            probe.nvlink(folder);
          }
          if (fabric) {
            probe.fabric(folder, sharp);
          }
          return true;
        });
  }
}
