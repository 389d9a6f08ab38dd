package org.slurmtwin.simulator.controller.power;

import static org.slurmtwin.simulator.controller.state.NodeFlag.COMPLETING;
import static org.slurmtwin.simulator.controller.state.NodeFlag.FUTURE;
import static org.slurmtwin.simulator.controller.state.NodeFlag.POWERED_DOWN;
import static org.slurmtwin.simulator.controller.state.NodeFlag.POWERING_DOWN;
import static org.slurmtwin.simulator.controller.state.NodeFlag.POWERING_UP;
import static org.slurmtwin.simulator.controller.state.NodeFlag.POWER_DOWN;
import static org.slurmtwin.simulator.controller.state.NodeFlag.POWER_UP;
import static org.slurmtwin.simulator.controller.state.NodeFlag.UNKNOWN;

import org.slurmtwin.simulator.controller.config.PowerTimes;
import org.slurmtwin.simulator.controller.job.Suspensions;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.controller.state.NodeFlag;
import org.slurmtwin.simulator.engine.EventQueue;

/** When power saving next has something to do with a node. */
public final class PowerSchedule {
  private final PowerTimes times;
  private final NodeStates nodes;
  private final ExcludedNodes excluded;
  private final Suspensions suspensions;

  public PowerSchedule(
      PowerTimes times, NodeStates nodes, ExcludedNodes excluded, Suspensions suspensions) {
    this.times = times;
    this.nodes = nodes;
    this.excluded = excluded;
    this.suspensions = suspensions;
  }

  /** The first second in which a scan would act on the node, if nothing changes. */
  public long dueAt(int node) {
    if (nodes.is(node, POWERING_UP)) {
      return nodes.is(node, POWER_UP) ? 0 : nodes.calledAt(node) + times.resumeTimeout(node) + 1;
    }
    if (nodes.is(node, POWERING_DOWN)) {
      return nodes.calledAt(node) + times.suspendTimeout(node) + 1;
    }
    if (!nodes.isIdle(node)) {
      return nodes.is(node, POWERED_DOWN) ? 0 : EventQueue.NEVER;
    }
    if (nodes.is(
        node, COMPLETING | UNKNOWN | FUTURE | NodeFlag.REBOOT_REQUESTED | NodeFlag.REBOOT_ISSUED)) {
      return EventQueue.NEVER;
    }
    if (nodes.is(node, POWER_DOWN | POWER_UP)) {
      return 0;
    }
    boolean staysAsItIs =
        nodes.is(node, POWERED_DOWN) || excluded.covers(node) || !suspensions.on(node).isEmpty();
    return staysAsItIs ? EventQueue.NEVER : nodes.idleSince(node) + times.suspendTime(node) + 1;
  }
}
