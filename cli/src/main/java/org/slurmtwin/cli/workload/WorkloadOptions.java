package org.slurmtwin.cli.workload;

import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.ScenarioReader;
import org.slurmtwin.simulator.Times;
import org.slurmtwin.simulator.history.Rules;
import org.slurmtwin.simulator.workload.ReadOptions;
import org.slurmtwin.simulator.workload.Workload;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options of every command that reads a workload. */
public final class WorkloadOptions {
  @Option(
      names = "--columns",
      split = ",",
      paramLabel = "NAME",
      description = "sacct's names for the columns of an export that has no header.")
  private @Nullable List<String> columns;

  @Option(
      names = "--time-zone",
      paramLabel = "ZONE",
      converter = Zone.class,
      description = "The zone of times that have none, such as Europe/Oslo. Default: UTC.")
  private @Nullable ZoneId zone;

  @Option(names = "--skip-bad-rows", description = "Count rows that cannot be read, and go on.")
  private boolean skipBadRows;

  @Option(names = "--rules", paramLabel = "FILE", description = "Rules that rewrite the jobs.")
  private @Nullable Path rules;

  public ZoneId zone() {
    return zone == null ? ZoneOffset.UTC : zone;
  }

  public ReadOptions readOptions() {
    return new ReadOptions(columns == null ? List.of() : columns, zone, skipBadRows);
  }

  /** Returns a reader of scenarios that reads their jobs with these options. */
  public ScenarioReader scenarioReader() {
    var reader = new ScenarioReader().readOptions(readOptions());
    return rules == null ? reader : reader.rules(Rules.read(rules));
  }

  public Workload read(Path file) {
    return rules == null
        ? Workload.read(file, readOptions())
        : Rules.read(rules).applyTo(Workload.read(file, readOptions()));
  }

  static final class Zone implements ITypeConverter<ZoneId> {
    @Override
    public ZoneId convert(String text) {
      try {
        return Times.zone(text);
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException(e.getMessage());
      }
    }
  }
}
