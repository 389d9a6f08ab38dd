package org.slurmtwin.cli.live;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.slurmtwin.cli.common.HostlistConverter;
import org.slurmtwin.live.cloud.internal.AutoscaleConfig;
import org.slurmtwin.live.error.SourceException;
import org.slurmtwin.live.scaling.internal.ActionLog;
import org.slurmtwin.live.scaling.internal.AzslurmCommands;
import org.slurmtwin.live.scaling.internal.Daemon;
import org.slurmtwin.live.scaling.internal.Scaler;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.InputException;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that say which cloud and which controller the autoscaler works with. */
final class LiveScalingOptions {
  /** Work that may find Slurm or the cloud out of reach. It returns whether all went well. */
  @FunctionalInterface
  interface Work {
    boolean run() throws IOException, InterruptedException;
  }

  /** For the commands that need no controller. */
  static final class Config {
    @Option(
        names = {"-c", "--config"},
        paramLabel = "FILE",
        description = "Default: /opt/azurehpc/slurm/autoscale.json.")
    private Path file = Path.of("/opt/azurehpc/slurm/autoscale.json");

    AutoscaleConfig read(CommandSpec spec) throws IOException {
      return AutoscaleConfig.read(file, LiveCommand.warnings(spec));
    }
  }

  /** For the commands that run Slurm's. */
  static final class Bin {
    @Option(
        names = "--bin",
        paramLabel = "DIR",
        description = "Where Slurm's commands are, if not on the PATH. May be repeated.")
    List<Path> folders = new ArrayList<>();
  }

  /** For the commands that change something. */
  static final class DryRun {
    @Option(names = "--dry-run", description = "Only say what would be done.")
    boolean on;

    ActionLog log(CommandSpec spec, PrintWriter stream) {
      return new ActionLog(LiveCommand.printer(stream, ""), LiveCommand.warnings(spec), on);
    }
  }

  /** The nodes that a verb is for. */
  static final class NodeList {
    @Option(
        names = "--node-list",
        paramLabel = "LIST",
        required = true,
        converter = HostlistConverter.class,
        description = "A hostlist.")
    Hostlist nodes = Hostlist.EMPTY;
  }

  @Spec(Spec.Target.MIXEE)
  private CommandSpec spec = CommandSpec.create();

  @Mixin private Config config = new Config();
  @Mixin private Bin bin = new Bin();
  @Mixin private DryRun dry = new DryRun();

  @Option(
      names = "--name",
      paramLabel = "HOST",
      description = "This controller, as SlurmctldHost has it. Default: the host name.")
  private String host = "";

  AzslurmCommands verbs() throws IOException {
    return new AzslurmCommands(scaler(config.read(spec)));
  }

  Daemon daemon() throws IOException {
    AutoscaleConfig read = config.read(spec);
    return new Daemon(scaler(read), read.policy());
  }

  private Scaler scaler(AutoscaleConfig read) throws IOException {
    return Scaler.open(
        read,
        bin.folders,
        host,
        dry.on,
        LiveCommand.printer(spec.commandLine().getOut(), ""),
        LiveCommand.warnings(spec));
  }

  static int status(Work work) throws IOException {
    try {
      return work.run() ? 0 : 1;
    } catch (SourceException e) {
      throw new InputException(
          Diagnostic.fatal("cluster", null, String.valueOf(e.getMessage()), ""));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return 1;
    }
  }
}
