package org.slurmtwin.simulator.world;

import java.util.Optional;
import java.util.function.Consumer;
import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.controller.Controller;
import org.slurmtwin.simulator.controller.InteractiveRequests;
import org.slurmtwin.simulator.controller.state.Launch;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.world.ha.Clients;
import org.slurmtwin.simulator.world.machine.LoginNode;
import org.slurmtwin.simulator.world.machine.Machines;
import org.slurmtwin.simulator.world.machine.ScriptRunner;

/**
 * What real clients and real processes do to a simulation. What follows from a call happens when
 * the present second is played again.
 */
public final class WorldControl {
  private final EventQueue eventQueue;
  private final Controller controller;
  private final Clients clients;
  private final LoginNode loginNode;
  private final Machines machines;

  WorldControl(
      EventQueue eventQueue,
      Controller controller,
      Clients clients,
      LoginNode loginNode,
      Machines machines) {
    this.eventQueue = eventQueue;
    this.controller = controller;
    this.clients = clients;
    this.loginNode = loginNode;
    this.machines = machines;
  }

  public void runScriptsWith(ScriptRunner runner) {
    machines.setRunner(runner);
  }

  /** A script that the runner took has ended. */
  public void scriptExited(Launch launch, int exitCode) {
    machines.exit(launch, exitCode);
  }

  public boolean isMachineOn(int node) {
    return machines.isOn(node);
  }

  /** Runs the request as soon as a controller takes it, or gives Slurm's words for why none did. */
  public void send(Runnable request, Consumer<String> onFailure) {
    clients.send(Phase.COMMAND, request, failure -> onFailure.accept(failure.message));
  }

  /** One try, within a request. Returns Slurm's message if it refuses the job. */
  public Optional<String> submit(Job job) {
    return Optional.ofNullable(loginNode.submitOnce(job));
  }

  /** What srun and salloc ask for. Use it within a request. */
  public InteractiveRequests interactive() {
    return controller.interactive();
  }

  /** Runs the action in that second, after the controller's check of time limits. */
  public void at(long second, Runnable action) {
    eventQueue.routine(Phase.COMMAND, action).at(second);
  }

  /** The next second in which anything happens. */
  public long nextSecond() {
    return eventQueue.nextSecond();
  }
}
