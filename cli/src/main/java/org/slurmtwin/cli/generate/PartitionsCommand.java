package org.slurmtwin.cli.generate;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.conf.generate.ConfigSet;
import org.slurmtwin.conf.generate.Generator;
import org.slurmtwin.conf.generate.Registration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    description =
        "Print the nodes and partitions of a cluster's description, or write them and gres.conf.",
    sortOptions = false,
    footer =
        "%nExample:%n  slurmtwin partitions --template slurm.txt --parameters cluster.json --explain")
public final class PartitionsCommand implements Callable<Integer> {
  @Spec private @Nullable CommandSpec spec;
  @Mixin private GeneratorOptions options = new GeneratorOptions();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      description = "Write both files here, and show what changes.")
  private @Nullable Path folder;

  @Option(
      names = "--explain",
      description = "Show how each number came about, in place of the file.")
  private boolean explain;

  @Option(
      names = {"--hardware", "--machines"},
      paramLabel = "FILE",
      description =
          "Tell whether the machines in this output of 'slurmd -C' would register, and the smallest safe dampening. Exits 1, writing nothing, if one would not.")
  private @Nullable Path machines;

  @Override
  public Integer call() throws IOException {
    PrintWriter out = requireNonNull(spec).commandLine().getOut();
    Generator generator =
        folder == null ? options.generator() : options.generator().matching(folder);
    if (explain) {
      out.print(generator.explain());
    }
    if (machines != null) {
      List<Registration> verdicts = generator.check(machines);
      verdicts.forEach(out::println);
      if (!verdicts.stream().allMatch(Registration::registers)) {
        return 1;
      }
    }
    ConfigSet set = generator.partitions();
    if (folder != null) {
      options.write(set, folder, spec);
    } else {
      options.printWarnings(set);
      out.print(explain || machines != null ? "" : set.text(set.partitionFile()));
    }
    return 0;
  }
}
