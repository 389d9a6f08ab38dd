package org.slurmtwin.emulator.job;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.host.Signals;
import org.slurmtwin.emulator.job.JobProcesses.Target;
import org.slurmtwin.emulator.view.JobView;
import org.slurmtwin.simulator.controller.state.Launch;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.event.JobState;

/** What the controller tells a job before it ends it: {@code --signal}, and GraceTime's SIGTERM. */
final class EndWarnings {
  /** The controller looks this often, and so warns up to this much earlier than asked. */
  private static final int PERIOD = 30;

  private final EmulatedCluster cluster;
  private final Map<Launch, JobProcesses> unwarned = new LinkedHashMap<>();
  private final Map<Launch, JobProcesses> unpreempted = new LinkedHashMap<>();
  private boolean checkIsSet;

  EndWarnings(EmulatedCluster cluster) {
    this.cluster = cluster;
  }

  void watch(Launch launch, JobProcesses run) {
    if (cluster.view().cluster().settings().has("PreemptType")) {
      unpreempted.put(launch, run);
    }
    if (warningOf(run).isPresent()) {
      unwarned.put(launch, run);
    }
  }

  void forget(Launch launch) {
    unwarned.remove(launch);
    unpreempted.remove(launch);
  }

  void review() {
    for (Launch launch : unpreempted.keySet().stream().filter(Launch::wasPreempted).toList()) {
      Optional.ofNullable(unpreempted.remove(launch)).ifPresent(this::beginGraceTime);
    }
    if (!unwarned.isEmpty() && !checkIsSet) {
      checkIsSet = true;
      long next = EventQueue.onGrid(cluster.simulation().now() + 1, 0, PERIOD);
      cluster.control().at(next, this::check);
    }
  }

  private void beginGraceTime(JobProcesses run) {
    run.signal(Signals.CONT, Target.STEPS);
    run.signal(Signals.TERM, Target.STEPS);
  }

  private void check() {
    checkIsSet = false;
    if (cluster.view().controllerFailure().isPresent()) {
      return;
    }
    for (var entry : List.copyOf(unwarned.entrySet())) {
      JobProcesses run = entry.getValue();
      WarningSignal warning = warningOf(run).orElseThrow();
      if (cluster.view().job(run.job().id()).filter(job -> isDue(job, warning)).isPresent()) {
        unwarned.remove(entry.getKey());
        run.signal(warning.signal(), warning.batchOnly() ? Target.BATCH : Target.STEPS);
      }
    }
  }

  private boolean isDue(JobView job, WarningSignal warning) {
    long end = job.preemptTime() != 0 ? job.preemptTime() : job.expectedEndTime();
    return job.state() == JobState.RUNNING
        && end != 0
        && cluster.view().now() + warning.seconds() + PERIOD >= end;
  }

  private static Optional<WarningSignal> warningOf(JobProcesses run) {
    return WarningSignal.parse(run.job().option("signal"));
  }
}
