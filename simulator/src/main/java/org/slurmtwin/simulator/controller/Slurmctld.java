package org.slurmtwin.simulator.controller;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.admin.AdminCommands;
import org.slurmtwin.simulator.controller.admin.ConfigCommands;
import org.slurmtwin.simulator.controller.admin.JobCommands;
import org.slurmtwin.simulator.controller.admin.NodeCommands;
import org.slurmtwin.simulator.controller.admin.ReservationCommands;
import org.slurmtwin.simulator.controller.admin.ReservationPlacement;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.NodeFlag;
import org.slurmtwin.simulator.controller.state.RunningJob;
import org.slurmtwin.simulator.engine.EventQueue;

/**
 * One running daemon, built on saved state. Nothing in it outlives a restart or a reconfiguration.
 */
final class Slurmctld {
  final StateWiring state;
  final PolicyWiring policy;
  final JobWiring jobs;
  final SchedulerWiring schedulers;
  final NodeWiring watchers;
  final AdminCommands commands;
  private @Nullable DiagnosisWiring diagnosis;

  Slurmctld(StateWiring s, ConfigCommands.Reload reload) {
    state = s;
    policy = new PolicyWiring(s);
    jobs = new JobWiring(s, policy);
    schedulers = new SchedulerWiring(s, policy, jobs);
    watchers = new NodeWiring(s, jobs);
    commands =
        new AdminCommands(
            new JobCommands(
                s.clock,
                s.store,
                s.running,
                jobs.liveJobs,
                jobs.admission,
                jobs.validation,
                jobs.eligibility,
                jobs.allocations,
                jobs.suspensions,
                jobs.requeues,
                jobs.termination,
                s.wakeups),
            new NodeCommands(
                s.clock,
                s.store,
                s.nodes,
                s.health,
                jobs.failures,
                jobs.completing,
                watchers.pings,
                watchers.power,
                s.wakeups),
            new ReservationCommands(
                s.clock,
                s.bus,
                s.store,
                s.nodes,
                s.running,
                policy.reservationCheck,
                new ReservationPlacement(s.selector, s.nodes, s.running),
                policy.licenses,
                s.wakeups),
            watchers.reboots,
            new ConfigCommands(s.nodes, s.wakeups, reload));
  }

  /** Works out again all that is not saved. */
  void recover() {
    List<JobRecord> saved = List.copyOf(state.store.jobs.all());
    state.nodes.restore();
    jobs.recovery.restore(saved);
    policy.reservationCheck.reload();
    jobs.recovery.finishInterrupted(saved);
    for (int node = 0; node < state.table.size(); node++) {
      if (state.nodes.is(node, NodeFlag.DOWN | NodeFlag.FUTURE)) {
        jobs.failures.evict(node);
      }
    }
    state.wakeups.nodesUpdated();
    schedulers.main.renewRequest();
  }

  DiagnosisWiring diagnosis() {
    if (diagnosis == null) {
      diagnosis = new DiagnosisWiring(state, policy, jobs);
    }
    return diagnosis;
  }

  void stop() {
    // Brings the phase of backfill up to date, for a daemon that takes over this process.
    schedulers.backfill.stateChanged();
    state.clock.cancelTimers();
  }

  /** The latest second at which a waiting or lost job has something due. */
  long lastAppointment() {
    long limits =
        state.running.byEnd.toList().stream()
            .mapToLong(RunningJob::expiry)
            .filter(end -> end < EventQueue.NEVER)
            .max()
            .orElse(0);
    return Math.max(
        limits, Math.max(state.reviews.lastAppointment(), policy.reservationCheck.lastEnd()));
  }
}
