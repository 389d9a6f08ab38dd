package org.slurmtwin.simulator.world.cloud;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.slurmtwin.commands.admin.AdminCommand;
import org.slurmtwin.commands.admin.AdminCommand.NodeState;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Settings;
import org.slurmtwin.simulator.cloud.SiteScripts;
import org.slurmtwin.simulator.controller.Controller;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.engine.Timer;
import org.slurmtwin.simulator.world.machine.JobLauncher;
import org.slurmtwin.simulator.world.machine.Machines;
import org.slurmtwin.simulator.world.machine.NodeStateReader;
import org.slurmtwin.simulator.world.scenario.Action;

/** A site's own scripts: the health check, and what runs when a VM fails or is given notice. */
public final class SiteHooks {
  private static final int KILLED_BY_SIGTERM = 143;

  private final EventQueue eventQueue;
  private final Controller controller;
  private final NodeStateReader nodeStates;
  private final Machines machines;
  private final JobLauncher launcher;
  private final Consumer<Action> scontrol;
  private final SiteScripts scripts;
  private final Timer healthCheck;

  public SiteHooks(
      EventQueue eventQueue,
      Controller controller,
      NodeStateReader nodeStates,
      Machines machines,
      JobLauncher launcher,
      SiteScripts scripts,
      Consumer<Action> scontrol) {
    this.eventQueue = eventQueue;
    this.controller = controller;
    this.nodeStates = nodeStates;
    this.machines = machines;
    this.launcher = launcher;
    this.scripts = scripts;
    this.scontrol = scontrol;

    healthCheck = eventQueue.routine(Phase.COMMAND, this::checkHealth);
  }

  void failedToStart(CloudNodeState cloudNode) {
    if (scripts.onFailure() != SiteScripts.OnFailure.NOTHING) {
      boolean down = scripts.onFailure() == SiteScripts.OnFailure.DOWN;
      update(
          cloudNode.name, down ? NodeState.DOWN : NodeState.POWER_DOWN_FORCE, "VM failed to start");
    }
  }

  void givenNotice(CloudNodeState cloudNode) {
    if (scripts.onNotice() == SiteScripts.OnNotice.DOWN) {
      update(cloudNode.name, NodeState.DOWN, "evicted");
    } else if (scripts.onNotice() == SiteScripts.OnNotice.KILL_JOBS) {
      launcher.killAllOn(cloudNode.node, KILLED_BY_SIGTERM, "a script on its evicted VM");
    }
  }

  /** The node fails its jobs from now until it is repaired or boots again. */
  void breakNode(int node) {
    machines.setBroken(node, true);
    launcher.killAllOn(node, JobLauncher.BROKEN_EXIT, "a broken node");
    planHealthCheck();
  }

  /** Checks run only while one could drain something. */
  public void planHealthCheck() {
    Settings settings = controller.table().cluster().settings();
    long interval = settings.number("HealthCheckInterval", 0);
    if (interval > 0 && settings.has("HealthCheckProgram") && machines.hasBroken()) {
      healthCheck.noLaterThan(EventQueue.onGrid(eventQueue.now() + 1, 0, interval));
    }
  }

  private void checkHealth() {
    if (controller.isRunning()) {
      machines
          .broken()
          .filter(node -> machines.isUp(node) && !nodeStates.node(node).isClosed())
          .forEach(
              node ->
                  update(controller.table().name(node), NodeState.DRAIN, "health check failed"));
    }
  }

  /** Waits for the controller to finish what it is doing, which may be the very Resume call. */
  private void update(String node, NodeState state, String reason) {
    var command =
        new Action.Command(
            new AdminCommand.UpdateNodes(
                Hostlist.of(List.of(node)), Optional.of(state), Optional.of(reason)),
            "scontrol update NodeName=" + node + " State=" + state + " Reason='" + reason + "'");
    eventQueue.at(eventQueue.now(), Phase.COMMAND, () -> scontrol.accept(command));
  }
}
