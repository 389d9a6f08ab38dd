package org.slurmtwin.simulator.controller.job;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.daemon.SchedulerWakeups;
import org.slurmtwin.simulator.controller.rpc.NodeRpc;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.RunningJobs;
import org.slurmtwin.simulator.controller.state.SavedJobState;
import org.slurmtwin.simulator.controller.state.StateStore;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.topology.placement.cluster.JobResources;

/**
 * Suspended jobs. Their limits stand still, and they keep their memory, GRES and licences. Only one
 * that scontrol has suspended gives up its CPUs.
 */
public final class Suspensions {
  private final DaemonClock clock;
  private final NodeRpc rpc;
  private final StateStore store;
  private final RunningJobs running;
  private final Allocations allocations;
  private final JobEventEmitter events;
  private final SchedulerWakeups wakeups;
  private final Set<JobRecord> suspended = new LinkedHashSet<>();

  public Suspensions(
      DaemonClock clock,
      NodeRpc rpc,
      StateStore store,
      RunningJobs running,
      Allocations allocations,
      JobEventEmitter events,
      SchedulerWakeups wakeups) {
    this.clock = clock;
    this.rpc = rpc;
    this.store = store;
    this.running = running;
    this.allocations = allocations;
    this.events = events;
    this.wakeups = wakeups;
  }

  /** Stops a running job. scontrol may also take over one that waits for its time slice. */
  public void suspend(JobRecord job, boolean byAdmin) {
    SavedJobState status = store.edit(job);
    status.suspendedByAdmin = byAdmin;
    status.resuming = false;
    if (suspended.add(job)) {
      status.state = JobState.SUSPENDED;
      status.suspendedAt = clock.now();
      status.waits = status.waits.started(clock.now());
      rpc.pause(job.launch(), true);
      events.suspended(job);
    }
    allocations.update(job);
    wakeups.nodesUpdated();
  }

  /** Lets a job that scontrol has suspended go on as soon as its CPUs are free. */
  public void resumeByAdmin(JobRecord job) {
    store.edit(job).resuming = job.status.suspendedByAdmin;
    resumeThoseThatFit();
  }

  /** Lets a job go on now. Its limit ends later by the time that it has stood still. */
  public void resume(JobRecord job) {
    suspended.remove(job);
    SavedJobState status = store.edit(job);
    status.state = JobState.RUNNING;
    status.suspendedByAdmin = false;
    status.resuming = false;
    status.suspendedFor += clock.now() - status.suspendedAt;
    status.waits = status.waits.stopped(clock.now());
    allocations.update(job);
    rpc.pause(job.launch(), false);
    events.started(job);
    wakeups.nodesUpdated();
  }

  public List<JobRecord> on(int node) {
    return suspended.isEmpty()
        ? List.of()
        : suspended.stream().filter(job -> job.hasNode(node)).toList();
  }

  /** Takes in a job that was saved with its nodes. A crash may have undone its last change. */
  void restore(JobRecord job) {
    boolean stopped = job.status.state == JobState.SUSPENDED;
    if (stopped) {
      suspended.add(job);
    }
    rpc.pause(job.launch(), stopped);
  }

  void jobEnded(JobRecord job) {
    job.status.suspendedByAdmin = false;
    job.status.resuming = false;
    if (!suspended.isEmpty()) {
      suspended.remove(job);
      resumeThoseThatFit();
    }
  }

  private void resumeThoseThatFit() {
    for (JobRecord job : List.copyOf(suspended)) {
      if (job.status.resuming && hasRoom(job.allocation())) {
        resume(job);
      }
    }
  }

  private boolean hasRoom(JobResources allocation) {
    return IntStream.range(0, allocation.size())
        .allMatch(k -> running.load.freeCpus(allocation.node(k)) >= allocation.heldCpus(k));
  }
}
