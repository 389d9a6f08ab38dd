package org.slurmtwin.simulator.controller.job;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.rpc.NodeRpc;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.PartitionRecord;
import org.slurmtwin.simulator.controller.state.RunningJobs;
import org.slurmtwin.simulator.controller.state.SavedJobState;
import org.slurmtwin.simulator.controller.state.StateStore;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.topology.placement.cluster.JobResources;

/** Suspended jobs. They give up their CPUs, and their limit stands still until they go on. */
public final class Suspensions {
  private final DaemonClock clock;
  private final NodeRpc rpc;
  private final StateStore store;
  private final RunningJobs running;
  private final Allocations allocations;
  private final JobEventEmitter events;
  private final Map<JobRecord, PartitionRecord> suspended = new LinkedHashMap<>();

  public Suspensions(
      DaemonClock clock,
      NodeRpc rpc,
      StateStore store,
      RunningJobs running,
      Allocations allocations,
      JobEventEmitter events) {
    this.clock = clock;
    this.rpc = rpc;
    this.store = store;
    this.running = running;
    this.allocations = allocations;
    this.events = events;
  }

  public void suspend(JobRecord job, boolean byAdmin) {
    suspended.put(job, requireNonNull(running.of(job)).partition);
    SavedJobState status = store.edit(job);
    status.state = JobState.SUSPENDED;
    status.suspendedAt = clock.now();
    status.suspendedByAdmin = byAdmin;
    status.waits = status.waits.started(clock.now());
    allocations.release(job);
    rpc.pause(job.launch(), true);
    events.suspended(job);
  }

  /** Lets a job go on as soon as its CPUs are free. */
  public void resume(JobRecord job) {
    store.edit(job).suspendedByAdmin = false;
    resumeThoseThatFit();
  }

  public List<JobRecord> on(int node) {
    return suspended.isEmpty()
        ? List.of()
        : suspended.keySet().stream().filter(job -> job.hasNode(node)).toList();
  }

  /** Takes in a job that was saved as suspended. */
  void restore(JobRecord job, PartitionRecord partition) {
    suspended.put(job, partition);
  }

  void jobEnded(JobRecord job) {
    if (!suspended.isEmpty()) {
      suspended.remove(job);
      resumeThoseThatFit();
    }
  }

  private void resumeThoseThatFit() {
    for (JobRecord job : List.copyOf(suspended.keySet())) {
      if (!job.status.suspendedByAdmin && hasRoom(job.allocation())) {
        SavedJobState status = store.edit(job);
        status.state = JobState.RUNNING;
        status.suspendedFor += clock.now() - status.suspendedAt;
        status.waits = status.waits.stopped(clock.now());
        allocations.occupy(job, requireNonNull(suspended.remove(job)));
        rpc.pause(job.launch(), false);
        events.started(job);
      }
    }
  }

  private boolean hasRoom(JobResources allocation) {
    return IntStream.range(0, allocation.size())
        .allMatch(k -> running.load.freeCpus(allocation.node(k)) >= allocation.heldCpus(k));
  }
}
