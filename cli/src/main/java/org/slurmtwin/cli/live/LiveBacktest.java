package org.slurmtwin.cli.live;

import java.time.Duration;
import java.util.concurrent.Callable;
import org.slurmtwin.cli.common.WrongUsage;
import org.slurmtwin.cli.simulate.ScenarioOptions;
import org.slurmtwin.live.forecast.Backtest;
import org.slurmtwin.simulator.Scenario;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "backtest",
    description = "Say how often forecasts would have been right in a history.",
    footer = {"%nExample:", "  slurmtwin live backtest --conf slurm.conf --jobs sacct.txt"})
final class LiveBacktest implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();
  @Mixin private ScenarioOptions options = new ScenarioOptions();

  @Option(
      names = "--every",
      paramLabel = "DURATION",
      converter = LiveCommand.Span.class,
      description = "The time between forecasts. Default: 37h, which meets every hour of the day.")
  private Duration every = Duration.ofHours(37);

  @Override
  public Integer call() {
    CommandLine line = spec.commandLine();
    Scenario scenario = options.read(line);
    line.getErr().flush();
    line.getOut()
        .println(
            WrongUsage.checked(line, () -> Backtest.of(scenario, every, LiveForecast.USUAL_RUNS)));
    return 0;
  }
}
