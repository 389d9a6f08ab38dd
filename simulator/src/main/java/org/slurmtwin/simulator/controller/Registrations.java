package org.slurmtwin.simulator.controller;

import static org.slurmtwin.simulator.controller.NodeFlag.CLOUD;
import static org.slurmtwin.simulator.controller.NodeFlag.DOUBTED;
import static org.slurmtwin.simulator.controller.NodeFlag.DOWN;
import static org.slurmtwin.simulator.controller.NodeFlag.DRAIN;
import static org.slurmtwin.simulator.controller.NodeFlag.FUTURE;
import static org.slurmtwin.simulator.controller.NodeFlag.INVALID_REG;
import static org.slurmtwin.simulator.controller.NodeFlag.MAINTENANCE;
import static org.slurmtwin.simulator.controller.NodeFlag.POWERED_DOWN;
import static org.slurmtwin.simulator.controller.NodeFlag.POWERING_DOWN;
import static org.slurmtwin.simulator.controller.NodeFlag.POWERING_UP;
import static org.slurmtwin.simulator.controller.NodeFlag.UNKNOWN;

import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.topology.placement.cluster.Bits;

/** Holds what a slurmd reports against what the controller believes. */
final class Registrations {
  /** Slurm allows this much beyond BatchStartTimeout before it misses a script. */
  private static final int SLACK = 10;

  private static final int BOOT_MARGIN = 15;

  private final Context context;
  private final Daemon daemon;
  private final Nodes nodes;
  private final long batchStartTimeout;
  private final OptionalLong memoryPercent;
  private final boolean overridden;

  Registrations(Context context, Daemon daemon) {
    this.context = context;
    this.daemon = daemon;
    nodes = daemon.nodes;
    batchStartTimeout = context.seconds("BatchStartTimeout", 10);
    long percent =
        context.settings().options("SlurmctldParameters").number("node_reg_mem_percent", -1);
    memoryPercent = percent < 0 ? OptionalLong.empty() : OptionalLong.of(percent);
    overridden = context.settings().options("SlurmdParameters").has("config_overrides");
  }

  /** Returns whether the two now agree, so that the same report again would change nothing. */
  boolean register(Registration report) {
    int node = report.node();
    if (!context.table().exists(node)
        || nodes.is(node, POWERING_DOWN)
        || (nodes.is(node, POWERING_UP) && report.bootTime() < nodes.calledAt(node))) {
      return false;
    }
    boolean wasUsable = nodes.isUsable(node) && !daemon.health.hasJustAnswered(node);
    boolean wasBooting = nodes.is(node, POWERING_UP | POWERED_DOWN | FUTURE);
    boolean rebooted =
        !wasBooting
            && !nodes.is(node, UNKNOWN)
            && report.bootTime() > daemon.health.answers.of(node);
    boolean agreed = reconcileJobs(report);
    daemon.health.answers.registered(node, context.now());
    Bits.remove(daemon.health.unregistered, node);
    if (wasBooting) {
      nodes.change(node, 0, POWERING_UP | POWERED_DOWN | FUTURE | DOUBTED);
      nodes.setIdleSince(node, context.now());
    }
    String shortage = shortage(report);
    if (shortage != null) {
      refuse(node, shortage, wasBooting);
    } else {
      nodes.change(node, 0, INVALID_REG);
    }
    if (rebooted
        && !daemon.health.returnsAfterAnyFailure()
        && (nodes.is(node, DOWN) || !nodes.is(node, DRAIN | MAINTENANCE))) {
      daemon.failures.setDown(node, "Node unexpectedly rebooted");
    }
    daemon.health.settle(node);
    context.changes().nodeStamped();
    if (!wasUsable && nodes.isUsable(node)) {
      context.changes().requestPass();
    }
    return agreed && shortage == null;
  }

  private void refuse(int node, String shortage, boolean wasBooting) {
    if (!nodes.is(node, INVALID_REG)) {
      context.feed().warn(context.table().name(node) + " is drained on registration: " + shortage);
      nodes.setReason(node, shortage);
      nodes.change(node, DRAIN | INVALID_REG, 0);
    }
    if (wasBooting) {
      daemon.failures.evict(node, false);
    }
  }

  private boolean reconcileJobs(Registration report) {
    int node = report.node();
    for (Launch launch : report.scripts()) {
      Status status = launch.task.status;
      if (status.launch == launch) {
        launch.task.lastSeen = context.now();
      } else {
        context.outside().killStray(launch);
      }
    }
    boolean agreed = true;
    for (Task task : daemon.running.scriptsOn(node)) {
      if (task.status.state == JobState.RUNNING && !report.scripts().contains(task.status.launch)) {
        long allowed =
            batchStartTimeout
                + SLACK
                + (task.status.start < report.bootTime() - BOOT_MARGIN
                    ? daemon.power.resumeTimeout(node)
                    : 0);
        if (context.now() - task.lastSeen > allowed) {
          daemon.failures.scriptLost(task, daemon.lifecycle.mayRequeue(task));
        } else {
          agreed = false;
        }
      }
    }
    return agreed;
  }

  /** Slurm's reason, if the machine has less than slurm.conf says. */
  private @Nullable String shortage(Registration report) {
    Registration.Hardware found = report.hardware();
    if (found == null || overridden) {
      return null;
    }
    NodeSpec spec = context.table().spec(report.node());
    long percent = memoryPercent.orElse(nodes.is(report.node(), CLOUD) ? 90 : 100);
    if (found.cpus() < spec.geometry().cpus()) {
      return "Low CPUs";
    }
    if (found.memoryMb() * 100 < spec.memoryMb() * percent) {
      return "Low RealMemory (reported:"
          + found.memoryMb()
          + " < "
          + percent
          + ".00% of configured:"
          + spec.memoryMb()
          + ")";
    }
    return found.gpus() < spec.gpus()
        ? "gres/gpu count reported lower than configured ("
            + found.gpus()
            + " < "
            + spec.gpus()
            + ")"
        : null;
  }
}
