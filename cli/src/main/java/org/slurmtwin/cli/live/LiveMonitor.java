package org.slurmtwin.cli.live;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cli.common.WrongUsage;
import org.slurmtwin.live.monitor.Monitor;
import org.slurmtwin.live.monitor.Trigger;
import org.slurmtwin.live.monitor.Webhook;
import org.slurmtwin.live.recording.Recording;
import org.slurmtwin.live.source.ClusterSource;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "monitor",
    description =
        "Poll the cluster, append its nodes to observed_state.csv, and send alerts. Exits 1 if no poll succeeded.",
    footer = {
      "%nExample:",
      "  slurmtwin live monitor -i 60 -r -1 -o . -e endpoint.txt --trigger 'pending_jobs > 500'"
    })
final class LiveMonitor implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();
  @Mixin private LiveSourceOptions source = new LiveSourceOptions();

  @Option(
      names = {"-i", "--interval"},
      paramLabel = "DURATION",
      converter = LiveCommand.Span.class,
      description = "Between polls. Default: 60s.")
  private Duration interval = Duration.ofMinutes(1);

  @Option(
      names = {"-r", "--iterations"},
      paramLabel = "N",
      description = "Polls; -1 forever. Default: 60.")
  private long polls = 60;

  @Option(
      names = {"-o", "--output", "--outpath"},
      paramLabel = "DIR",
      description = "The folder of observed_state.csv. Default: this one.")
  private Path folder = Path.of(".");

  @Option(
      names = {"-e", "--endpoint"},
      paramLabel = "FILE",
      description = "A file that holds a Slack webhook. Alerts are printed in any case.")
  private @Nullable Path endpoint;

  @Option(
      names = {"-l", "--latency-threshold"},
      paramLabel = "MS",
      description = "Warn of slower pings; 0 sends none. Default: 50.")
  private double latency = 50;

  @Option(
      names = "--trigger",
      paramLabel = "THRESHOLD",
      description =
          "One of pending_jobs, running_jobs, longest_wait_s, bad_nodes, idle_nodes, free_cpus and free_gpus, then < or >, then a number. May be repeated.")
  private List<String> thresholds = new ArrayList<>();

  @Override
  public Integer call() throws IOException {
    ClusterSource cluster = source.open(spec, 30, false);
    Consumer<String> print = LiveCommand.printer(spec.commandLine().getOut(), "");
    Monitor monitor =
        WrongUsage.checked(
            spec.commandLine(),
            () -> {
              checkArgument(polls > 0 || polls == -1, "-r takes a number of polls, or -1 forever");
              Monitor made =
                  new Monitor(cluster, folder).interval(interval).latencyThreshold(latency);
              thresholds.forEach(threshold -> made.trigger(Trigger.parse(threshold)));
              return made;
            });
    if (interval.toSeconds() < 10 && !cluster.isSimulated()) {
      LiveCommand.warnings(spec)
          .accept("polls less than 10 s apart are a burden on a large cluster's controller");
    }
    try (Webhook webhook =
        endpoint == null ? null : Webhook.read(endpoint, LiveCommand.warnings(spec))) {
      Consumer<String> tell = webhook == null ? print : print.andThen(webhook::send);
      if (monitor.tell(tell).run(polls) == 0) {
        throw LiveSourceOptions.unreachable("no poll succeeded");
      }
      tell.accept(Recording.read(monitor.file()).summary());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return 0;
  }
}
