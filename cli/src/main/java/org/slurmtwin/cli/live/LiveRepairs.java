package org.slurmtwin.cli.live;

import java.io.IOException;
import java.util.concurrent.Callable;
import org.slurmtwin.cli.common.HostlistConverter;
import org.slurmtwin.cloud.autoscaler.Request;
import org.slurmtwin.model.Hostlist;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** azslurm's verbs for administrators. */
final class LiveRepairs {
  private LiveRepairs() {}

  @Command(
      name = "return_to_idle",
      description = "Reopen cloud nodes that are down and have no VM, whatever their reason.",
      footer = {"%nExample:", "  slurmtwin live return_to_idle --terminate-zombie-nodes"})
  static final class ReturnToIdle implements Callable<Integer> {
    @Mixin private LiveScalingOptions options = new LiveScalingOptions();

    @Option(
        names = "--terminate-zombie-nodes",
        description = "Power down again those that still have a VM.")
    private boolean terminate;

    @Override
    public Integer call() throws IOException {
      return LiveScalingOptions.status(() -> options.verbs().returnToIdle(terminate));
    }
  }

  @Command(
      name = "keep_alive",
      description = "Add nodes to SuspendExcNodes, so that their VMs stay.",
      footer = {"%nExample:", "  slurmtwin live keep_alive --node-list 'hpc-[1-2]' --remove"})
  static final class KeepAlive implements Callable<Integer> {
    @Spec private CommandSpec spec = CommandSpec.create();
    @Mixin private LiveScalingOptions options = new LiveScalingOptions();
    @Mixin private LiveScalingOptions.NodeList list = new LiveScalingOptions.NodeList();

    @Option(
        names = {"-r", "--remove"},
        description = "Take them out instead.")
    private boolean remove;

    @Option(
        names = {"-s", "--set"},
        description = "Make them the whole list.")
    private boolean set;

    @Override
    public Integer call() throws IOException {
      if (remove && set) {
        throw new ParameterException(spec.commandLine(), "give either --remove or --set");
      }
      return LiveScalingOptions.status(
          () -> options.verbs().keepAlive(remove ? "-=" : set ? "=" : "+=", list.nodes));
    }
  }

  @Command(
      name = "retry_failed_nodes",
      description =
          "End all back-offs; under the azslurm policy, have the cloud retry its failed VMs.",
      footer = {"%nExample:", "  slurmtwin live retry_failed_nodes"})
  static final class RetryFailed implements Callable<Integer> {
    @Mixin private LiveScalingOptions options = new LiveScalingOptions();

    @Override
    public Integer call() throws IOException {
      return LiveScalingOptions.status(
          () -> options.verbs().request(Request.Kind.RETRY_FAILED, Hostlist.EMPTY));
    }
  }

  @Command(
      name = "remove_nodes",
      description =
          "Take nodes out of Slurm, and leave their VMs running. Dynamic nodes are deleted; others become FUTURE.",
      footer = {"%nExample:", "  slurmtwin live remove_nodes -N 'hpc-[3-4]' --dry-run"})
  static final class RemoveNodes implements Callable<Integer> {
    @Spec private CommandSpec spec = CommandSpec.create();
    @Mixin private LiveScalingOptions options = new LiveScalingOptions();

    @Option(
        names = {"-N", "--node-names"},
        paramLabel = "LIST",
        converter = HostlistConverter.class,
        description = "By their names in Slurm.")
    private Hostlist nodes = Hostlist.EMPTY;

    @Option(
        names = {"-H", "--hostnames"},
        paramLabel = "LIST",
        converter = HostlistConverter.class,
        description = "By their VMs' host names.")
    private Hostlist hostnames = Hostlist.EMPTY;

    @Option(names = "--force", description = "End their jobs too.")
    private boolean force;

    @Option(names = "--permanent", description = "Refuse nodes that can only become FUTURE.")
    private boolean permanent;

    @Override
    public Integer call() throws IOException {
      if (nodes.isEmpty() && hostnames.isEmpty()) {
        throw new ParameterException(spec.commandLine(), "name the nodes with -N or -H");
      }
      return LiveScalingOptions.status(
          () -> options.verbs().remove(nodes, hostnames, force, permanent));
    }
  }
}
