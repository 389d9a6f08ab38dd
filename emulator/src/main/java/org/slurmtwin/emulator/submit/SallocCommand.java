package org.slurmtwin.emulator.submit;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.Command;
import org.slurmtwin.emulator.command.OptionTable;
import org.slurmtwin.emulator.host.HostPaths;
import org.slurmtwin.emulator.host.ProcessSpec;
import org.slurmtwin.emulator.host.Signals;
import org.slurmtwin.emulator.job.JobProcesses;
import org.slurmtwin.emulator.job.JobRunner;
import org.slurmtwin.emulator.view.Exit;

/** salloc. */
public final class SallocCommand implements Command {
  private final OptionTable table = Syntax.SALLOC.table();
  private final EmulatedCluster cluster;
  private final JobRunner runner;

  public SallocCommand(EmulatedCluster cluster, JobRunner runner) {
    this.cluster = cluster;
    this.runner = runner;
  }

  @Override
  public int run(Call call) {
    CommandLine line = CommandLine.read(call, Syntax.SALLOC, table, cluster.view());
    List<JobOptions> components = line.options(List.of());
    JobOptions options = components.get(0);
    boolean keeps = options.has("no-shell");
    var submitter = new Submitter(cluster, call, components, keeps ? "no-shell" : "interactive");
    var allocator = new Allocator(cluster, runner, call, options);
    List<String> command =
        line.operands().isEmpty()
            ? List.of(call.variable("SHELL").orElse("/bin/sh"))
            : line.operands();
    JobProcesses job = allocator.allocate(submitter, command);
    allocator.say("Nodes " + job.job().size().nodes() + " are ready for job");
    if (keeps) {
      return 0;
    }
    Map<String, String> passed = new LinkedHashMap<>(call.environment());
    Exports.addOrigin(passed, call);
    Exports.addOptions(passed, options);
    Map<String, String> variables = runner.variablesOf(job).ofAllocation(passed);
    String directory = submitter.workDir();
    Exit exit = new Exit(1, 0);
    if (HostPaths.findProgram(command.get(0), variables.getOrDefault("PATH", ""), directory)
        .isEmpty()) {
      call.error("_fork_command: Unable to find command \"" + command.get(0) + "\"");
    } else {
      var spec = ProcessSpec.of(command, variables, directory, call.client().umask(), "");
      exit = runCommand(call, options, allocator, job, spec);
    }
    if (job.endedFor().isEmpty()) {
      allocator.say("Relinquishing job allocation " + job.job().id());
      job.exited(exit);
      cluster.settle();
    }
    return exit.signal() != 0 ? 1 : exit.code();
  }

  private Exit runCommand(
      Call call, JobOptions options, Allocator allocator, JobProcesses job, ProcessSpec spec) {
    var exit = new AtomicReference<Exit>();
    var command =
        Foreground.start(allocator.host(), call, spec, how -> cluster.update(() -> exit.set(how)));
    cluster.await(() -> exit.get() != null || job.endedFor().isPresent());
    if (job.endedFor().isPresent()) {
      if (job.endedFor().get().contains("TIME LIMIT")) {
        allocator.say(
            "Job "
                + job.job().id()
                + " has exceeded its time limit and its allocation has been revoked.");
      } else {
        allocator.sayRevoked(job.job().id());
      }
      options
          .get("kill-command")
          .ifPresent(name -> command.accept(Signals.parse(name).orElse(Signals.TERM)));
      cluster.await(() -> exit.get() != null);
    }
    return requireNonNull(exit.get());
  }
}
