package org.slurmtwin.simulator.controller;

/**
 * What an admin or an autoscaler can learn by asking the controller. Ask for a new one each time.
 */
public final class ControllerView {
  private final Daemon daemon;

  ControllerView(Daemon daemon) {
    this.daemon = daemon;
  }

  /** As {@code sinfo -O statecomplete} prints it. */
  public String nodeState(int node) {
    return daemon.nodes.describe(node);
  }

  public String nodeReason(int node) {
    return daemon.nodes.reason(node);
  }

  public boolean hasSuspendedJob(int node) {
    return !daemon.suspensions.on(node).isEmpty();
  }

  /** The present value of SuspendExcNodes, SuspendExcParts or SuspendExcStates. */
  public String exclusions(String key) {
    PowerScan scan = daemon.power.scan();
    return scan == null ? "" : scan.exclusions.text(key);
  }
}
