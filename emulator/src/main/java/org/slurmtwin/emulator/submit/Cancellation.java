package org.slurmtwin.emulator.submit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.command.Arguments;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.CommandFailure;
import org.slurmtwin.emulator.format.Options;
import org.slurmtwin.emulator.format.Privileges;
import org.slurmtwin.emulator.host.Signals;
import org.slurmtwin.emulator.job.JobProcesses.Target;
import org.slurmtwin.emulator.job.JobRunner;
import org.slurmtwin.emulator.job.Step;
import org.slurmtwin.emulator.view.JobView;
import org.slurmtwin.simulator.event.JobState;

/** One call of scancel. */
final class Cancellation {
  private static final String UNKNOWN = "Invalid job id specified";

  /** For how long scancel tries to signal a job that has not started. */
  private static final int PATIENCE = 95;

  private final EmulatedCluster cluster;
  private final JobRunner runner;
  private final Call call;
  private final Arguments given;
  private final OptionalInt signal;
  private final CancelFilter filter;
  private final List<JobView> doomed = new ArrayList<>();
  private final List<String> doomedIds = new ArrayList<>();
  private int status;

  Cancellation(EmulatedCluster cluster, JobRunner runner, Call call, Arguments given) {
    this.cluster = cluster;
    this.runner = runner;
    this.call = call;
    this.given = given;
    signal = given.value("signal").map(Signals::parse).orElse(OptionalInt.empty());
    if (given.has("signal") && signal.isEmpty()) {
      throw new CommandFailure(1, "Unknown job signal: " + given.value("signal").orElse(""));
    }
    filter = new CancelFilter(cluster, call, given);
  }

  /** Cancels what those ids name, which are these jobs, in the caller's name. */
  static void cancel(EmulatedCluster cluster, List<JobView> jobs, List<String> ids) {
    for (JobView job : jobs) {
      job.details().run(job.id(), job.restarts()).setCancelledBy((int) cluster.user().uid());
    }
    var unused = cluster.command("scancel " + String.join(" ", ids));
  }

  int run() {
    List<CancelTarget> targets = CancelTarget.parse(call, given.operands());
    if (targets.isEmpty() && filter.isEmpty()) {
      throw call.failure(1, "No job identification provided");
    }
    Options.namesCluster(call, given, cluster.view());
    cluster.shieldFromOwnJob(call);
    Optional<String> failure = cluster.awaitController();
    if (failure.isPresent() && !filter.isEmpty()) {
      throw new CommandFailure(1, "slurm_load_jobs error: " + failure.get());
    } else if (failure.isPresent()) {
      // The status is the low byte of Slurm's error number.
      int code =
          failure.get().startsWith("Socket") ? 140 : failure.get().startsWith("Unable") ? 8 : 235;
      targets.forEach(target -> fail("job id " + target, failure.get(), code));
      return status;
    }
    targets.forEach(this::act);
    if (targets.isEmpty()) {
      cluster.view().jobs().stream()
          .filter(job -> filter.takes(job) && isLive(job))
          .filter(job -> given.has("user") || isOwn(job))
          // Else a waiting job could start in the place of one that has just gone.
          .sorted(Comparator.comparing(JobView::hasNodes))
          .forEach(job -> act(job.label(), List.of(job), idsOf(job)));
    }
    if (!doomedIds.isEmpty()) {
      cancel(cluster, doomed, doomedIds);
    }
    return status;
  }

  private void act(CancelTarget target) {
    List<JobView> all = target.jobs(cluster.view());
    List<JobView> live = all.stream().filter(job -> isLive(job) && filter.takes(job)).toList();
    boolean strict = signal.isPresent() || given.has("batch") || !filter.isEmpty();
    if (target.step().isPresent()) {
      actOnStep(target, live);
    } else if (!live.isEmpty()) {
      boolean whole = filter.isEmpty() || target.task().isPresent();
      act(
          target.toString(),
          live,
          whole
              ? List.of(target.jobText())
              : live.stream().flatMap(job -> idsOf(job).stream()).toList());
    } else if (strict && all.stream().noneMatch(this::isLive)) {
      fail("job id " + target, UNKNOWN, 1);
    } else if (given.has("verbose") && filter.isEmpty()) {
      announce("job " + target);
      fail(
          "job id " + target,
          all.isEmpty() ? UNKNOWN : "Job/step already completing or completed",
          0);
    }
  }

