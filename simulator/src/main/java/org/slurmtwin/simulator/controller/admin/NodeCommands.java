package org.slurmtwin.simulator.controller.admin;

import static org.slurmtwin.simulator.controller.state.NodeFlag.CLOUD;
import static org.slurmtwin.simulator.controller.state.NodeFlag.COMPLETING;
import static org.slurmtwin.simulator.controller.state.NodeFlag.DOUBTED;
import static org.slurmtwin.simulator.controller.state.NodeFlag.DOWN;
import static org.slurmtwin.simulator.controller.state.NodeFlag.DRAIN;
import static org.slurmtwin.simulator.controller.state.NodeFlag.DYNAMIC_NORM;
import static org.slurmtwin.simulator.controller.state.NodeFlag.FAIL;
import static org.slurmtwin.simulator.controller.state.NodeFlag.FUTURE;
import static org.slurmtwin.simulator.controller.state.NodeFlag.HIDDEN;
import static org.slurmtwin.simulator.controller.state.NodeFlag.INVALID_REG;
import static org.slurmtwin.simulator.controller.state.NodeFlag.NOT_ON;
import static org.slurmtwin.simulator.controller.state.NodeFlag.NOT_RESPONDING;
import static org.slurmtwin.simulator.controller.state.NodeFlag.POWERED_DOWN;
import static org.slurmtwin.simulator.controller.state.NodeFlag.POWERING_DOWN;
import static org.slurmtwin.simulator.controller.state.NodeFlag.POWERING_UP;
import static org.slurmtwin.simulator.controller.state.NodeFlag.POWER_DOWN;
import static org.slurmtwin.simulator.controller.state.NodeFlag.POWER_DOWN_ASAP;
import static org.slurmtwin.simulator.controller.state.NodeFlag.POWER_UP;
import static org.slurmtwin.simulator.controller.state.NodeFlag.UNKNOWN;

import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.admin.AdminCommand;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.power.NodeDirectory;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.daemon.SchedulerWakeups;
import org.slurmtwin.simulator.controller.job.CompletingJobs;
import org.slurmtwin.simulator.controller.job.NodeFailures;
import org.slurmtwin.simulator.controller.node.NodeHealth;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.controller.power.PowerSave;
import org.slurmtwin.simulator.controller.slurmd.PingRounds;
import org.slurmtwin.simulator.controller.state.NodeFlag;
import org.slurmtwin.simulator.controller.state.StateStore;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.topology.placement.cluster.Bits;

/** {@code scontrol update NodeName=}. */
public final class NodeCommands {
  private static final String INVALID_STATE = "Invalid node state specified";

  private final DaemonClock clock;
  private final StateStore store;
  private final NodeStates nodes;
  private final NodeHealth health;
  private final NodeFailures failures;
  private final CompletingJobs completing;
  private final PingRounds pings;
  private final @Nullable PowerSave power;
  private final SchedulerWakeups wakeups;

  public NodeCommands(
      DaemonClock clock,
      StateStore store,
      NodeStates nodes,
      NodeHealth health,
      NodeFailures failures,
      CompletingJobs completing,
      PingRounds pings,
      @Nullable PowerSave power,
      SchedulerWakeups wakeups) {
    this.clock = clock;
    this.store = store;
    this.nodes = nodes;
    this.health = health;
    this.failures = failures;
    this.completing = completing;
    this.pings = pings;
    this.power = power;
    this.wakeups = wakeups;
  }

  /** A refusal for one node does not stop the update of the others. */
  @Nullable String update(AdminCommand.UpdateNodes command) {
    Hostlist names =
        NodeDirectory.of(nodes.table.cluster()).resolve(command.namedNodes().toString());
    long[] named = nodes.setOf(names);
    if (Bits.count(named) < names.distinct().size()) {
      return "Invalid node name specified";
    }
    String refusal = null;
    for (int node : Bits.toArray(named)) {
      String reason = command.reason().orElse(nodes.reason(node));
      nodes.setReason(node, reason);
      String own = command.state().isPresent() ? set(node, command.state().get(), reason) : null;
      if (own != null) {
        refusal = own + " (" + nodes.table.name(node) + " is " + nodes.describe(node) + ")";
      }
    }
    wakeups.nodesUpdated();
    wakeups.requestPass();
    store.requestSave(false, true);
    return refusal;
  }

  /** Without power saving, Slurm takes the update and does nothing. */
  @Nullable String updateExclusions(AdminCommand.UpdateExclusions command) {
    return power == null ? null : power.updateExclusions(command);
  }

  private @Nullable String set(int node, AdminCommand.NodeState state, String reason) {
    switch (state) {
      case DOWN -> failures.setDown(node, reason);
      case DRAIN, FAIL -> {
        nodes.change(node, state == AdminCommand.NodeState.DRAIN ? DRAIN : FAIL, DRAIN | FAIL);
        if (nodes.is(node, POWERING_UP | POWERED_DOWN)) {
          failures.evictConfiguring(node);
        }
      }
      case UNDRAIN -> {
        if (!nodes.is(node, DRAIN) || nodes.is(node, INVALID_REG)) {
          return INVALID_STATE;
        }
        nodes.change(node, 0, DRAIN);
      }
      case FUTURE -> {
        failures.evict(node);
        nodes.change(node, FUTURE, ~(CLOUD | DYNAMIC_NORM | COMPLETING));
        completing.abandon(node);
      }
      case RESUME, IDLE -> {
        return resume(node, state == AdminCommand.NodeState.IDLE);
      }
      default -> {
        return setPower(node, state);
      }
    }
    return null;
  }

  private @Nullable String resume(int node, boolean evenIfHealthy) {
    if (nodes.is(node, POWERING_DOWN)) {
      nodes.change(node, POWERED_DOWN, POWERING_DOWN | INVALID_REG);
      nodes.setIdleSince(node, EventQueue.NEVER);
    } else if (nodes.is(node, INVALID_REG)
        || !(evenIfHealthy
            || nodes.is(node, DOWN | DRAIN | FAIL | FUTURE | NodeFlag.REBOOT_REQUESTED))) {
      return INVALID_STATE;
    }
    nodes.setReason(node, "");
    nodes.change(
        node,
        nodes.is(node, NOT_ON) ? 0 : NOT_RESPONDING,
        DOWN | DRAIN | FAIL | FUTURE | HIDDEN | UNKNOWN | NodeFlag.ANY_REBOOT);
    if (!nodes.is(node, NOT_ON)) {
      nodes.setIdleSince(node, clock.now());
      health.responses.answered(node, clock.now() - 1);
      pings.request();
    }
    return null;
  }

  private @Nullable String setPower(int node, AdminCommand.NodeState state) {
    if (power == null) {
      return "Power saving is off, as ResumeProgram or SuspendProgram is not set";
    }
    if (state == AdminCommand.NodeState.POWER_UP) {
      nodes.change(node, nodes.is(node, POWERED_DOWN | POWERING_UP) ? POWER_UP : 0, 0);
    } else if (!nodes.is(node, POWERING_DOWN)) {
      if (state == AdminCommand.NodeState.POWER_DOWN_FORCE) {
        failures.evict(node);
        nodes.change(node, 0, POWERING_UP | DOUBTED);
      }
      boolean asap = state == AdminCommand.NodeState.POWER_DOWN_ASAP;
      nodes.change(node, POWER_DOWN | (asap ? DRAIN | POWER_DOWN_ASAP : 0), POWER_UP);
    }
    power.scanAtOnce();
    return null;
  }
}
