package org.slurmtwin.emulator.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.host.Host;
import org.slurmtwin.emulator.host.HostPaths;
import org.slurmtwin.emulator.host.HostProcess;
import org.slurmtwin.emulator.host.ProcessSpec;
import org.slurmtwin.emulator.host.Signals;
import org.slurmtwin.emulator.view.Exit;
import org.slurmtwin.emulator.view.JobView;
import org.slurmtwin.simulator.controller.state.Launch;

/** The real processes of one run of a job: its script and its steps. */
public final class JobProcesses {
  /** Who gets a signal. */
  public enum Target {
    STEPS,
    /** The script's shell, and none of its children. */
    BATCH,
    ALL
  }

  private final EmulatedCluster cluster;
  private final Launch launch;
  private final JobView job;
  private final List<StepNode> nodes;
  private final JobSteps steps;
  private final NodeLog log;
  private final List<Runnable> whenGone = new ArrayList<>();
  private @Nullable HostProcess script;
  private String errorFile = "";
  private boolean scriptLost;
  private Optional<String> endedFor = Optional.empty();

  JobProcesses(EmulatedCluster cluster, Launch launch, JobView job, List<StepNode> nodes) {
    this.cluster = cluster;
    this.launch = launch;
    this.job = job;
    this.nodes = nodes;
    steps = new JobSteps(cluster, job, nodes);
    log = new NodeLog(cluster.view());
  }

  /** As it was when the run began. */
  public JobView job() {
    return job;
  }

  /** All that the job has on each of its nodes. */
  public List<StepNode> nodes() {
    return nodes;
  }

  public JobSteps steps() {
    return steps;
  }

  /** Once the controller has ended the run, what follows "DUE" in slurmstepd's line. */
  public Optional<String> endedFor() {
    return endedFor;
  }

  public void signal(int signal, Target target) {
    cluster.clock().holdFor(this);
    if (target != Target.BATCH) {
      steps.all().forEach(step -> step.signal(signal));
    }
    if (script != null && target == Target.BATCH) {
      script.signal(signal);
    } else if (script != null && target == Target.ALL) {
      script.signalGroup(signal);
    }
  }

  /** Writes scontrol notify's message to the script's error output. */
  public void tell(String message) {
    appendError(log.line(message));
  }

  /** Its tasks have been started, and those on a machine that is off are lost at once. */
  public void launched(Step step) {
    cluster.clock().holdFor(this);
    for (StepNode node : step.nodes()) {
      if (!cluster.control().isMachineOn(launch.allocation().node(node.position()))) {
        step.loseNode(node.position());
      }
    }
  }

  public void close(Step step) {
    steps.close(step);
    reportIfGone();
  }

  /** Ends the run as its script, or srun's or salloc's command, has ended. */
  public void exited(Exit how) {
    job.details().run(job.id(), job.restarts()).exited(cluster.view().now(), how);
    // No signal may be taken for one of RequeueExit's codes.
    cluster.control().scriptExited(launch, how.signal() == 0 ? how.code() : 256 + how.signal());
  }

  void startScript(Host host, BatchScript batch, ProcessSpec.Streams streams, JobVariables given) {
    String directory = job.details().submitted().workDir();
    Optional<List<String>> failure = log.failedLaunch(batch.text(), directory);
    List<String> command = new ArrayList<>(List.of("slurm_script"));
    command.addAll(batch.arguments());
    errorFile = streams.error();
    script =
        host.start(
            new ProcessSpec(
                failure.orElse(command),
                failure.isEmpty() ? batch.text() : new byte[0],
                given.ofScript(batch.environment()),
                directory,
                batch.umask(),
                streams,
                log.ifMissing(directory)),
            how -> cluster.update(() -> scriptEnded(how)));
  }

  /** SIGTERM now, and SIGKILL after KillWait. */
  void terminate(String cause) {
    if (endedFor.isPresent()) {
      return;
    }
    endedFor = Optional.of(cause);
    if (isGone()) {
      cluster.clock().release(this);
      return;
    }
    if (script != null && !scriptLost) {
      appendError(log.cancelled("JOB " + job.id(), nodes.get(0).name(), cause));
      script.signalGroup(Signals.CONT);
      script.signalGroup(Signals.TERM);
    }
    steps.all().forEach(step -> step.cancel(cause, Signals.TERM));
    cluster.clock().holdFor(this);
    long killWait = cluster.view().cluster().settings().number("KillWait", 30);
    cluster.control().at(cluster.simulation().now() + killWait, this::killWhatIsLeft);
  }

  /** The script dies with no word, and what it does then counts for nothing. */
  void loseScript() {
    if (script != null) {
      scriptLost = true;
      script.signalGroup(Signals.KILL);
      steps.all().forEach(step -> step.signal(Signals.KILL));
    }
  }

  void loseNode(int node) {
    int position = Arrays.binarySearch(launch.allocation().nodes(), node);
    steps.all().forEach(step -> step.loseNode(position));
    if (position == 0) {
      loseScript();
    }
  }

  boolean isGone() {
    return script == null && steps.all().isEmpty();
  }

  void whenGone(Runnable action) {
    whenGone.add(action);
    reportIfGone();
  }

  private void killWhatIsLeft() {
    if (!isGone()) {
      signal(Signals.KILL, Target.ALL);
    }
  }

  private void scriptEnded(Exit how) {
    script = null;
    if (!scriptLost) {
      exited(how);
    }
    reportIfGone();
  }

  private void reportIfGone() {
    if (isGone()) {
      cluster.clock().release(this);
      whenGone.forEach(Runnable::run);
      whenGone.clear();
    }
  }

  private void appendError(String line) {
    try {
      Path file = HostPaths.of(errorFile);
      if (Files.isRegularFile(file)) {
        Files.write(file, line.getBytes(UTF_8), APPEND);
      }
    } catch (IOException unwritable) {
      // Slurm has nowhere else to say it either.
    }
  }
}
