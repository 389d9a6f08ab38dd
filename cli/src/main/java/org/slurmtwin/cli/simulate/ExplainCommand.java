package org.slurmtwin.cli.simulate;

import com.google.common.base.Suppliers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.explain.Explanation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "explain",
    description = "Tell why a job waited, or what happened to it or to a node.",
    footer = {
      "%nExamples:",
      "  slurmtwin explain out --job train",
      "  slurmtwin explain out --node n3"
    })
public final class ExplainCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();

  @Parameters(paramLabel = "DIR", description = "A folder that simulate wrote.")
  private Path folder = Path.of("");

  @Option(
      names = "--job",
      paramLabel = "NAME",
      description =
          "A job, or an array task such as sweep_3: why it waited. This repeats the run, from the same input files.")
  private List<String> jobs = new ArrayList<>();

  @Option(names = "--node", paramLabel = "NAME", description = "A node: its states, VMs and jobs.")
  private List<String> nodes = new ArrayList<>();

  @Override
  public Integer call() {
    if (jobs.isEmpty() && nodes.isEmpty()) {
      throw new ParameterException(spec.commandLine(), "give --job or --node");
    }
    Supplier<Optional<Scenario>> scenario =
        Suppliers.memoize(() -> RecordedCommand.scenarioOf(folder, spec.commandLine().getErr()));
    String text =
        Stream.concat(
                jobs.stream().map(job -> Explanation.ofJob(folder, job, scenario)),
                nodes.stream().map(node -> Explanation.ofNode(folder, node)))
            .map(Explanation::toString)
            .collect(Collectors.joining("\n\n"));
    spec.commandLine().getOut().println(text);
    return 0;
  }
}
