package org.slurmtwin.cli.generate;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    description = "Write a cluster's whole Slurm configuration from its description.",
    sortOptions = false,
    footer =
        "%nExample:%n  slurmtwin generate --template slurm.txt --option slurm.auth=slurm -o etc")
public final class GenerateCommand implements Callable<Integer> {
  @Spec private @Nullable CommandSpec spec;
  @Mixin private GeneratorOptions options = new GeneratorOptions();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      required = true,
      description = "The folder to write, which Slurm's hosts get as /etc/slurm.")
  private @Nullable Path folder;

  @Override
  public Integer call() throws IOException {
    options.write(options.generator().all(), requireNonNull(folder), requireNonNull(spec));
    return 0;
  }
}
