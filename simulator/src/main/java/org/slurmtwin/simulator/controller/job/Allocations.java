package org.slurmtwin.simulator.controller.job;

import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.accounting.LimitContext;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.daemon.TimeLimitTimer;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.controller.policy.Associations;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.PartitionRecord;
import org.slurmtwin.simulator.controller.state.RunningJobs;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.JobResources;

/** Counts a job's nodes as in use or as free, and keeps the time-limit check in step. */
public final class Allocations {
  private final DaemonClock clock;
  private final RunningJobs running;
  private final NodeStates nodes;
  private final Associations associations;
  private final TimeLimitTimer timeLimits;
  private final Set<JobRecord> configuring = new LinkedHashSet<>();

  public Allocations(
      DaemonClock clock,
      RunningJobs running,
      NodeStates nodes,
      Associations associations,
      TimeLimitTimer timeLimits) {
    this.clock = clock;
    this.running = running;
    this.nodes = nodes;
    this.associations = associations;
    this.timeLimits = timeLimits;
  }

  /** The jobs that wait for their nodes to boot, in order of allocation. */
  public Set<JobRecord> configuring() {
    return configuring;
  }

  void occupy(JobRecord job, PartitionRecord partition) {
    occupy(job, partition, associations.of(job, partition));
  }

  void occupy(JobRecord job, PartitionRecord partition, @Nullable LimitContext limits) {
    running.add(job, partition, limits);
    if (job.status.state == JobState.CONFIGURING) {
      configuring.add(job);
    }
    nodes.useChanged(job.allocation(), false);
    scheduleCheck();
  }

  /** The job has been suspended or resumed. */
  void update(JobRecord job) {
    running.update(job);
    nodes.useChanged(job.allocation(), job.status.suspendedByAdmin);
    scheduleCheck();
  }

  /** A job whose partition is gone was not counted. */
  void release(JobRecord job) {
    configuring.remove(job);
    if (running.of(job) != null) {
      running.remove(job);
    }
    nodes.useChanged(job.allocation(), true);
  }

  /** After a takeover, a job can even be found on nodes that are powering down. */
  boolean needsBoot(JobResources allocation) {
    if (!Bits.isEmpty(nodes.notOn)) {
      for (int k = 0; k < allocation.size(); k++) {
        if (Bits.has(nodes.notOn, allocation.node(k))) {
          return true;
        }
      }
    }
    return false;
  }

  /** Makes sure of the first time-limit check that could find something. */
  public void scheduleCheck() {
    timeLimits.checkFrom(configuring.isEmpty() ? running.byEnd.firstEnd() : clock.now());
  }
}
