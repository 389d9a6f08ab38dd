package org.slurmtwin.simulator.controller.power;

import static org.slurmtwin.simulator.controller.state.NodeFlag.DOUBTED;
import static org.slurmtwin.simulator.controller.state.NodeFlag.DOWN;
import static org.slurmtwin.simulator.controller.state.NodeFlag.DRAIN;
import static org.slurmtwin.simulator.controller.state.NodeFlag.FAIL;
import static org.slurmtwin.simulator.controller.state.NodeFlag.INVALID_REG;
import static org.slurmtwin.simulator.controller.state.NodeFlag.NOT_RESPONDING;
import static org.slurmtwin.simulator.controller.state.NodeFlag.POWERED_DOWN;
import static org.slurmtwin.simulator.controller.state.NodeFlag.POWERING_DOWN;
import static org.slurmtwin.simulator.controller.state.NodeFlag.POWERING_UP;
import static org.slurmtwin.simulator.controller.state.NodeFlag.POWER_DOWN;
import static org.slurmtwin.simulator.controller.state.NodeFlag.POWER_DOWN_ASAP;
import static org.slurmtwin.simulator.controller.state.NodeFlag.POWER_UP;

import java.util.Arrays;
import org.slurmtwin.simulator.controller.config.PowerConfig;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.job.Allocations;
import org.slurmtwin.simulator.controller.job.NodeFailures;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.controller.rpc.NodeRpc;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.engine.EventBus;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.PowerCall;
import org.slurmtwin.topology.placement.cluster.Bits;

/** One scan of power saving: which nodes to resume, to suspend and to give up on. */
public final class PowerScan {
  private final PowerConfig config;
  private final DaemonClock clock;
  private final EventBus bus;
  private final NodeRpc rpc;
  private final NodeStates nodes;
  private final Allocations allocations;
  private final NodeFailures failures;
  private final RateLimit resumes;
  private final RateLimit suspends;
  private final long[] wantedByJobs;
  private final long[] toResume;
  private final long[] toSuspend;
  private final long[] failed;

  public PowerScan(
      PowerConfig config,
      DaemonClock clock,
      EventBus bus,
      NodeRpc rpc,
      NodeStates nodes,
      Allocations allocations,
      NodeFailures failures,
      RateLimit resumes,
      RateLimit suspends) {
    this.config = config;
    this.clock = clock;
    this.bus = bus;
    this.rpc = rpc;
    this.nodes = nodes;
    this.allocations = allocations;
    this.failures = failures;
    this.resumes = resumes;
    this.suspends = suspends;
    wantedByJobs = nodes.emptySet();
    toResume = nodes.emptySet();
    toSuspend = nodes.emptySet();
    failed = nodes.emptySet();
  }

  void run(DueNodes due) {
    claimTokensForJobs();
    due.forEachDue(clock.now(), wantedByJobs, this::act);
    call(PowerCall.SUSPEND, toSuspend);
    call(PowerCall.RESUME, toResume);
    call(PowerCall.RESUME_FAIL, failed);
  }

  /** Jobs claim tokens for their nodes in the order in which they were given them. */
  private void claimTokensForJobs() {
    Arrays.fill(wantedByJobs, 0);
    if (Bits.containsAll(nodes.load.idle(), nodes.off)) {
      return;
    }
    for (JobRecord job : allocations.configuring()) {
      for (int node : job.allocation().nodes()) {
        if (Bits.has(nodes.off, node) && !Bits.has(wantedByJobs, node)) {
          if (!resumes.take(clock.now())) {
            return;
          }
          Bits.add(wantedByJobs, node);
        }
      }
    }
  }

  /** Returns false if the node has to wait for a token. */
  private boolean act(int node) {
    boolean offUnderJob = nodes.is(node, POWERED_DOWN) && !nodes.isIdle(node);
    if (offUnderJob || nodes.is(node, POWER_UP)) {
      if (!Bits.has(wantedByJobs, node) && !resumes.take(clock.now())) {
        return false;
      }
      nodes.markCalled(node);
      nodes.change(node, NOT_RESPONDING | POWERING_UP, POWERED_DOWN | POWER_UP);
      Bits.add(toResume, node);
    } else if (nodes.is(node, POWERING_UP)) {
      failBoot(node);
    } else if (nodes.is(node, POWERING_DOWN)) {
      nodes.setIdleSince(node, EventQueue.NEVER);
      nodes.change(node, POWERED_DOWN, POWERING_DOWN | INVALID_REG);
    } else if (suspends.take(clock.now())) {
      suspend(node);
    } else {
      return false;
    }
    return true;
  }

  private void suspend(int node) {
    int cleared = NOT_RESPONDING | POWER_DOWN | POWER_DOWN_ASAP | POWERED_DOWN;
    if (config.idleOnNodeSuspend()) {
      cleared |= DOWN | DRAIN | FAIL;
    } else if (nodes.is(node, POWER_DOWN_ASAP)) {
      cleared |= DRAIN;
    }
    nodes.markCalled(node);
    nodes.change(node, POWERING_DOWN, cleared);
    if (!nodes.is(node, DOWN | DRAIN | FAIL)) {
      nodes.setReason(node, "");
    }
    Bits.add(toSuspend, node);
  }

  private void failBoot(int node) {
    nodes.change(
        node,
        POWERED_DOWN,
        POWERING_UP | NOT_RESPONDING | DRAIN | POWER_DOWN | POWER_DOWN_ASAP | DOUBTED);
    failures.setDown(node, "ResumeTimeout reached");
    nodes.setIdleSince(node, EventQueue.NEVER);
    Bits.add(failed, node);
  }

  /** Runs a program on the nodes, and empties the set. */
  private void call(PowerCall call, long[] set) {
    if (!Bits.isEmpty(set) && (call != PowerCall.RESUME_FAIL || config.hasResumeFailProgram())) {
      bus.emit(new Event.PowerCalled(clock.now(), call, nodes.namesOf(set)));
      rpc.power(call, Bits.toArray(set));
    }
    Arrays.fill(set, 0);
  }
}
