package org.slurmtwin.cli.live;

import com.google.common.collect.ImmutableList;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.slurmtwin.cli.common.StandardOutput;
import org.slurmtwin.simulator.Times;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;

@Command(
    name = "live",
    description = "Watch a running cluster, turn it into a scenario, or scale it.",
    footer = {
      "%nExamples:",
      "  slurmtwin live snapshot -o now",
      "  slurmtwin live monitor -r -1 -e endpoint.txt",
      "  slurmtwin live daemon --dry-run"
    })
public final class LiveCommand {
  private static final ImmutableList<Class<?>> COMMANDS =
      ImmutableList.of(
          LiveSnapshot.class,
          LiveForecast.class,
          LiveBacktest.class,
          LiveMonitor.class,
          LiveSummary.class,
          LiveTestMessage.class,
          LiveExporter.class,
          LiveHealth.class,
          LivePower.Reconcile.class,
          LivePower.Resume.class,
          LivePower.Suspend.class,
          LivePower.ResumeFail.class,
          LivePower.WaitForResume.class,
          LiveRepairs.ReturnToIdle.class,
          LiveRepairs.KeepAlive.class,
          LiveRepairs.RetryFailed.class,
          LiveRepairs.RemoveNodes.class,
          LiveQueries.Nodes.class,
          LiveQueries.Connect.class,
          LiveQueries.Status.class,
          LiveQueries.Config.class,
          LiveInitConfig.class,
          LiveProbe.class,
          LiveRegisterNode.class,
          LiveKeys.class);

  /**
   * Has the subcommand that follows {@code live} in the arguments, or else all of them. Reading the
   * options of all would take a third of the time of a call from slurmctld.
   */
  public static CommandLine withSubcommands(String... args) {
    List<Class<?>> named =
        COMMANDS.stream()
            .filter(
                command ->
                    args.length > 1 && command.getAnnotation(Command.class).name().equals(args[1]))
            .toList();
    var live = new CommandLine(new LiveCommand());
    (named.isEmpty() ? COMMANDS : named).forEach(live::addSubcommand);
    return live;
  }

  /** Prints at once, as a service's log must. The service outlives its log. */
  static Consumer<String> printer(PrintWriter stream, String prefix) {
    return line -> {
      try {
        stream.println(prefix + line);
        stream.flush();
      } catch (StandardOutput.Lost e) {
        // Alerts matter most when the disk is full.
      }
    };
  }

  static Consumer<String> warnings(CommandSpec spec) {
    return printer(spec.commandLine().getErr(), "warning: ");
  }

  /** Reads a span such as {@code 90} or {@code 5m}. */
  static final class Span implements CommandLine.ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
      try {
        return Times.duration(text);
      } catch (IllegalArgumentException e) {
        throw new CommandLine.TypeConversionException(e.getMessage());
      }
    }
  }
}
