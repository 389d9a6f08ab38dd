package org.slurmtwin.cli.live;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cli.common.WrongUsage;
import org.slurmtwin.live.Server;
import org.slurmtwin.live.health.Health;
import org.slurmtwin.live.source.ClusterSource;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "health",
    description = "Tell load balancers and auto-healing whether this host's daemons work.",
    footer = {
      "%nExamples:",
      "  slurmtwin live health --host 0.0.0.0 --daemons slurmctld,slurmdbd",
      "  slurmtwin live health --check /active"
    })
final class LiveHealth implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();
  @Mixin private LiveSourceOptions source = new LiveSourceOptions();
  @Mixin private LiveServerOptions server = new LiveServerOptions();

  @Option(names = "--port", paramLabel = "N", description = "Default: 8080.")
  private int port = 8080;

  @Option(
      names = "--conf",
      paramLabel = "FILE",
      defaultValue = "${env:SLURM_CONF:-/etc/slurm/slurm.conf}",
      description = "With slurmdbd.conf beside it. Default: SLURM_CONF, or /etc/slurm/slurm.conf.")
  private Path conf = Path.of("");

  @Option(
      names = "--daemons",
      split = ",",
      paramLabel = "NAME",
      defaultValue = "slurmctld",
      description = "Those that / checks: slurmctld (the default), slurmdbd, slurmrestd.")
  private List<String> daemons = new ArrayList<>();

  @Option(
      names = "--name",
      paramLabel = "HOST",
      description = "This host's name in slurm.conf. Default: its own, or a scenario's primary.")
  private @Nullable String name;

  @Option(
      names = "--rest-port",
      paramLabel = "N",
      description = "Where slurmrestd listens. Default: 6820.")
  private int restPort = 6820;

  @Option(
      names = "--check",
      paramLabel = "PATH",
      description = "Print the answer to one path, and exit with 0 if it is 200.")
  private @Nullable String path;

  @Override
  public Integer call() throws IOException {
    ClusterSource cluster = source.open(spec, 8, path == null);
    String host =
        name != null
            ? name
            : cluster.isSimulated()
                ? cluster.controllers().get(0).host()
                : Files.readAllLines(Path.of("/proc/sys/kernel/hostname")).get(0);
    Health health =
        WrongUsage.checked(
            spec.commandLine(),
            () ->
                new Health(
                    cluster,
                    new Health.Host(host, daemons, conf, restPort, source.folders()),
                    source.timeout(8)));
    if (path == null) {
      server.serve(spec, port, health::serve);
      return 0;
    }
    Server.Reply reply = health.answer(path);
    spec.commandLine().getOut().print(reply.body());
    return reply.status() == 200 ? 0 : 1;
  }
}
