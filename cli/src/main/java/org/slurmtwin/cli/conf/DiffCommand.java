package org.slurmtwin.cli.conf;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cli.common.JsonOption;
import org.slurmtwin.cli.common.SlurmVersionOption;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.conf.diff.ConfDiff;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.SlurmVersion;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    description = "Compare two configurations by meaning, and say what applying the change takes.",
    footer = {"%nExample:", "  slurmtwin diff /etc/slurm/slurm.conf new/slurm.conf"})
public final class DiffCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "OLD", description = "slurm.conf, or its folder.")
  private Path old = Path.of("");

  @Parameters(index = "1", paramLabel = "NEW", description = "Likewise.")
  private Path now = Path.of("");

  @Mixin private final SlurmVersionOption version = new SlurmVersionOption();

  @Option(
      names = "--from",
      paramLabel = "RELEASE",
      description = "The release that reads OLD, if it is another.")
  private @Nullable SlurmVersion oldVersion;

  @Mixin private final JsonOption json = new JsonOption();

  @Option(names = "--exit-code", description = "Exit 1 if anything changes.")
  private boolean exitCode;

  @Spec private @Nullable CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    CommandLine line = requireNonNull(spec).commandLine();
    SlurmConf.Reader reader = SlurmConf.reader().lenient().version(version.orNewest());
    SlurmConf before = (oldVersion == null ? reader : reader.version(oldVersion)).read(old);
    SlurmConf after = reader.read(now);
    ConfDiff diff = before.diff(after);
    if (json.isChosen()) {
      diff.writeJson(line.getOut());
    } else {
      line.getOut().print(diff);
    }
    line.getOut().flush();
    // What lenient reading passed over is in no line of the diff.
    for (SlurmConf side : List.of(before, after)) {
      for (Diagnostic step : side.adjustments()) {
        line.getErr()
            .println(("note: " + step.origin() + ": " + step.message()).replaceAll("\\p{Cc}", "?"));
      }
    }
    return exitCode && !diff.changes().isEmpty() ? 1 : 0;
  }
}
