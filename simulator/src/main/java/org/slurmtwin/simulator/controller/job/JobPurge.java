package org.slurmtwin.simulator.controller.job;

import java.util.ArrayDeque;
import org.slurmtwin.simulator.controller.config.JobConfig;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.daemon.SchedulerWakeups;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.JobTable;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.engine.Timer;

/**
 * Every minute, or each MinJobAge if that is shorter: forgets the jobs that ended MinJobAge ago.
 */
public final class JobPurge {
  private final long period;

  private final long minJobAge;
  private final DaemonClock clock;
  private final JobTable jobs;
  private final SchedulerWakeups wakeups;
  private final ArrayDeque<JobRecord> ended = new ArrayDeque<>();
  private final Timer timer;

  public JobPurge(JobConfig config, DaemonClock clock, JobTable jobs, SchedulerWakeups wakeups) {
    minJobAge = config.minJobAge();
    period = Math.max(10, Math.min(60, minJobAge));
    this.clock = clock;
    this.jobs = jobs;
    this.wakeups = wakeups;
    timer = clock.routine(Phase.PING, this::purge);
  }

  void add(JobRecord job) {
    ended.add(job);
    if (!timer.isSet()) {
      schedule();
    }
  }

  void remove(JobRecord job) {
    ended.remove(job);
  }

  private void purge() {
    while (!ended.isEmpty() && ended.element().endedAt + minJobAge <= clock.now()) {
      JobRecord job = ended.remove();
      // An array answers to its id for as long as any of its tasks does.
      if (job.array != null && job.root() == job && job.array.active > 0) {
        job.endedAt = clock.now();
        ended.add(job);
      } else {
        jobs.purge(job);
      }
    }
    wakeups.jobsUpdated();
    if (!ended.isEmpty()) {
      schedule();
    }
  }

  private void schedule() {
    timer.at(clock.nextPeriodic(Phase.PING, ended.element().endedAt + minJobAge, period));
  }
}
