package org.slurmtwin.simulator.controller.job;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slurmtwin.simulator.controller.config.JobConfig;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.daemon.SchedulerWakeups;
import org.slurmtwin.simulator.controller.node.NodeHealth;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.controller.rpc.NodeRpc;
import org.slurmtwin.simulator.controller.state.JobArray;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.JobReviews;
import org.slurmtwin.simulator.controller.state.Launch;
import org.slurmtwin.simulator.controller.state.NodeFlag;
import org.slurmtwin.simulator.controller.state.SavedJobState;
import org.slurmtwin.simulator.controller.state.StateStore;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.engine.Timer;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.JobResources;

/** COMPLETING: a job's nodes are closed from its end until each confirms that it is gone. */
public final class CompletingJobs {
  private static final int RESEND_PERIOD = 60;

  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Awaited(long[] nodes, long since) {}

  private final JobConfig config;
  private final DaemonClock clock;
  private final NodeRpc rpc;
  private final StateStore store;
  private final NodeStates nodes;
  private final NodeHealth health;
  private final JobReviews reviews;
  private final LiveJobs liveJobs;
  private final Requeues requeues;
  private final SchedulerWakeups wakeups;
  private final Map<JobRecord, Awaited> awaited = new LinkedHashMap<>();
  private final int[] jobsOn;
  private final Timer resend;

  public CompletingJobs(
      JobConfig config,
      DaemonClock clock,
      NodeRpc rpc,
      StateStore store,
      NodeStates nodes,
      NodeHealth health,
      JobReviews reviews,
      LiveJobs liveJobs,
      Requeues requeues,
      SchedulerWakeups wakeups) {
    this.config = config;
    this.clock = clock;
    this.rpc = rpc;
    this.store = store;
    this.nodes = nodes;
    this.health = health;
    this.reviews = reviews;
    this.liveJobs = liveJobs;
    this.requeues = requeues;
    this.wakeups = wakeups;
    jobsOn = new int[nodes.table.size()];
    resend = clock.routine(Phase.PING, this::resend);
  }

  /** Asks the job's nodes to clean up. */
  void begin(JobRecord job) {
    JobResources allocation = job.allocation();
    if (rpc.cleanUp(job.launch(), nodes.reachable)) {
      health.answered(allocation, clock.now());
      finish(job, config.hasEpilog());
      return;
    }
    long[] asked = nodes.emptySet();
    for (int k = 0; k < allocation.size(); k++) {
      int node = allocation.node(k);
      if (Bits.has(nodes.reachable, node)) {
        Bits.add(asked, node);
        jobsOn[node]++;
        nodes.change(node, NodeFlag.COMPLETING, 0);
      }
    }
    awaited.put(job, new Awaited(asked, clock.now()));
    resend.noLaterThan(
        clock.nextPeriodic(Phase.PING, clock.now() + config.cleanUpTimeout(), RESEND_PERIOD));
  }

  /** {@code killed} if the node had processes to end, and so sent a report of its own. */
  public void confirmed(Launch launch, int node, boolean killed) {
    if (launch.isCurrent()) {
      release(launch.record(), node, killed || config.hasEpilog());
    }
  }

  /** Stops waiting for a node that is down or off. */
  public void abandon(int node) {
    if (jobsOn[node] > 0) {
      List.copyOf(awaited.keySet()).forEach(job -> release(job, node, false));
    }
  }

  /** Whether CompleteWait holds both schedulers. */
  public boolean stallsScheduling() {
    return config.completeWait() > 0
        && awaited.values().stream()
            .anyMatch(job -> job.since + config.completeWait() > clock.now());
  }

  private void release(JobRecord job, int node, boolean reported) {
    Awaited left = awaited.get(job);
    if (left == null || !Bits.has(left.nodes, node)) {
      return;
    }
    Bits.remove(left.nodes, node);
    if (--jobsOn[node] == 0) {
      nodes.change(node, 0, NodeFlag.COMPLETING);
      if (!nodes.is(node, NodeFlag.POWERED_DOWN)) {
        nodes.setIdleSince(node, clock.now());
      }
    }
    if (Bits.isEmpty(left.nodes)) {
      awaited.remove(job);
      finish(job, reported);
    }
  }

  /** {@code reported} if the last node sent a message of its own, which runs a pass at once. */
  private void finish(JobRecord job, boolean reported) {
    SavedJobState status = store.edit(job);
    status.completing = false;
    status.launch = null;
    status.allocation = null;
    JobArray array = job.countsAgainst;
    if (array != null) {
      array.active--;
      if (array.room() == 1) {
        reviews.review(array.root());
        array.waitingAlone.forEach(reviews::review);
      }
    }
    if (status.state == JobState.PENDING) {
      requeues.resubmit(job);
    } else {
      liveJobs.retire(job);
    }
    if (reported) {
      wakeups.passAtOnce();
    } else {
      wakeups.requestPass();
    }
  }

  private void resend() {
    for (JobRecord job : List.copyOf(awaited.keySet())) {
      Awaited left = requireNonNull(awaited.get(job));
      long[] asked = left.nodes.clone();
      if (left.since + config.cleanUpTimeout() <= clock.now() && rpc.cleanUp(job.launch(), asked)) {
        for (int node : Bits.toArray(asked)) {
          health.answered(node, clock.now());
          release(job, node, config.hasEpilog());
        }
      }
    }
    if (!awaited.isEmpty()) {
      resend.at(clock.now() + RESEND_PERIOD);
    }
  }
}
