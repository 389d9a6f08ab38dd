package org.slurmtwin.simulator.controller;

import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.job.Suspensions;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.controller.power.PowerSave;

/**
 * What an admin or an autoscaler can learn by asking the controller. Ask for a new one each time.
 */
public final class ControllerView {
  private final NodeStates nodes;
  private final Suspensions suspensions;
  private final @Nullable PowerSave power;

  ControllerView(NodeStates nodes, Suspensions suspensions, @Nullable PowerSave power) {
    this.nodes = nodes;
    this.suspensions = suspensions;
    this.power = power;
  }

  /** As {@code sinfo -O statecomplete} prints it. */
  public String nodeState(int node) {
    return nodes.describe(node);
  }

  public String nodeReason(int node) {
    return nodes.reason(node);
  }

  public boolean hasSuspendedJob(int node) {
    return !suspensions.on(node).isEmpty();
  }

  /** The present value of SuspendExcNodes, SuspendExcParts or SuspendExcStates. */
  public String exclusions(String key) {
    return power == null ? "" : power.exclusions(key);
  }
}
