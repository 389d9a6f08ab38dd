package org.slurmtwin.simulator.controller.job;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.slurmtwin.simulator.controller.config.JobConfig;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.controller.reason.PendingReason;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.NodeFlag;
import org.slurmtwin.simulator.controller.state.RunningJobs;
import org.slurmtwin.simulator.controller.state.SavedJobState;
import org.slurmtwin.simulator.controller.state.StateStore;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.topology.placement.cluster.JobResources;

/** What happens to jobs when a node is lost, or has lost their script. */
public final class NodeFailures {
  private final JobConfig config;
  private final DaemonClock clock;
  private final StateStore store;
  private final NodeStates nodes;
  private final RunningJobs running;
  private final Suspensions suspensions;
  private final CompletingJobs completing;
  private final Requeues requeues;
  private final JobTermination termination;
  private final JobEventEmitter events;

  public NodeFailures(
      JobConfig config,
      DaemonClock clock,
      StateStore store,
      NodeStates nodes,
      RunningJobs running,
      Suspensions suspensions,
      CompletingJobs completing,
      Requeues requeues,
      JobTermination termination,
      JobEventEmitter events) {
    this.config = config;
    this.clock = clock;
    this.store = store;
    this.nodes = nodes;
    this.running = running;
    this.suspensions = suspensions;
    this.completing = completing;
    this.requeues = requeues;
    this.termination = termination;
    this.events = events;
  }

  public void setDown(int node, String reason) {
    // Clean-up is sent before the state changes, so a dead node delays the job's other nodes.
    evict(node);
    nodes.setReason(node, reason);
    nodes.change(node, NodeFlag.DOWN | NodeFlag.HIDDEN, NodeFlag.UNKNOWN);
    completing.abandon(node);
    if (nodes.idleSince(node) == EventQueue.NEVER && !nodes.is(node, NodeFlag.NOT_ON)) {
      nodes.setIdleSince(node, clock.now());
    }
  }

  /** Ends the jobs on a node. One with {@code --no-kill} goes on without it, if it can. */
  public void evict(int node) {
    for (JobRecord job : jobsOn(node)) {
      if (survivesWithout(job, node)) {
        shrink(job, node);
      } else {
        fail(job);
      }
    }
  }

  /** Ends only the jobs that still wait for nodes to boot. */
  public void evictConfiguring(int node) {
    for (JobRecord job : jobsOn(node)) {
      if (job.status.state == JobState.CONFIGURING) {
        fail(job);
      }
    }
  }

  /** The first node does not have the job's script. */
  public void scriptLost(JobRecord job) {
    scriptLost(job, requeues.isAllowed(job));
  }

  /** A job that could not be launched is requeued even if it asked not to be. */
  public void launchFailed(JobRecord job) {
    scriptLost(job, true);
  }

  /** Slurm blames a duplicate job id on both: it drains the node and holds the job. */
  public void duplicateJobId(JobRecord job) {
    int node = job.allocation().node(0);
    nodes.setReason(node, "Duplicate jobid");
    nodes.change(node, NodeFlag.DRAIN, 0);
    store.edit(job).hold = PendingReason.LAUNCH_FAILED;
    termination.end(job, JobState.REQUEUED, true);
    store.requestSave(true, true);
  }

  private void scriptLost(JobRecord job, boolean requeue) {
    SavedJobState status = store.edit(job);
    if (requeue
        && !nodes.is(job.allocation().node(0), NodeFlag.CLOUD)
        && ++status.launchFailures >= config.maxBatchRequeue()) {
      status.hold = PendingReason.MAX_REQUEUE;
    }
    termination.end(job, JobState.NODE_FAIL, requeue);
  }

  private List<JobRecord> jobsOn(int node) {
    List<JobRecord> jobs = new ArrayList<>(suspensions.on(node));
    for (int i = 0; !nodes.isIdle(node) && i < running.byEnd.size(); i++) {
      if (running.byEnd.get(i).job.hasNode(node)) {
        jobs.add(running.byEnd.get(i).job);
      }
    }
    return jobs.stream().distinct().sorted(Comparator.comparingLong(job -> job.id)).toList();
  }

  private void fail(JobRecord job) {
    boolean bootFailed = job.status.state == JobState.CONFIGURING;
    termination.end(
        job,
        JobState.NODE_FAIL,
        requeues.isAllowed(job) || (bootFailed && config.requeueOnResumeFailure()));
  }

  private static boolean survivesWithout(JobRecord job, int node) {
    return job.status.state == JobState.RUNNING
        && job.status.request.options().has("no-kill")
        && job.allocation().node(0) != node;
  }

  private void shrink(JobRecord job, int node) {
    JobResources before = job.allocation();
    store.edit(job).allocation = before.without(node);
    running.update(job);
    nodes.useChanged(before.only(node), true);
    events.started(job);
  }
}
