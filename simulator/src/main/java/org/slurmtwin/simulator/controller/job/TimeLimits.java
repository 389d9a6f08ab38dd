package org.slurmtwin.simulator.controller.job;

import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.policy.ReservationCheck;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.JobsByEnd;
import org.slurmtwin.simulator.controller.state.RunningJob;
import org.slurmtwin.simulator.controller.state.RunningJobs;
import org.slurmtwin.simulator.event.JobState;

/** The check, every 30 s, that starts jobs whose nodes are up and kills those past their limit. */
public final class TimeLimits {
  private final DaemonClock clock;
  private final JobsByEnd running;
  private final Allocations allocations;
  private final JobLauncher launcher;
  private final JobTermination termination;
  private final Evictions evictions;
  private final ReservationCheck reservations;

  public TimeLimits(
      DaemonClock clock,
      RunningJobs running,
      Allocations allocations,
      JobLauncher launcher,
      JobTermination termination,
      Evictions evictions,
      ReservationCheck reservations) {
    this.clock = clock;
    this.running = running.byEnd;
    this.allocations = allocations;
    this.launcher = launcher;
    this.termination = termination;
    this.evictions = evictions;
    this.reservations = reservations;
  }

  public void check() {
    launcher.launchBooted();
    evictions.endGraceTimes();
    long now = clock.now();
    for (int i = 0; i < running.size() && running.end(i) <= now; i++) {
      RunningJob one = running.get(i);
      if (one.job.status.state == JobState.RUNNING && one.expiry() <= now) {
        termination.end(one.job, JobState.TIMEOUT, false);
        // A leader takes its components with it, wherever they stand in the list.
        i = one.job.isComponent() ? -1 : i - 1;
      }
    }
    for (JobRecord job : reservations.takeEvicted()) {
      if (!job.status.state.hasEnded()) {
        termination.end(job, JobState.TIMEOUT, false);
      }
    }
    allocations.scheduleCheck();
  }
}
