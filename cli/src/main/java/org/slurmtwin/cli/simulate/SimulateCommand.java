package org.slurmtwin.cli.simulate;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.slurmtwin.cli.common.ProgressLine;
import org.slurmtwin.io.FilesRead;
import org.slurmtwin.simulator.ResultFolder;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.policy.PoolPolicy;
import org.slurmtwin.study.report.RunReport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "simulate",
    description = "Replay jobs on a cluster, and write a result folder.",
    footer = {
      "%nExamples:",
      "  slurmtwin simulate examples/cloud-burst/scenario.yaml -o out",
      "  slurmtwin simulate --conf slurm.conf --jobs sacct.txt --set SuspendTime=600 -o out"
    })
public final class SimulateCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();
  @Mixin private ScenarioOptions scenarioOptions = new ScenarioOptions();

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "DIR",
      description = "The result folder.")
  private Path output = Path.of("");

  @Option(names = "--node-states", description = "Write node_states.csv even for a large run.")
  private boolean nodeStates;

  @Override
  public Integer call() throws IOException {
    PrintWriter err = spec.commandLine().getErr();
    if (JitChoice.isSecondTry()) {
      // The first has printed the warnings.
      spec.commandLine().setErr(new PrintWriter(Writer.nullWriter()));
    }
    Scenario scenario = scenarioOptions.read(spec.commandLine());
    err.flush();
    ResultFolder folder = ResultFolder.at(output);
    if (FilesRead.canBeReadAgain()) {
      String command = RecordedCommand.of(spec.commandLine());
      folder.withFile(RecordedCommand.FILE, summary -> command);
    }
    if (nodeStates) {
      folder.withNodeStates();
    }
    if (ProgressLine.hasTerminal()) {
      folder.listen(new ProgressLine(err, scenario.workload().size(), System::nanoTime));
    }
    if (JitChoice.isFirstTry()) {
      long jobs = scenario.workload().size();
      if (!(scenario.policy() instanceof PoolPolicy) && JitChoice.isSureToBeLong(jobs)) {
        return JitChoice.PLAY_AGAIN;
      }
      folder.listen(JitChoice.forLauncher(jobs));
    }
    try {
      spec.commandLine().getOut().println(RunReport.write(folder, scenario));
      return 0;
    } catch (JitChoice.GivenUp e) {
      return JitChoice.PLAY_AGAIN;
    }
  }
}
