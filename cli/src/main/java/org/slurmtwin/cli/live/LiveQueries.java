package org.slurmtwin.cli.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.slurmtwin.cloud.autoscaler.Offer;
import org.slurmtwin.io.AtomicFiles;
import org.slurmtwin.live.cloud.internal.Pool;
import org.slurmtwin.live.cloud.internal.Provider;
import org.slurmtwin.live.scaling.internal.AzslurmCommands;
import org.slurmtwin.live.scaling.internal.NodeRows;
import org.slurmtwin.live.scaling.internal.Scaler;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The commands that ask the cloud, and change nothing in it. */
final class LiveQueries {
  private LiveQueries() {}

  @Command(
      name = "nodes",
      description =
          "List the VMs of the cluster's arrays. azslurm's --constraint-expr is not provided.",
      footer = {"%nExample:", "  slurmtwin live nodes -o name,status,slurm_state -F json"})
  static final class Nodes implements Callable<Integer> {
    private enum Format {
      TABLE,
      TABLE_HEADERLESS,
      JSON
    }

    @Spec private CommandSpec spec = CommandSpec.create();
    @Mixin private LiveScalingOptions.Config config = new LiveScalingOptions.Config();
    @Mixin private LiveScalingOptions.Bin bin = new LiveScalingOptions.Bin();

    @Option(
        names = {"-o", "--output-columns"},
        paramLabel = "NAME",
        split = ",",
        description = "Any of those that -l shows.")
    private List<String> columns = new ArrayList<>();

    @Option(
        names = {"-l", "--long"},
        description = "Show all columns.")
    private boolean all;

    @Option(
        names = {"-F", "--output-format"},
        paramLabel = "FORMAT",
        description = "table (the default), table_headerless or json.")
    private Format format = Format.TABLE;

    @Override
    public Integer call() throws IOException {
      if (!NodeRows.COLUMNS.containsAll(columns)) {
        throw new ParameterException(
            spec.commandLine(), "the columns are " + String.join(",", NodeRows.COLUMNS));
      }
      List<String> shown =
          !columns.isEmpty() ? columns : all ? NodeRows.COLUMNS : NodeRows.COLUMNS.subList(0, 5);
      return LiveScalingOptions.status(
          () -> {
            NodeRows rows =
                new AzslurmCommands(
                        Scaler.open(
                            config.read(spec),
                            bin.folders,
                            "",
                            true,
                            line -> {},
                            LiveCommand.warnings(spec)))
                    .nodes();
            spec.commandLine()
                .getOut()
                .print(
                    format == Format.JSON
                        ? rows.json(shown)
                        : rows.table(shown, format == Format.TABLE));
            return true;
          });
    }
  }

  @Command(
      name = "connect",
      description = "Test that the cloud answers.",
      footer = {"%nExample:", "  slurmtwin live connect -c examples/autoscaler/autoscale.json"})
  static final class Connect implements Callable<Integer> {
    @Spec private CommandSpec spec = CommandSpec.create();
    @Mixin private LiveScalingOptions.Config config = new LiveScalingOptions.Config();

    @Override
    public Integer call() throws IOException {
      return LiveScalingOptions.status(
          () -> {
            Provider.Inventory found =
                config.read(spec).provider(LiveCommand.warnings(spec)).list();
            found.remarks().forEach(LiveCommand.warnings(spec));
            spec.commandLine()
                .getOut()
                .println(
                    "The cloud answers. VMs: "
                        + found.machines().size()
                        + ". Arrays and their offers:");
            for (Pool pool : found.pools()) {
              spec.commandLine()
                  .getOut()
                  .println(
                      "  "
                          + pool.name()
                          + ": "
                          + String.join(", ", pool.offers().stream().map(Offer::name).toList()));
            }
            return true;
          });
    }
  }

  @Command(
      name = "status",
      description =
          "Save CycleCloud's cluster status, for partitions, topology and simulate. It may hold secrets, so only you can read the file.",
      footer = {"%nExample:", "  slurmtwin live status -o data/cluster-status.json"})
  static final class Status implements Callable<Integer> {
    @Spec private CommandSpec spec = CommandSpec.create();
    @Mixin private LiveScalingOptions.Config config = new LiveScalingOptions.Config();

    @Option(
        names = {"-o", "--output"},
        paramLabel = "FILE",
        description = "Default: cluster-status.json.")
    private Path file = Path.of("cluster-status.json");

    @Override
    public Integer call() throws IOException {
      return LiveScalingOptions.status(
          () -> {
            writePrivately(file, config.read(spec).provider(LiveCommand.warnings(spec)).status());
            return true;
          });
    }
  }

  @Command(
      name = "config",
      description = "Print autoscale.json with the defaults filled in, and without its secrets.",
      footer = {"%nExample:", "  slurmtwin live config -c examples/autoscaler/autoscale.json"})
  static final class Config implements Callable<Integer> {
    @Spec private CommandSpec spec = CommandSpec.create();
    @Mixin private LiveScalingOptions.Config config = new LiveScalingOptions.Config();

    @Override
    public Integer call() throws IOException {
      spec.commandLine().getOut().print(config.read(spec).effective());
      return 0;
    }
  }

  static void writePrivately(Path file, String text) throws IOException {
    try (var files = new AtomicFiles()) {
      files.replace(file, "rw-------").write(text.getBytes(UTF_8));
      files.commit();
    }
  }
}
