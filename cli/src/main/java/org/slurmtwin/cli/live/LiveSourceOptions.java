package org.slurmtwin.cli.live;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cli.common.WrongUsage;
import org.slurmtwin.live.error.SourceException;
import org.slurmtwin.live.source.ClusterSource;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** The options that say which cluster to ask, and how. */
final class LiveSourceOptions {
  @Option(
      names = "--bin",
      paramLabel = "DIR",
      description = "Where Slurm's commands are, if not on the PATH. May be repeated.")
  private List<Path> folders = new ArrayList<>();

  @Option(
      names = "--rest",
      paramLabel = "URL",
      description = "Ask slurmrestd, such as http://ctl:6820, in place of Slurm's commands.")
  private @Nullable String rest;

  @Option(
      names = "--token-file",
      paramLabel = "FILE",
      description = "The JWT for --rest. It is read again for each call.")
  private @Nullable Path tokenFile;

  @Option(
      names = "--simulate",
      paramLabel = "SCENARIO",
      description = "Use a simulated cluster in place of a real one.")
  private @Nullable Path scenario;

  @Option(
      names = "--at",
      paramLabel = "DURATION",
      converter = LiveCommand.Span.class,
      description =
          "Begin this far into the scenario. Default: 10s, when its daemons have started.")
  private @Nullable Duration at;

  @Option(
      names = "--speed",
      paramLabel = "N",
      description =
          "Simulated seconds to a real one. Default: 1 for servers; otherwise no waiting.")
  private @Nullable Double speed;

  @Option(
      names = "--timeout",
      paramLabel = "DURATION",
      converter = LiveCommand.Span.class,
      description = "For each call. Default: 30s; 2m for snapshot, 8s for health.")
  private @Nullable Duration timeout;

  List<Path> folders() {
    return folders;
  }

  Duration timeout(long defaultSeconds) {
    return requireNonNullElse(timeout, Duration.ofSeconds(defaultSeconds));
  }

  /** A server's simulation must follow the clock. */
  ClusterSource open(CommandSpec spec, long defaultTimeout, boolean server) {
    return WrongUsage.checked(
        spec.commandLine(),
        () -> {
          Duration patience = timeout(defaultTimeout);
          checkArgument(
              !patience.isZero() && patience.toDays() < 1,
              "--timeout must be above 0 and under a day");
          checkArgument(scenario == null || rest == null, "give either --simulate or --rest");
          checkArgument(
              (rest == null) == (tokenFile == null), "--rest and --token-file go together.");
          checkArgument(
              scenario != null || (at == null && speed == null),
              "--at and --speed need --simulate.");
          checkArgument(
              !server || speed == null || speed > 0, "A server's --speed must be above 0.");
          if (scenario != null) {
            return ClusterSource.simulation(
                scenario,
                requireNonNullElse(at, Duration.ofSeconds(10)),
                requireNonNullElse(speed, server ? 1.0 : 0.0));
          }
          return rest != null && tokenFile != null
              ? ClusterSource.rest(URI.create(rest), tokenFile, patience)
              : ClusterSource.commands(folders, patience);
        });
  }

  static InputException refusal(SourceException e) {
    String message = String.valueOf(e.getMessage());
    return e.fix().isEmpty()
        ? unreachable(message)
        : new InputException(
            Diagnostic.fatal("cluster", null, message.replace("; " + e.fix(), ""), e.fix()));
  }

  static InputException unreachable(String cause) {
    return new InputException(
        Diagnostic.fatal(
            "cluster",
            null,
            cause,
            "check that `scontrol ping` works here, or choose another source with --bin, --rest or --simulate"));
  }
}
