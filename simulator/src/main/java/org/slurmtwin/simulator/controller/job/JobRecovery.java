package org.slurmtwin.simulator.controller.job;

import java.util.List;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.PartitionRecord;
import org.slurmtwin.simulator.controller.state.Partitions;
import org.slurmtwin.simulator.controller.state.SavedJobState;
import org.slurmtwin.simulator.event.JobState;

/** Builds a new controller's queue and load from the saved jobs. */
public final class JobRecovery {
  private final DaemonClock clock;
  private final Partitions partitions;
  private final PartitionAdmission admission;
  private final DependencyResolver dependencies;
  private final LiveJobs liveJobs;
  private final Eligibility eligibility;
  private final Allocations allocations;
  private final Suspensions suspensions;
  private final Evictions evictions;
  private final CompletingJobs completing;
  private final JobTermination termination;

  public JobRecovery(
      DaemonClock clock,
      Partitions partitions,
      PartitionAdmission admission,
      DependencyResolver dependencies,
      LiveJobs liveJobs,
      Eligibility eligibility,
      Allocations allocations,
      Suspensions suspensions,
      Evictions evictions,
      CompletingJobs completing,
      JobTermination termination) {
    this.clock = clock;
    this.partitions = partitions;
    this.admission = admission;
    this.dependencies = dependencies;
    this.liveJobs = liveJobs;
    this.eligibility = eligibility;
    this.allocations = allocations;
    this.suspensions = suspensions;
    this.evictions = evictions;
    this.completing = completing;
    this.termination = termination;
  }

  public void restore(List<JobRecord> jobs) {
    for (JobRecord job : jobs) {
      job.forget();
      if (job.array != null) {
        job.array.active = 0;
      }
    }
    jobs.forEach(this::restore);
  }

  private void restore(JobRecord job) {
    SavedJobState status = job.status;
    if (!status.isOver()) {
      admission.enter(job);
      dependencies.remember(job);
      job.lastSeen = clock.now();
    }
    liveJobs.add(job);
    PartitionRecord partition = partitions.named(status.partition);
    if (status.state == JobState.PENDING) {
      eligibility.update(job);

    } else if (partition != null && status.state.holdsNodes()) {
      allocations.occupy(job, partition);
      suspensions.restore(job);
      evictions.restore(job);
    }
  }

  /** Asks again for the clean-ups that were under way, and ends jobs whose partition is gone. */
  public void finishInterrupted(List<JobRecord> jobs) {
    for (JobRecord job : jobs) {
      if (job.status.completing) {
        completing.begin(job);
      } else if (job.status.state.holdsNodes() && partitions.named(job.status.partition) == null) {
        termination.end(job, JobState.NODE_FAIL, false);
      }
    }
  }
}
