package org.slurmtwin.cli.live;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cli.common.WrongUsage;
import org.slurmtwin.io.AtomicFiles;
import org.slurmtwin.live.host.internal.Hardware;
import org.slurmtwin.live.host.internal.Registration;
import org.slurmtwin.live.scaling.internal.ActionLog;
import org.slurmtwin.live.scaling.internal.Scaler;
import org.slurmtwin.live.scaling.internal.Slurm;
import org.slurmtwin.model.cloud.MemoryDampening;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "register-node",
    description =
        "Print the slurmd line for this container's true CPUs, memory and NVIDIA GPUs, after deleting a record of another size.",
    footer = {"%nExample:", "  slurmtwin live register-node --feature pods --dry-run"})
final class LiveRegisterNode implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();
  @Mixin private LiveScalingOptions.Bin bin = new LiveScalingOptions.Bin();
  @Mixin private LiveScalingOptions.DryRun dry = new LiveScalingOptions.DryRun();

  @Option(names = "--name", paramLabel = "NODE", description = "Default: the host name.")
  private String name = "";

  @Option(
      names = "--feature",
      paramLabel = "NAME",
      split = ",",
      description = "The node's features.")
  private List<String> features = new ArrayList<>();

  @Option(
      names = "--dampen-memory",
      paramLabel = "PERCENT",
      description = "Held back for the system; at least 1 GiB. Default: 5.")
  private double percent = 5;

  @Option(
      names = "--create",
      description = "Make a CLOUD node with scontrol create, in place of slurmd -Z.")
  private boolean create;

  @Option(
      names = "--gres-conf",
      paramLabel = "FILE",
      description = "Write the GPUs' device files to this gres.conf.")
  private @Nullable Path gresConf;

  @Option(
      names = "--root",
      paramLabel = "DIR",
      description = "Where proc, sys and dev are. Default: /.")
  private Path root = Path.of("/");

  @Override
  public Integer call() throws IOException {
    Hardware hardware = Hardware.of(root);
    String node = name.isEmpty() ? Scaler.thisHost() : name;
    Registration registration =
        WrongUsage.checked(
            spec.commandLine(),
            () -> new Registration(node, hardware, new MemoryDampening.Percent(percent), features));
    ActionLog log = dry.log(spec, spec.commandLine().getErr());
    return LiveScalingOptions.status(
        () -> {
          if (!registration.prepare(Slurm.commands(bin.folders), create, log)) {
            return false;
          }
          if (gresConf == null && !hardware.gpus().isEmpty()) {
            log.warn(
                "Slurm drains the node unless its gres.conf names the GPUs; --gres-conf writes one");
          } else if (gresConf != null && log.does("write " + gresConf)) {
            AtomicFiles.write(gresConf, registration.gresConf());
          }
          spec.commandLine().getOut().println(registration.slurmdLine(create));
          return true;
        });
  }
}
