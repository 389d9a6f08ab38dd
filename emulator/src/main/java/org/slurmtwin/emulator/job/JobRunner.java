package org.slurmtwin.emulator.job;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.MapMaker;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.host.Host;
import org.slurmtwin.emulator.host.ProcessSpec;
import org.slurmtwin.emulator.host.Signals;
import org.slurmtwin.emulator.view.Exit;
import org.slurmtwin.emulator.view.FilePatterns;
import org.slurmtwin.emulator.view.JobView;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.controller.state.Launch;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.world.machine.ScriptRunner;

/** Runs the jobs that were submitted to be executed, when and where the simulation starts them. */
public final class JobRunner implements ScriptRunner {
  private final EmulatedCluster cluster;
  private final EndWarnings warnings;
  private final GpuDevices gpus = new GpuDevices();

  /** With no script for srun's and salloc's jobs. Weak, so that it forgets with the controller. */
  private final Map<Job, Optional<BatchScript>> executed = new MapMaker().weakKeys().makeMap();

  /** Launches whose processes start between two steps, from the given second on. */
  private final Map<Launch, Long> due = new LinkedHashMap<>();

  private final Map<Launch, JobProcesses> runs = new LinkedHashMap<>();
  private final Map<Long, JobProcesses> byId = new HashMap<>();
  private @Nullable Host host;
  private @Nullable JobRun lastEnded;

  public JobRunner(EmulatedCluster cluster) {
    this.cluster = cluster;
    warnings = new EndWarnings(cluster);
  }

  /** Until this is called, no job is executed. */
  public void runOn(Host machine) {
    host = machine;
    cluster.control().runScriptsWith(this);
    cluster.afterEachPlay(this::review);
    cluster
        .simulation()
        .listen(event -> lastEnded = event instanceof Event.JobEnded it ? it.run() : lastEnded);
  }

  public Optional<Host> host() {
    return Optional.ofNullable(host);
  }

  /** Has the job run for real: its script, or else the steps that srun will bring. */
  public void execute(JobView job, Optional<BatchScript> script) {
    executed.put(job.job(), script);
  }

  /** The present run of the job with that id, if it is executed and has not been ended. */
  public Optional<JobProcesses> running(long jobId) {
    return Optional.ofNullable(byId.get(jobId));
  }

  public JobVariables variablesOf(JobProcesses run) {
    return new JobVariables(cluster.view(), run, requireNonNull(host));
  }

  @Override
  public boolean start(Launch launch, long prologSeconds) {
    if (!executed.containsKey(launch.job())) {
      return false;
    }
    long second = cluster.simulation().now() + prologSeconds;
    due.put(launch, second);
    cluster.control().at(second, () -> {});
    return true;
  }

  @Override
  public void pause(Launch launch, boolean paused) {
    runOf(launch)
        .ifPresent(
            run -> run.signal(paused ? Signals.STOP : Signals.CONT, JobProcesses.Target.ALL));
  }

  @Override
  public void terminate(Launch launch) {
    due.remove(launch);
    JobProcesses run = runs.get(launch);
    if (run != null && run.endedFor().isEmpty()) {
      byId.remove(launch.jobId(), run);
      warnings.forget(launch);
      gpus.release(run.nodes());
      run.terminate(causeOfEnd(launch));
      run.whenGone(() -> runs.remove(launch));
    }
  }

  @Override
  public void whenGone(Launch launch, Runnable action) {
    runOf(launch).ifPresentOrElse(run -> run.whenGone(action), action);
  }

  @Override
  public void fail(Launch launch, int exitCode) {
    due.remove(launch);
    JobProcesses run = runs.get(launch);
    if (run != null) {
      run.loseScript();
      run.exited(new Exit(exitCode, 0));
    }
  }

  @Override
  public void halted(int node) {
    due.keySet().removeIf(launch -> launch.firstNode() == node);
    runs.values().forEach(run -> run.loseNode(node));
  }

  private void review() {
    for (Launch launch : List.copyOf(due.keySet())) {
      if (requireNonNull(due.get(launch)) <= cluster.simulation().now()) {
        cluster
            .view()
            .job(launch.jobId())
            .filter(JobView::hasNodes)
            .ifPresent(job -> begin(launch, job));
        due.remove(launch);
      }
    }
    warnings.review();
  }

  private void begin(Launch launch, JobView job) {
    List<StepNode> nodes = new ArrayList<>();
    for (String name : job.size().nodes().names()) {
      int k = nodes.size();
      nodes.add(
          new StepNode(
              k,
              name,
              List.of(),
              job.size().cpus(k),
              job.size().memoryMb(k),
              gpus.take(name, launch.allocation(), k)));
    }
    var run = new JobProcesses(cluster, launch, job, nodes);
    cluster.clock().holdFor(run);
    runs.put(launch, run);
    byId.put(job.id(), run);
    warnings.watch(launch, run);
    executed
        .getOrDefault(launch.job(), Optional.empty())
        .ifPresent(
            script ->
                run.startScript(requireNonNull(host), script, streamsOf(job), variablesOf(run)));
  }

  private ProcessSpec.Streams streamsOf(JobView job) {
    String output = fileOf(job, "output");
    String error = fileOf(job, "error");
    return new ProcessSpec.Streams(
        fileOf(job, "input"), output, error.isEmpty() ? output : error, appends(job));
  }

  /** A node's daemon has no streams of its own to lend. */
  private static String fileOf(JobView job, String stream) {
    boolean none = job.option(stream).matches("none|/dev/std(in|out|err)");
    return none ? "/dev/null" : FilePatterns.pathOf(job, stream);
  }

  private boolean appends(JobView job) {
    String mode = job.option("open-mode");
    return mode.isEmpty()
        ? cluster.view().cluster().settings().number("JobFileAppend", 0) == 1
        : mode.equals("append");
  }

  private String causeOfEnd(Launch launch) {
    if (lastEnded == null || !lastEnded.job().equals(launch.job())) {
      return NodeLog.causeOf(Signals.TERM);
    }
    return switch (lastEnded.state()) {
      case TIMEOUT, DEADLINE -> "TO TIME LIMIT";
      case NODE_FAIL -> "TO NODE FAILURE, SEE SLURMCTLD LOG FOR DETAILS";
      case PREEMPTED -> "TO PREEMPTION";
      case REQUEUED -> "TO JOB REQUEUE";
      default -> NodeLog.causeOf(Signals.TERM);
    };
  }

  private Optional<JobProcesses> runOf(Launch launch) {
    return Optional.ofNullable(runs.get(launch));
  }
}
