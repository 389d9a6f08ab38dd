package org.slurmtwin.cli.simulate;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.slurmtwin.cli.common.DescriptionOptions;
import org.slurmtwin.cli.workload.WorkloadOptions;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.cost.HistoryCost;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

@Command(
    name = "cost",
    description = "Price the jobs of a sacct export, in the tables of azslurm cost.",
    footer = {
      "%nExample:",
      "  slurmtwin cost --status status.json --jobs sacct.txt -s 2026-03-01 -e 2026-03-31 -o out"
    })
public final class CostCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();
  @Mixin private DescriptionOptions description = new DescriptionOptions();
  @Mixin private WorkloadOptions workload = new WorkloadOptions();

  @Option(
      names = "--jobs",
      required = true,
      paramLabel = "FILE",
      description = "A sacct export with NodeList.")
  private Path jobs = Path.of("");

  @Option(
      names = {"-s", "--start"},
      required = true,
      paramLabel = "DAY",
      converter = Day.class,
      description = "The first day, such as 2026-03-01.")
  private LocalDate start = LocalDate.EPOCH;

  @Option(
      names = {"-e", "--end"},
      required = true,
      paramLabel = "DAY",
      converter = Day.class,
      description = "The last day, which counts whole.")
  private LocalDate end = LocalDate.EPOCH;

  @Option(
      names = {"-o", "--output", "--out"},
      required = true,
      paramLabel = "DIR",
      description = "The folder for the three tables.")
  private Path output = Path.of("");

  @Option(
      names = {"-f", "--fmt"},
      split = ",",
      paramLabel = "FIELD",
      description = "The leading columns of jobs.csv.")
  private List<String> fields = new ArrayList<>();

  @Override
  public Integer call() throws IOException {
    List<String> asked =
        fields.isEmpty()
            ? HistoryCost.FIELDS
            : fields.stream().map(field -> field.toLowerCase(Locale.ROOT)).toList();
    if (!HistoryCost.FIELDS.containsAll(asked)) {
      throw new ParameterException(
          spec.commandLine(), "-f takes some of " + String.join(",", HistoryCost.FIELDS) + ".");
    }
    if (end.isBefore(start)) {
      throw new ParameterException(spec.commandLine(), "the last day is before the first");
    }
    CloudCluster described = description.read();
    Scenario scenario = workload.scenarioReader().read(described, jobs);
    HistoryCost.Total total =
        HistoryCost.write(
            described,
            new HistoryCost.Recorded(scenario.cluster(), scenario.workload(), scenario.start()),
            start.atStartOfDay(workload.zone()).toInstant(),
            end.plusDays(1).atStartOfDay(workload.zone()).toInstant(),
            asked,
            output);
    PrintWriter out = spec.commandLine().getOut();
    out.println(
        (total.jobs() + " jobs cost " + total.cost().toPlainString() + " " + total.currency())
            .strip());
    total.skipped().forEach((cause, count) -> out.println("Skipped " + count + ": " + cause));
    out.println(
        "Not included: the time that VMs spent booting or idle, which sacct does not record.");
    return 0;
  }

  static final class Day implements ITypeConverter<LocalDate> {
    @Override
    public LocalDate convert(String text) {
      try {
        return LocalDate.parse(text);
      } catch (DateTimeParseException e) {
        throw new TypeConversionException("'" + text + "' is not a day; write it as 2026-03-01");
      }
    }
  }
}
