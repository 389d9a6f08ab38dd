package org.slurmtwin.cli.conf;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The configuration that a command works on, given as its first argument or with --conf. */
final class ConfArgument {
  @Parameters(
      arity = "0..1",
      paramLabel = "FILE",
      description = "slurm.conf, or its folder. Default: the working folder.")
  private @Nullable Path file;

  @Option(names = "--conf", paramLabel = "FILE", description = "The same as FILE.")
  private Path option = Path.of("slurm.conf");

  Path path() {
    return file != null ? file : option;
  }
}
