package org.slurmtwin.emulator.submit;

import com.google.common.primitives.Ints;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.Command;
import org.slurmtwin.emulator.command.CommandFailure;
import org.slurmtwin.emulator.command.OptionTable;
import org.slurmtwin.emulator.host.HostPaths;
import org.slurmtwin.emulator.job.JobProcesses;
import org.slurmtwin.emulator.job.JobRunner;
import org.slurmtwin.emulator.job.Step;
import org.slurmtwin.emulator.job.StepRequest;
import org.slurmtwin.emulator.view.Exit;
import org.slurmtwin.emulator.view.JobView;
import org.slurmtwin.simulator.event.JobState;

/** srun: a step of the job that it is called in, or else of a job of its own. */
public final class SrunCommand implements Command {
  private final OptionTable table = Syntax.SRUN.table();
  private final EmulatedCluster cluster;
  private final JobRunner runner;

  public SrunCommand(EmulatedCluster cluster, JobRunner runner) {
    this.cluster = cluster;
    this.runner = runner;
  }

  @Override
  public int run(Call call) {
    CommandLine line = CommandLine.read(call, Syntax.SRUN, table, cluster.view());
    JobOptions options = line.options(List.of()).get(0);
    List<String> command = line.operands();
    if (options.text("mpi").equals("list")) {
      call.println("MPI plugin types are...\n\tnone\n\tcray_shasta\n\tpmi2");
      return 0;
    } else if (line.components().size() > 1 || command.contains(":")) {
      throw CommandFailure.unsupported("srun", "a step of several components");
    } else if (command.isEmpty() && !options.has("test-only")) {
      throw new CommandFailure(1, "srun: fatal: No command given to execute.");
    } else if (options.has("parsable")) {
      throw call.failure(1, "--parsable requires --async.");
    } else if (options.has("test-only") && options.has("jobid")) {
      throw new CommandFailure(1, "allocation failure: Requested operation is presently disabled");
    } else if (options.has("relative") && !options.has("jobid")) {
      throw new CommandFailure(
          1, "srun: fatal: --relative option invalid for job allocation request");
    }
    requireKnownMpi(call, options.text("mpi"));
    String name =
        options.isExplicit("job-name") || command.isEmpty()
            ? options.text("job-name")
            : HostPaths.baseName(command.get(0));
    if (options.has("het-group")) { // the variables tell of the first component
      List.of("nodes", "ntasks", "cpus-per-task", "mem", "mem-per-cpu").stream()
          .filter(option -> !options.isExplicit(option))
          .forEach(options::remove);
    }
    var submitter = new Submitter(cluster, call, List.of(options), name);
    if (options.has("test-only")) {
      return submitter.test();
    }
    var allocator = new Allocator(cluster, runner, call, options);
    boolean ownJob = !options.has("jobid");
    JobProcesses job = ownJob ? allocator.allocate(submitter, command) : confirm(call, options);
    int ownTasks = job.job().request().resources().tasks();
    if (options.has("het-group") && !options.has("ntasks") && ownTasks > 0) {
      options.set("ntasks", Integer.toString(ownTasks));
    }
    Exit exit = new Exit(1, 0);
    try {
      Step step = createStep(call, options, allocator, job, name);
      try {
        var tasks = new StepTasks(cluster, call, options, allocator.host(), job, step);
        tasks.start(command, variables(call, options, job, step), submitter.workDir(), runner);
        exit = new StepWatch(cluster, call, options, allocator, job, step).awaitEnd();
        tasks.close();
      } finally {
        job.close(step);
      }
    } finally {
      if (ownJob && job.endedFor().isEmpty()) {
        job.exited(exit);
      }
      cluster.settle();
    }
    return exit.signal() != 0 ? 128 + exit.signal() : exit.code();
  }

  private static void requireKnownMpi(Call call, String type) {
    if (!type.matches("|none|pmi2|pmix(_v\\d)?|cray_shasta")) {
      call.error("MPI: Cannot create context for mpi/" + type);
      call.error("MPI: Unable to load any plugin");
      throw call.failure(1, "Invalid MPI type '" + type + "', --mpi=list for acceptable types");
    }
  }

