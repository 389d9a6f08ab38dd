package org.slurmtwin.simulator.controller;

import static org.slurmtwin.simulator.controller.NodeFlag.CLOUD;
import static org.slurmtwin.simulator.controller.NodeFlag.COMPLETING;
import static org.slurmtwin.simulator.controller.NodeFlag.DOUBTED;
import static org.slurmtwin.simulator.controller.NodeFlag.DOWN;
import static org.slurmtwin.simulator.controller.NodeFlag.DRAIN;
import static org.slurmtwin.simulator.controller.NodeFlag.DYNAMIC_NORM;
import static org.slurmtwin.simulator.controller.NodeFlag.FAIL;
import static org.slurmtwin.simulator.controller.NodeFlag.FUTURE;
import static org.slurmtwin.simulator.controller.NodeFlag.HIDDEN;
import static org.slurmtwin.simulator.controller.NodeFlag.INVALID_REG;
import static org.slurmtwin.simulator.controller.NodeFlag.NOT_ON;
import static org.slurmtwin.simulator.controller.NodeFlag.NOT_RESPONDING;
import static org.slurmtwin.simulator.controller.NodeFlag.POWERED_DOWN;
import static org.slurmtwin.simulator.controller.NodeFlag.POWERING_DOWN;
import static org.slurmtwin.simulator.controller.NodeFlag.POWERING_UP;
import static org.slurmtwin.simulator.controller.NodeFlag.POWER_DOWN;
import static org.slurmtwin.simulator.controller.NodeFlag.POWER_DOWN_ASAP;
import static org.slurmtwin.simulator.controller.NodeFlag.POWER_UP;
import static org.slurmtwin.simulator.controller.NodeFlag.UNKNOWN;

import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.admin.AdminCommand;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.power.NodeDirectory;
import org.slurmtwin.simulator.engine.Agenda;
import org.slurmtwin.topology.placement.cluster.Bits;

/** {@code scontrol update NodeName=}. */
final class NodeCommands {
  private static final String INVALID_STATE = "Invalid node state specified";

  private final Context context;
  private final Daemon daemon;
  private final Nodes nodes;

  NodeCommands(Context context, Daemon daemon) {
    this.context = context;
    this.daemon = daemon;
    nodes = daemon.nodes;
  }

  /** Returns Slurm's refusal, if it refuses for any of the nodes. */
  @Nullable String update(AdminCommand.UpdateNodes command) {
    Hostlist names = NodeDirectory.of(context.cluster()).resolve(command.namedNodes().toString());
    long[] named = nodes.maskOf(names);
    if (Bits.count(named) < names.distinct().size()) {
      return "Invalid node name specified";
    }
    String refusal = null;
    for (int node = Bits.next(named, 0); node >= 0; node = Bits.next(named, node + 1)) {
      String reason = command.reason().orElse(nodes.reason(node));
      nodes.setReason(node, reason);
      String own = command.state().isPresent() ? set(node, command.state().get(), reason) : null;
      refusal =
          own == null
              ? refusal
              : own + " (" + context.table().name(node) + " is " + nodes.describe(node) + ")";
    }
    context.changes().nodeChanged();
    context.changes().requestPass();
    context.store().requestSave(false, true);
    return refusal;
  }

  private @Nullable String set(int node, AdminCommand.NodeState state, String reason) {
    switch (state) {
      case DOWN -> daemon.failures.setDown(node, reason);
      case DRAIN, FAIL -> {
        nodes.change(node, state == AdminCommand.NodeState.DRAIN ? DRAIN : FAIL, DRAIN | FAIL);
        if (nodes.is(node, POWERING_UP | POWERED_DOWN)) {
          daemon.failures.evict(node, true);
        }
      }
      case UNDRAIN -> {
        if (!nodes.is(node, DRAIN) || nodes.is(node, INVALID_REG)) {
          return INVALID_STATE;
        }
        nodes.change(node, 0, DRAIN);
      }
      case FUTURE -> {
        daemon.failures.evict(node, false);
        nodes.change(node, FUTURE, ~(CLOUD | DYNAMIC_NORM | COMPLETING));
        daemon.cleanUps.abandon(node);
      }
      case RESUME, IDLE -> {
        return resume(node, state == AdminCommand.NodeState.IDLE);
      }
      default -> {
        return power(node, state);
      }
    }
    return null;
  }

  private @Nullable String resume(int node, boolean evenIfHealthy) {
    if (nodes.is(node, POWERING_DOWN)) {
      nodes.change(node, POWERED_DOWN, POWERING_DOWN | INVALID_REG);
      nodes.setIdleSince(node, Agenda.NEVER);
    } else if (nodes.is(node, INVALID_REG)
        || !(evenIfHealthy || nodes.is(node, DOWN | DRAIN | FAIL | FUTURE))) {
      return INVALID_STATE;
    }
    nodes.setReason(node, "");
    nodes.change(
        node,
        nodes.is(node, NOT_ON) ? 0 : NOT_RESPONDING,
        DOWN | DRAIN | FAIL | FUTURE | HIDDEN | UNKNOWN);
    if (!nodes.is(node, NOT_ON)) {
      nodes.setIdleSince(node, context.now());
      daemon.health.answers.answered(node, context.now() - 1);
      daemon.pings.request();
    }
    return null;
  }

  private @Nullable String power(int node, AdminCommand.NodeState state) {
    if (!daemon.power.isEnabled()) {
      return "Power saving is off, as ResumeProgram or SuspendProgram is not set";
    }
    if (state == AdminCommand.NodeState.POWER_UP) {
      nodes.change(node, nodes.is(node, POWERED_DOWN | POWERING_UP) ? POWER_UP : 0, 0);
    } else if (!nodes.is(node, POWERING_DOWN)) {
      if (state == AdminCommand.NodeState.POWER_DOWN_FORCE) {
        daemon.failures.evict(node, false);
        nodes.change(node, 0, POWERING_UP | DOUBTED);
      }
      nodes.change(
          node,
          POWER_DOWN
              | (state == AdminCommand.NodeState.POWER_DOWN_ASAP ? DRAIN | POWER_DOWN_ASAP : 0),
          POWER_UP);
    }
    daemon.power.scanAtOnce();
    return null;
  }
}
