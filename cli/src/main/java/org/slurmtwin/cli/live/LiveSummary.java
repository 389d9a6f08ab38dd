package org.slurmtwin.cli.live;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.io.AtomicFiles;
import org.slurmtwin.live.recording.Recording;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "summary",
    description =
        "Summarize and plot an observed_state.csv, of this monitor or of SlurmMonitor.jl.",
    footer = {"%nExample:", "  slurmtwin live summary observed_state.csv -o slurm.svg"})
final class LiveSummary implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();

  @Parameters(paramLabel = "FILE", description = "An observed_state.csv; may be gzipped.")
  private Path file = Path.of("");

  @Option(
      names = {"-o", "--output", "--plot"},
      paramLabel = "FILE",
      description = "Draw it as SVG.")
  private @Nullable Path plot;

  @Option(
      names = {"-e", "--endpoint"},
      paramLabel = "FILE",
      description = "Also send the summary to the webhook in this file.")
  private @Nullable Path endpoint;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Recording recording = Recording.read(file);
    if (plot != null) {

      AtomicFiles.write(plot, recording.svg());
    }
    spec.commandLine().getOut().println(recording.summary());
    return endpoint == null || LiveTestMessage.deliver(spec, endpoint, recording.summary()) ? 0 : 1;
  }
}
