package org.slurmtwin.simulator.controller.job;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.slurmtwin.simulator.controller.config.PreemptConfig;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.daemon.TimeLimitTimer;
import org.slurmtwin.simulator.controller.policy.PreemptRules;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.RunningJob;
import org.slurmtwin.simulator.controller.state.RunningJobs;
import org.slurmtwin.simulator.controller.state.StateStore;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.event.JobState;

/** Requeues or cancels a job that has been chosen for preemption, after its GraceTime. */
public final class Evictions {
  private final PreemptRules rules;
  private final DaemonClock clock;
  private final StateStore store;
  private final RunningJobs running;

  private final Requeues requeues;
  private final JobTermination termination;
  private final TimeLimitTimer timeLimits;
  private final List<JobRecord> inGrace = new ArrayList<>();

  public Evictions(
      PreemptRules rules,
      DaemonClock clock,
      StateStore store,
      RunningJobs running,
      Requeues requeues,
      JobTermination termination,
      TimeLimitTimer timeLimits) {
    this.rules = rules;
    this.clock = clock;
    this.store = store;
    this.running = running;

    this.requeues = requeues;
    this.termination = termination;
    this.timeLimits = timeLimits;
  }

  public void preempt(RunningJob victim) {
    JobRecord job = victim.job;
    if (!job.status.state.holdsNodes()) {
      return; // it went with another component of its heterogeneous job
    }

    if (job.status.preemptAt == EventQueue.NEVER) {
      store.edit(job).preemptAt = clock.now() + rules.graceTime(victim);
      inGrace.add(job);
    }
    if (job.status.preemptAt > clock.now()) {
      timeLimits.checkFrom(job.status.preemptAt);
      return;
    }
    evictNow(victim);
  }

  /** Gives the job no GraceTime, or no more of it. */
  public void evictNow(RunningJob victim) {
    JobRecord job = victim.job;
    inGrace.remove(job);
    store.edit(job).preemptAt = clock.now();
    boolean requeue = rules.modeOf(victim) == PreemptConfig.Mode.REQUEUE && requeues.isAllowed(job);
    boolean neverRan = !requeue && job.status.state == JobState.CONFIGURING;
    termination.end(job, neverRan ? JobState.CANCELLED : JobState.PREEMPTED, requeue);
  }

  /** Takes in a running job from saved state, whose grace time may have begun. */
  void restore(JobRecord job) {
    if (job.status.preemptAt != EventQueue.NEVER) {
      inGrace.add(job);
      timeLimits.checkFrom(job.status.preemptAt);
    }
  }

  void endGraceTimes() {
    if (!inGrace.isEmpty()) {
      inGrace.removeIf(job -> running.of(job) == null || job.status.preemptAt == EventQueue.NEVER);
      List.copyOf(inGrace).stream()
          .map(running::of)
          .filter(Objects::nonNull)
          .forEach(this::preempt);
    }
  }
}