  /** Finds the job that the step is for. */
  private JobProcesses confirm(Call call, JobOptions options) {
    String group = options.get("het-group").orElse("0");
    if (!group.matches("\\d{1,4}")) {
      throw CommandFailure.unsupported("srun", "--het-group=" + group);
    }
    long id = options.number("jobid") + Long.parseLong(group);
    Optional<String> failure = cluster.awaitController();
    Optional<JobProcesses> run = runner.running(id);
    if (failure.isEmpty() && run.isPresent()) {
      return run.get();
    }
    Optional<JobView> job = cluster.view().job(id).filter(it -> failure.isEmpty());
    if (job.isPresent() && job.get().state().holdsNodes() && !job.get().isCompleting()) {
      throw CommandFailure.unsupported("srun", "a step of a job that is not executed");
    } else if (job.isPresent() && job.get().state() != JobState.PENDING) {
      call.error("Slurm job " + id + " has expired");
    } else {
      String unknown = job.isEmpty() ? "Invalid job id specified" : "Job is pending execution";
      call.error("Unable to confirm allocation for job " + id + ": " + failure.orElse(unknown));
    }
    throw new CommandFailure(
        1, "srun: Check SLURM_JOB_ID environment variable. Expired or invalid job " + id);
  }

  private Step createStep(
      Call call, JobOptions options, Allocator allocator, JobProcesses job, String name) {
    String unable = "Unable to create step for job " + job.job().id() + ": ";
    int cpus = options.number("cpus-per-task");
    call.variable("SLURM_CPUS_PER_TASK")
        .map(Ints::tryParse)
        .filter(ofJob -> options.has("jobid") && cpus > ofJob)
        .ifPresent(
            ofJob ->
                allocator.say(
                    "Job step's --cpus-per-task value exceeds that of job (%d > %d). Job step may never run."
                        .formatted(cpus, ofJob)));
    StepRequest request = StepRequests.of(call, options, job.nodes(), !options.has("jobid"));
    Optional<String> refusal = job.steps().refusal(request);
    if (refusal.isPresent()) {
      throw call.failure(1, unable + refusal.get());
    }
    Optional<Step> atOnce = job.steps().create(request, name, call.line());
    if (atOnce.isPresent()) {
      return atOnce.get();
    }
    long patience = options.has("immediate") ? options.number("immediate") : Integer.MAX_VALUE;
    long deadline = cluster.simulation().now() + patience;
    var step = new AtomicReference<Step>();
    boolean undisturbed =
        allocator.await(
            () -> {
              if (job.endedFor().isEmpty()) {
                job.steps().create(request, name, call.line()).ifPresent(step::set);
              }
              return step.get() != null
                  || job.endedFor().isPresent()
                  || cluster.simulation().now() >= deadline;
            });
    if (step.get() != null) {
      allocator.say("Step created for StepId=" + step.get().fullId());
      return step.get();
    } else if (!undisturbed) {
      allocator.say("Cancelled pending job step with signal " + allocator.signals().peek());
    }
    boolean busy = undisturbed && job.endedFor().isEmpty();
    throw call.failure(
        1, unable + (busy ? Allocator.BUSY : "Job/step already completing or completed"));
  }

  private Map<String, String> variables(
      Call call, JobOptions options, JobProcesses job, Step step) {
    Map<String, String> passed = Exports.selected(call, options);
    if (!passed.containsKey("SLURM_SUBMIT_DIR") || !options.has("jobid")) {
      Exports.addOrigin(passed, call);
    }
    if (!options.has("preserve-env")) {
      Exports.addOptions(passed, options);
    }
    Map<String, String> all =
        runner.variablesOf(job).ofStep(passed, step, options.has("preserve-env"));
    all.put("SLURM_JOB_NAME", options.text("job-name"));
    all.put("SLURM_UMASK", call.client().umask());
    return all;
  }
}
