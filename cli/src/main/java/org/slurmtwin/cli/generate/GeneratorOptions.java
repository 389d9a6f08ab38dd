package org.slurmtwin.cli.generate;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Optional;
import org.slurmtwin.cli.common.ConfInUse;
import org.slurmtwin.cli.common.DescriptionOptions;
import org.slurmtwin.cli.common.SlurmVersionOption;
import org.slurmtwin.conf.generate.ConfigSet;
import org.slurmtwin.conf.generate.Generator;
import org.slurmtwin.conf.generate.Update;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** What {@code partitions}, {@code scale} and {@code generate} have in common. */
final class GeneratorOptions {
  @Mixin private DescriptionOptions description = new DescriptionOptions();
  @Mixin private SlurmVersionOption version = new SlurmVersionOption();

  @Option(names = "--manual", description = "Declare nodes as FUTURE, to be started by hand.")
  private boolean manual;

  @Option(
      names = "--fill-dynamic",
      description = "Write out the nodes of dynamic arrays, as many as their limits allow.")
  private boolean filled;

  @Option(names = "--dry-run", description = "Show what would change, and write nothing.")
  private boolean dryRun;

  @Option(
      names = "--write",
      description =
          "Also replace the slurm.conf that this machine runs on, or its files through links.")
  private boolean write;

  Generator generator() throws IOException {
    Generator generator = Generator.of(description.read());
    generator = version.given().map(generator::version).orElse(generator);
    generator = manual ? generator.manual() : generator;
    return filled ? generator.fillingDynamic() : generator;
  }

  void printWarnings(ConfigSet set) {
    set.warnings().forEach(description::print);
  }

  void write(ConfigSet set, Path folder, CommandSpec spec) throws IOException {
    printWarnings(set);
    Update update = set.planFor(folder);
    update.warnings().forEach(description::print);
    PrintWriter out = spec.commandLine().getOut();
    update.changes().forEach(out::println);
    String files = String.join(", ", update.files());
    if (files.isEmpty()) {
      out.println(folder + " is up to date.");
    } else if (dryRun) {
      out.println("Would write to " + folder + ": " + files);
    } else if (!write && reachesConfInUse(update, folder)) {
      throw new InputException(
          Diagnostic.fatal(
              "in-use", null, ConfInUse.UNWRITTEN, "add --write, or name a folder of copies"));
    } else {
      Optional<Path> backup = update.apply();
      out.println("Wrote to " + folder + ", for Slurm " + set.version() + ": " + files);
      backup.ifPresent(
          path ->
              out.println(
                  "The old files are in " + path + ". Restart slurmctld to use the new ones."));
    }
  }

  /** Updating the partitions where they are installed is the daily use, and needs no --write. */
  private static boolean reachesConfInUse(Update update, Path folder) throws IOException {
    var inUse = new ConfInUse();
    boolean installed = inUse.isInstalledIn(folder);
    return inUse.hasAny(
        update.files().stream()
            .filter(name -> !installed || name.equals("slurm.conf"))
            .map(name -> folder.resolve(name).toString())
            .toList());
  }
}
