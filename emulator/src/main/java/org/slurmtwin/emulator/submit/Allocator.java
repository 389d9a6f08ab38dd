package org.slurmtwin.emulator.submit;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.function.BooleanSupplier;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.CommandFailure;
import org.slurmtwin.emulator.host.Host;
import org.slurmtwin.emulator.host.Signals;
import org.slurmtwin.emulator.job.JobProcesses;
import org.slurmtwin.emulator.job.JobRunner;
import org.slurmtwin.emulator.view.JobView;
import org.slurmtwin.simulator.event.JobState;

/** A call of srun or salloc: it gets a job's nodes, says how that goes, and takes signals. */
final class Allocator {
  static final String BUSY = "Requested nodes are busy";

  private final EmulatedCluster cluster;
  private final JobRunner runner;
  private final Call call;
  private final JobOptions options;
  private final Host host;
  private final Queue<Integer> signals = new ArrayDeque<>();
  private final boolean salloc;

  Allocator(EmulatedCluster cluster, JobRunner runner, Call call, JobOptions options) {
    this.cluster = cluster;
    this.runner = runner;
    this.call = call;
    this.options = options;
    salloc = call.command().equals("salloc");
    host =
        runner
            .host()
            .orElseThrow(
                () ->
                    call.failure(
                        1, "this cluster runs no processes until its environment is asked for"));
    cluster.unlocked(
        () -> call.client().onSignal(signal -> cluster.update(() -> signals.add(signal))));
  }

  Host host() {
    return host;
  }

  /** Those that the caller has been sent, and that nobody has acted on yet. */
  Queue<Integer> signals() {
    return signals;
  }

  /** Prints a line of progress, unless told to be quiet. */
  void say(String message) {
    if (!options.has("quiet")) {
      call.printError(call.command() + ": " + message);
    }
  }

  /** Sends what was printed, and waits for that, or for the caller to be signalled or killed. */
  boolean await(BooleanSupplier done) {
    cluster.unlocked(call.client()::flush);
    signals.removeIf(signal -> signal == Signals.CONT);
    cluster.await(() -> done.getAsBoolean() || isInterrupted());
    return !isInterrupted();
  }

  /** Returns the new job once its nodes are ready. */
  JobProcesses allocate(Submitter submitter, List<String> command) {
    options.set("no-requeue", "");
    long id =
        submitter.submit(
            RunTime.UNKNOWN,
            command.isEmpty() ? "" : command.get(0),
            "",
            job -> runner.execute(job, Optional.empty()));
    if (cluster.view().controllerFailure().isEmpty()) {
      cluster.control().interactive().scheduleNow();
      cluster.settle();
    }
    if (isIn(id, JobState.PENDING)) {
      awaitNodes(submitter, id);
    }
    if (salloc) {
      say("Granted job allocation " + id);
      if (runner.running(id).isEmpty()) {
        say("Waiting for resource configuration");
      }
    }
    if (!await(() -> runner.running(id).isPresent() || cluster.view().isOver(id))) {
      throw abandon(id);
    }
    return runner
        .running(id)
        .orElseThrow(() -> call.failure(1, "Something is wrong with the boot of the nodes."));
  }

  /** As the user's own scancel. */
  void cancel(long id) {
    Cancellation.cancel(cluster, cluster.view().jobs(id), List.of(Long.toString(id)));
  }

  private void awaitNodes(Submitter submitter, long id) {
    JobView job = cluster.view().job(id).orElseThrow();
    long patience = options.has("immediate") ? options.number("immediate") : Integer.MAX_VALUE;
    if (patience <= 1) {
      throw giveUp(id, whyNotAtOnce(job));
    }
    if (job.isHeld()) {
      say("Job is in held state, pending scheduler release");
    } else if (job.reason().startsWith("Partition")) {
      say("Requested partition configuration not available now");
    }
    if (salloc) {
      say("Pending job allocation " + id);
    }
    say("job " + id + " queued and waiting for resources");
    long deadline = cluster.simulation().now() + patience;
    if (!await(() -> !isIn(id, JobState.PENDING) || cluster.simulation().now() >= deadline)) {
      throw abandon(id);
    } else if (isIn(id, JobState.PENDING)) {
      throw giveUp(id, BUSY);
    } else if (cluster.view().job(id).filter(JobView::hasNodes).isEmpty()) {
      sayRevoked(id);
      say("Job has been cancelled");
      throw submitter.refused("Job/step already completing or completed");
    }
    say("job " + id + " has been allocated resources");
  }

  private String whyNotAtOnce(JobView job) {
    if (job.isHeld() || !job.dependency().isEmpty()) {
      return "Job dependency problem";
    } else if (job.reason().startsWith("Partition")) {
      return "Requested partition configuration not available now";
    }
    boolean behind =
        cluster.view().jobs().stream()
            .anyMatch(
                other ->
                    other.id() != job.id()
                        && other.reason().matches("Resources|Priority")
                        && other.state() == JobState.PENDING
                        && other.partition().equals(job.partition())
                        && other.priority() >= job.priority());
    return behind ? "Immediate execution impossible, insufficient priority" : BUSY;
  }

  private CommandFailure giveUp(long id, String reason) {
    if (cluster.awaitController().isEmpty()) {
      cluster.control().interactive().fail(id);
      cluster.settle();
    }
    boolean refused = salloc && !reason.equals(BUSY);
    call.error(
        (refused ? "Job submit/allocate failed: " : "Unable to allocate resources: ") + reason);
    sayRevoked(id);
    return new CommandFailure(Integer.parseInt(exitImmediate()), "");
  }

  private String exitImmediate() {
    return call.variable("SLURM_EXIT_IMMEDIATE").filter(it -> it.matches("\\d{1,3}")).orElse("1");
  }

  private CommandFailure abandon(long id) {
    cancel(id);
    say("Job allocation " + id + " has been revoked" + (salloc ? "." : ""));
    if (salloc) {
      say("Job aborted due to signal");
    }
    return new CommandFailure(1, "");
  }

  void sayRevoked(long id) {
    if (salloc) {
      say("Job allocation " + id + " has been revoked.");
    }
  }

  private boolean isInterrupted() {
    return signals.stream().anyMatch(signal -> signal != Signals.CONT) || call.client().isGone();
  }

  private boolean isIn(long id, JobState state) {
    return cluster.view().job(id).filter(job -> job.state() == state).isPresent();
  }
}
