package org.slurmtwin.simulator.controller.slurmd;

import static org.slurmtwin.simulator.controller.state.NodeFlag.CLOUD;
import static org.slurmtwin.simulator.controller.state.NodeFlag.DOUBTED;
import static org.slurmtwin.simulator.controller.state.NodeFlag.DOWN;
import static org.slurmtwin.simulator.controller.state.NodeFlag.DRAIN;
import static org.slurmtwin.simulator.controller.state.NodeFlag.FUTURE;
import static org.slurmtwin.simulator.controller.state.NodeFlag.INVALID_REG;
import static org.slurmtwin.simulator.controller.state.NodeFlag.MAINTENANCE;
import static org.slurmtwin.simulator.controller.state.NodeFlag.POWERED_DOWN;
import static org.slurmtwin.simulator.controller.state.NodeFlag.POWERING_DOWN;
import static org.slurmtwin.simulator.controller.state.NodeFlag.POWERING_UP;
import static org.slurmtwin.simulator.controller.state.NodeFlag.UNKNOWN;

import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.simulator.controller.config.NodeHealthConfig;
import org.slurmtwin.simulator.controller.config.PowerTimes;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.daemon.SchedulerWakeups;
import org.slurmtwin.simulator.controller.job.NodeFailures;
import org.slurmtwin.simulator.controller.node.NodeHealth;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.controller.rpc.NodeRpc;
import org.slurmtwin.simulator.controller.rpc.Registration;
import org.slurmtwin.simulator.controller.state.JobRecord;
import org.slurmtwin.simulator.controller.state.Launch;
import org.slurmtwin.simulator.controller.state.NodeFlag;
import org.slurmtwin.simulator.controller.state.RunningJobs;
import org.slurmtwin.simulator.engine.EventBus;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.topology.placement.cluster.Bits;

/** Holds what a slurmd reports against what the controller believes. */
public final class Registrations {
  /** Slurm allows this much beyond BatchStartTimeout before it misses a script. */
  private static final int SLACK = 10;

  private static final int BOOT_MARGIN = 15;

  private final NodeHealthConfig config;
  private final PowerTimes powerTimes;
  private final DaemonClock clock;
  private final EventBus bus;
  private final NodeRpc rpc;
  private final NodeStates nodes;
  private final NodeHealth health;
  private final RunningJobs running;
  private final NodeFailures failures;
  private final Reboots reboots;
  private final SchedulerWakeups wakeups;

  public Registrations(
      NodeHealthConfig config,
      PowerTimes powerTimes,
      DaemonClock clock,
      EventBus bus,
      NodeRpc rpc,
      NodeStates nodes,
      NodeHealth health,
      RunningJobs running,
      NodeFailures failures,
      Reboots reboots,
      SchedulerWakeups wakeups) {
    this.config = config;
    this.powerTimes = powerTimes;
    this.clock = clock;
    this.bus = bus;
    this.rpc = rpc;
    this.nodes = nodes;
    this.health = health;
    this.running = running;
    this.failures = failures;
    this.reboots = reboots;
    this.wakeups = wakeups;
  }

  /** Returns whether the two now agree, so that the same report again would change nothing. */
  public boolean register(Registration report) {
    int node = report.node();
    if (!nodes.table.exists(node)
        || nodes.is(node, POWERING_DOWN)
        || (nodes.is(node, POWERING_UP | NodeFlag.REBOOT_ISSUED)
            && report.bootTime() < nodes.calledAt(node))) {
      return false;
    }
    boolean wasUsable = nodes.isUsable(node) && !health.hasJustAnswered(node);
    boolean wasBooting = nodes.is(node, POWERING_UP | POWERED_DOWN | FUTURE);
    boolean rebooted =
        !wasBooting
            && !nodes.is(node, UNKNOWN | NodeFlag.REBOOT_ISSUED)
            && report.bootTime() > health.responses.of(node);
    boolean agreed = reconcileJobs(report);
    health.responses.registered(node, clock.now());
    Bits.remove(health.unregistered, node);
    if (wasBooting) {
      nodes.change(node, 0, POWERING_UP | POWERED_DOWN | FUTURE | DOUBTED);
      nodes.setIdleSince(node, clock.now());
    }
    boolean staysDown =
        nodes.is(node, NodeFlag.REBOOT_TO_DOWN) && nodes.is(node, NodeFlag.REBOOT_ISSUED);
    if (nodes.is(node, NodeFlag.REBOOT_ISSUED)) {
      reboots.completed(node);
    }
    String shortage = shortage(report);
    if (shortage != null) {
      refuse(node, shortage, wasBooting);
    } else {
      nodes.change(node, 0, INVALID_REG);
    }
    if (rebooted
        && config.returnToService() != 2
        && (nodes.is(node, DOWN) || !nodes.is(node, DRAIN | MAINTENANCE))) {
      failures.setDown(node, "Node unexpectedly rebooted");
    }
    if (!staysDown) {
      health.markAlive(node);
    }
    wakeups.nodesUpdated();
    if (!wasUsable && nodes.isUsable(node)) {
      wakeups.requestPass();
    }
    return agreed && shortage == null;
  }

  private void refuse(int node, String shortage, boolean wasBooting) {
    if (!nodes.is(node, INVALID_REG)) {
      boolean byGresConf = shortage.startsWith("gres/") && nodes.table.spec(node).missingGpus() > 0;
      bus.warn(
          nodes.table.name(node)
              + " is drained on registration: "
              + shortage
              + (byGresConf ? "; list a device File for each of its GPUs in gres.conf" : ""));
      nodes.setReason(node, shortage);
      nodes.change(node, DRAIN | INVALID_REG, 0);
    }
    if (wasBooting) {
      failures.evict(node);
    }
  }

  private boolean reconcileJobs(Registration report) {
    int node = report.node();
    for (Launch launch : report.scripts()) {
      if (launch.isCurrent()) {
        launch.record().lastSeen = clock.now();
      } else {
        rpc.killStray(launch);
      }
    }
    boolean agreed = true;
    for (JobRecord job : running.scriptsOn(node)) {
      if (job.status.state == JobState.RUNNING && !report.scripts().contains(job.status.launch)) {
        boolean bootedSince = job.status.start < report.bootTime() - BOOT_MARGIN;
        long allowed =
            config.batchStartTimeout() + SLACK + (bootedSince ? powerTimes.resumeTimeout(node) : 0);
        if (clock.now() - job.lastSeen > allowed) {
          failures.scriptLost(job);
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
    NodeSpec spec = nodes.table.spec(report.node());
    long listed = spec.gpus() - spec.missingGpus();
    if (found == null || config.configOverrides()) {
      return spec.missingGpus() > 0 ? tooFewGpus(listed, spec) : null;
    }
    long percent = config.minMemoryPercent().orElse(nodes.is(report.node(), CLOUD) ? 90 : 100);
    if (found.cpus() < spec.geometry().cpus()) {
      return "Low CPUs";
    }
    if (found.memoryMb() * 100 < spec.memoryMb() * percent) {
      return "Low RealMemory (reported:%s < %s.00%% of configured:%s)"
          .formatted(found.memoryMb(), percent, spec.memoryMb());
    }
    long gpus = Math.min(found.gpus(), listed);
    return gpus < spec.gpus() ? tooFewGpus(gpus, spec) : null;
  }

  private static String tooFewGpus(long found, NodeSpec spec) {
    return "gres/gpu count reported lower than configured (%s < %s)".formatted(found, spec.gpus());
  }
}
