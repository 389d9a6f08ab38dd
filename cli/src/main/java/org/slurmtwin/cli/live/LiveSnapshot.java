package org.slurmtwin.cli.live;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.accounts.AccountsReader;
import org.slurmtwin.live.error.SourceException;
import org.slurmtwin.live.snapshot.Snapshot;
import org.slurmtwin.simulator.HistoryChecks;
import org.slurmtwin.simulator.Scenario;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "snapshot",
    description = "Save the cluster as it is now, and a scenario that replays its history.",
    footer = {"%nExample:", "  slurmtwin live snapshot -o now --anonymize"})
final class LiveSnapshot implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();
  @Mixin private LiveSourceOptions source = new LiveSourceOptions();

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "DIR",
      description = "A new or empty folder, or an earlier snapshot's.")
  private Path output = Path.of("");

  @Option(
      names = "--conf",
      paramLabel = "FILE",
      description = "The cluster's slurm.conf. Needed with --rest.")
  private @Nullable Path conf;

  @Option(
      names = "--accounts",
      paramLabel = "FILE",
      description = "Read accounts from this file, not from the cluster. May be repeated.")
  private List<Path> accounts = new ArrayList<>();

  @Option(
      names = "--history",
      paramLabel = "DURATION",
      converter = LiveCommand.Span.class,
      description = "How far back the replay and the forecast look. Default: 7d.")
  private Duration history = Duration.ofDays(7);

  @Option(
      names = {"--anonymize", "--anonymise"},
      description = "Number users, accounts and job names; leave out hosts, paths and reasons.")
  private boolean anonymize;

  @Option(names = "--logs", description = "Add the logs of this host's daemons, without secrets.")
  private boolean logs;

  @Override
  public Integer call() throws IOException {
    if (logs && anonymize) {
      throw new ParameterException(
          spec.commandLine(), "logs cannot be made anonymous: give either --logs or --anonymize");
    }
    Snapshot snapshot = new Snapshot(source.open(spec, 120, false)).history(history);
    snapshot = conf == null ? snapshot : snapshot.slurmConf(conf);
    snapshot = accounts.isEmpty() ? snapshot : snapshot.accounts(AccountsReader.read(accounts));
    snapshot = anonymize ? snapshot.anonymize() : snapshot;
    snapshot = logs ? snapshot.logs() : snapshot;
    try {
      Snapshot.Saved saved = snapshot.write(output);
      saved.notes().forEach(LiveCommand.printer(spec.commandLine().getErr(), "note: "));
      saved.replay().ifPresent(this::check);
      spec.commandLine()
          .getOut()
          .println(
              saved.scenario()
                  + ": "
                  + saved.nodes()
                  + " nodes, "
                  + saved.running()
                  + " jobs running, "
                  + saved.waiting()
                  + " waiting");
      return 0;
    } catch (SourceException e) {
      throw LiveSourceOptions.refusal(e);
    }
  }

  private void check(Path replay) {
    Scenario scenario = Scenario.read(replay);
    HistoryChecks.of(scenario).forEach(spec.commandLine().getErr()::println);
    spec.commandLine()
        .getOut()
        .println(replay + ": " + scenario.workload().size() + " jobs since " + scenario.start());
  }
}
