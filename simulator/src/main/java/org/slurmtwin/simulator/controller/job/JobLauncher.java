package org.slurmtwin.simulator.controller.job;

import java.util.List;
import java.util.Map;
import org.slurmtwin.simulator.controller.config.JobConfig;
import org.slurmtwin.simulator.controller.config.PreemptConfig;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.daemon.SchedulerWakeups;
import org.slurmtwin.simulator.controller.node.NodeHealth;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.controller.reason.PendingReason;
import org.slurmtwin.simulator.controller.rpc.NodeRpc;
import org.slurmtwin.simulator.controller.state.JobArray;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.JobReviews;
import org.slurmtwin.simulator.controller.state.Launch;
import org.slurmtwin.simulator.controller.state.NodeFlag;
import org.slurmtwin.simulator.controller.state.RunningJobs;
import org.slurmtwin.simulator.controller.state.SavedJobState;
import org.slurmtwin.simulator.controller.state.StateStore;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.topology.placement.cluster.JobResources;

/** Gives a job its nodes, and has its script run once they are up. */
public final class JobLauncher {
  private final JobConfig config;
  private final boolean overlapsJobs;
  private final DaemonClock clock;
  private final NodeRpc rpc;
  private final StateStore store;
  private final NodeStates nodes;
  private final NodeHealth health;
  private final RunningJobs running;
  private final JobReviews reviews;
  private final LiveJobs liveJobs;
  private final Eligibility eligibility;
  private final Allocations allocations;
  private final JobEventEmitter events;
  private final SchedulerWakeups wakeups;

  public JobLauncher(
      JobConfig config,
      PreemptConfig preempt,
      DaemonClock clock,
      NodeRpc rpc,
      StateStore store,
      NodeStates nodes,
      NodeHealth health,
      RunningJobs running,
      JobReviews reviews,
      LiveJobs liveJobs,
      Eligibility eligibility,
      Allocations allocations,
      JobEventEmitter events,
      SchedulerWakeups wakeups) {
    this.config = config;
    overlapsJobs = preempt.overlapsJobs();
    this.clock = clock;
    this.rpc = rpc;
    this.store = store;
    this.nodes = nodes;
    this.health = health;
    this.running = running;
    this.reviews = reviews;
    this.liveJobs = liveJobs;
    this.eligibility = eligibility;
    this.allocations = allocations;
    this.events = events;
    this.wakeups = wakeups;
  }

  /** Gives the entry's job, or the next task of its array, these nodes. Returns that record. */
  public JobRecord allocate(JobQueueEntry entry, JobResources allocation, long limit) {
    return allocate(entry, allocation, limit, allocations.needsBoot(allocation));
  }

  /** Gives each component of a heterogeneous job its nodes. None runs until all have booted. */
  public void allocateTogether(Map<JobQueueEntry, JobResources> components) {
    boolean boots = components.values().stream().anyMatch(allocations::needsBoot);
    components.forEach((entry, nodes) -> allocate(entry, nodes, entry.shortestLimit, boots));
  }

  private JobRecord allocate(
      JobQueueEntry entry, JobResources allocation, long limit, boolean boots) {
    JobRecord job = takeFromQueue(entry.job);
    SavedJobState status = store.edit(job);
    status.partition = entry.partition.name();
    status.reservation = entry.reservation;
    status.exclusiveUser = entry.request.exclusiveUser();
    status.allocation = overlapsJobs ? allocation.overlapping() : allocation;
    status.limit = limit;
    status.start = clock.now() - status.headStart;
    status.suspendedFor = 0;
    status.preemptAt = EventQueue.NEVER;
    status.launch = new Launch(job, allocation, Math.max(0, job.job.runtime() - status.headStart));
    status.state = boots ? JobState.CONFIGURING : JobState.RUNNING;
    job.reason = PendingReason.NONE;
    allocations.occupy(job, entry.partition, entry.limits);
    for (int k = 0; entry.partition.powerDownOnIdle && k < allocation.size(); k++) {
      nodes.change(allocation.node(k), NodeFlag.POWER_DOWN, 0);
    }
    if (status.state == JobState.CONFIGURING) {
      events.configuring(job);
    } else {
      launch(job);
    }
    return job;
  }

  /** Starts the jobs whose nodes have booted. Their time limits begin again. */
  void launchBooted() {
    if (allocations.configuring().isEmpty()) {
      return;
    }
    for (JobRecord job : List.copyOf(allocations.configuring())) {
      if (!awaitsBoot(job) && job.components.stream().noneMatch(this::awaitsBoot)) {
        allocations.configuring().remove(job);
        SavedJobState status = store.edit(job);
        status.state = JobState.RUNNING;
        status.start = clock.now() - status.headStart;
        running.update(job);
        wakeups.jobsUpdated();
        launch(job);
      }
    }
  }

  private boolean awaitsBoot(JobRecord job) {
    return job.status.state == JobState.CONFIGURING && allocations.needsBoot(job.allocation());
  }

  private JobRecord takeFromQueue(JobRecord waiting) {
    JobRecord job = waiting.count() > 1 ? liveJobs.splitOff(waiting) : waiting;
    liveJobs.dequeue(job);
    JobArray array = job.countsAgainst;
    if (array != null) {
      array.active++;
      JobRecord root = array.root();
      if (root.queued && (array.room() <= 0 || !root.status.dependencies.isEmpty())) {
        eligibility.test(root);
      }
      if (array.room() <= 0) {
        List.copyOf(array.waitingAlone).stream()
            .filter(task -> task.queued)
            .forEach(eligibility::test);
      }
    }
    return job;
  }

  private void launch(JobRecord job) {
    Launch launch = job.launch();
    job.lastSeen = clock.now();
    job.status.waits = job.status.waits.stopped(job.status.start);
    events.started(job);
    reviews.reviewDependentsOf(job);
    if (rpc.launch(launch) && config.launchIsAnAnswer()) {
      health.answered(launch.firstNode(), clock.now());
    }
  }
}