  private void act(String label, List<JobView> jobs, List<String> ids) {
    announce("job " + label);
    int number = signal.orElse(Signals.KILL);
    if (!jobs.stream().allMatch(this::isOwn)) {
      fail("job id " + label, "Access/permission denied", 210);
    } else if (number == Signals.KILL && (!given.has("batch") || !jobs.get(0).hasNodes())) {
      doomed.addAll(jobs);
      doomedIds.addAll(ids);
    } else if (jobs.stream().noneMatch(JobView::hasNodes) && !awaitStart(jobs.get(0).id())) {
      fail("job id " + label, "Job can not be altered now, try again later", 228);
    } else {
      Target who =
          given.has("full") ? Target.ALL : given.has("batch") ? Target.BATCH : Target.STEPS;
      for (JobView job : jobs) {
        runner.running(job.id()).ifPresent(run -> run.signal(number, who));
        if (number == Signals.STOP || number == Signals.CONT) {
          job.details().run(job.id(), job.restarts()).setStopped(number == Signals.STOP);
        }
      }
    }
  }

  private void actOnStep(CancelTarget target, List<JobView> live) {
    if (live.isEmpty()) {
      fail("job step id " + target, UNKNOWN, 1);
      return;
    }
    announce("step " + target);
    List<Step> steps =
        live.stream()
            .flatMap(job -> runner.running(job.id()).stream())
            .flatMap(run -> run.steps().withId(target.step().getAsInt()).stream())
            .toList();
    if (signal.orElse(Signals.KILL) != Signals.KILL) {
      steps.forEach(step -> step.signal(signal.getAsInt()));
    } else if (steps.isEmpty()) {
      fail("job step id " + target.jobText(), UNKNOWN, 225);
    } else {
      steps.forEach(Step::kill);
    }
  }

  private boolean awaitStart(long id) {
    for (int waited = 0; waited < PATIENCE && isPending(id); waited++) {
      if (call.client().isGone()) {
        return false;
      }
      cluster.sleep(1);
    }
    return !isPending(id);
  }

  private boolean isPending(long id) {
    return cluster.view().job(id).filter(job -> job.state() == JobState.PENDING).isPresent();
  }

  /** An array's own id would take its other tasks too. */
  private List<String> idsOf(JobView job) {
    if (!job.isArray()) {
      return List.of(Long.toString(job.id()));
    }
    boolean wholeArray =
        job.isTaskRange()
            && cluster.view().jobs(job.arrayJobId()).stream()
                .allMatch(other -> !isLive(other) || filter.takes(other));
    return wholeArray
        ? List.of(Long.toString(job.arrayJobId()))
        : Arrays.stream(job.tasks()).mapToObj(task -> job.arrayJobId() + "_" + task).toList();
  }

  private boolean isLive(JobView job) {
    return !job.state().hasEnded();
  }

  private boolean isOwn(JobView job) {
    return Privileges.mayManage(cluster, job);
  }

  private void announce(String what) {
    if (given.has("verbose")) {
      call.printError(
          signal.isPresent()
              ? "scancel: Signal " + signal.getAsInt() + " to " + what
              : "scancel: Terminating " + what);
    }
  }

  private void fail(String what, String reason, int exitStatus) {
    if (!given.has("quiet") || !reason.equals(UNKNOWN)) {
      call.error("Kill job error on " + what + ": " + reason);
    }
    status = Math.max(status, exitStatus);
  }
}
