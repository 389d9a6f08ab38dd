package org.slurmtwin.cli.generate;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.conf.generate.ConfigSet;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    description =
        "Update the nodes, partitions and gres.conf in a folder, as 'partitions -o' does. Restarts nothing.",
    sortOptions = false,
    footer =
        "%nExample:%n  slurmtwin scale --status status.json --config autoscale.json -o /etc/slurm")
public final class ScaleCommand implements Callable<Integer> {
  @Spec private @Nullable CommandSpec spec;
  @Mixin private GeneratorOptions options = new GeneratorOptions();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      required = true,
      description = "The folder of slurm.conf.")
  private @Nullable Path folder;

  @Override
  public Integer call() throws IOException {
    ConfigSet set = options.generator().matching(requireNonNull(folder)).partitions();
    options.write(set, folder, requireNonNull(spec));
    return 0;
  }
}
