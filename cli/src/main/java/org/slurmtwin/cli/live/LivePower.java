package org.slurmtwin.cli.live;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.slurmtwin.cloud.autoscaler.Request;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The programs that slurmctld calls, and the daemon that finishes their work. */
final class LivePower {
  private LivePower() {}

  @Command(
      name = "resume",
      description = "Start the nodes' VMs, as ResumeProgram. It does not wait for them.",
      footer = {"%nExample:", "  slurmtwin live resume --node-list 'hpc-[1-4]' --dry-run"})
  static final class Resume implements Callable<Integer> {
    @Mixin private LiveScalingOptions options = new LiveScalingOptions();
    @Mixin private LiveScalingOptions.NodeList list = new LiveScalingOptions.NodeList();

    @Option(names = "--no-wait", description = "Has no effect, as in azslurm.")
    boolean noWait;

    @Override
    public Integer call() throws IOException {
      return LiveScalingOptions.status(
          () -> options.verbs().request(Request.Kind.RESUME, list.nodes));
    }
  }

  @Command(
      name = "suspend",
      description =
          "Stop the nodes' VMs, as SuspendProgram. One that has a job or is protected stays.",
      footer = {"%nExample:", "  slurmtwin live suspend --node-list 'hpc-[1-4]'"})
  static final class Suspend implements Callable<Integer> {
    @Mixin private LiveScalingOptions options = new LiveScalingOptions();
    @Mixin private LiveScalingOptions.NodeList list = new LiveScalingOptions.NodeList();

    @Override
    public Integer call() throws IOException {
      return LiveScalingOptions.status(
          () -> options.verbs().request(Request.Kind.SUSPEND, list.nodes));
    }
  }

  @Command(
      name = "resume_fail",
      description = "Stop the VMs of nodes that did not come up, as ResumeFailProgram.",
      footer = {"%nExample:", "  slurmtwin live resume_fail --node-list hpc-3"})
  static final class ResumeFail implements Callable<Integer> {
    @Mixin private LiveScalingOptions options = new LiveScalingOptions();
    @Mixin private LiveScalingOptions.NodeList list = new LiveScalingOptions.NodeList();

    @Override
    public Integer call() throws IOException {
      return LiveScalingOptions.status(
          () -> options.verbs().request(Request.Kind.RESUME_FAIL, list.nodes));
    }
  }

  @Command(
      name = "wait_for_resume",
      description =
          "Wait for the nodes' VMs, and give Slurm their addresses. Exits 1 if one fails.",
      footer = {
        "%nExample:",
        "  slurmtwin live wait_for_resume --node-list 'hpc-[1-4]' --timeout 20m"
      })
  static final class WaitForResume implements Callable<Integer> {
    @Mixin private LiveScalingOptions options = new LiveScalingOptions();
    @Mixin private LiveScalingOptions.NodeList list = new LiveScalingOptions.NodeList();

    @Option(
        names = "--timeout",
        paramLabel = "DURATION",
        converter = LiveCommand.Span.class,
        description = "Default: 1h.")
    private Duration timeout = Duration.ofHours(1);

    @Override
    public Integer call() throws IOException {
      return LiveScalingOptions.status(
          () -> options.verbs().waitForResume(list.nodes, timeout, Duration.ofSeconds(5)));
    }
  }

  @Command(
      name = "daemon",
      aliases = "azslurmd",
      description =
          "Keep Slurm and the cloud in step: report failed boots and zombies, retry deletions, follow keep-alive and topology. With --dry-run it can run beside azslurm.",
      footer = {"%nExample:", "  slurmtwin live daemon -c /etc/slurm/autoscale.json --dry-run"})
  static final class Reconcile implements Callable<Integer> {
    @Spec private CommandSpec spec = CommandSpec.create();
    @Mixin private LiveScalingOptions options = new LiveScalingOptions();

    @Option(
        names = {"-r", "--iterations"},
        paramLabel = "N",
        description = "Passes. Default: -1, forever.")
    private long passes = -1;

    @Override
    public Integer call() throws IOException {
      if (passes <= 0 && passes != -1) {
        throw new ParameterException(
            spec.commandLine(), "-r takes a number of passes, or -1 forever");
      }
      return LiveScalingOptions.status(() -> options.daemon().run(passes));
    }
  }
}
