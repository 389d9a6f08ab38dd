package org.slurmtwin.simulator.world.machine;

import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.controller.Controller;
import org.slurmtwin.simulator.engine.EventBus;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.world.ha.Clients;
import org.slurmtwin.simulator.world.ha.ControllerHosts;
import org.slurmtwin.simulator.world.scenario.FaultTargets;

/** sbatch on the login node. */
public final class LoginNode {
  /** While the job table is full, sbatch sleeps for 1 s, then 2 s and so on, this many times. */
  private static final int MOST_RETRIES = 15;

  private final EventQueue eventQueue;
  private final EventBus bus;
  private final Controller controller;
  private final ControllerHosts hosts;
  private final AuthKeys keys;
  private final Clients clients;

  public LoginNode(
      EventQueue eventQueue,
      EventBus bus,
      Controller controller,
      ControllerHosts hosts,
      AuthKeys keys,
      Clients clients) {
    this.eventQueue = eventQueue;
    this.bus = bus;
    this.controller = controller;
    this.hosts = hosts;
    this.keys = keys;
    this.clients = clients;
  }

  public void submit(Job job) {
    submit(job, 0);
  }

  private void submit(Job job, int retries) {
    if (clients.reachAtOnce()) {
      deliver(job, retries);
    } else {
      clients.send(
          Phase.SUBMIT, () -> deliver(job, retries), failure -> reject(job, failure.message));
    }
  }

  private void deliver(Job job, int retries) {
    String refusal;
    if (!keys.trusts(FaultTargets.LOGIN)) {
      refusal = AuthKeys.AUTHENTICATION_ERROR;
    } else if (!hosts.isStorageUp()) {
      refusal = "I/O error writing script/environment to file";
    } else {
      refusal = controller.submit(job);
    }
    if (Controller.JOB_TABLE_FULL.equals(refusal) && retries < MOST_RETRIES) {
      eventQueue.at(eventQueue.now() + retries + 1, Phase.SUBMIT, () -> submit(job, retries + 1));
    } else if (refusal != null) {
      reject(job, refusal);
    }
  }

  private void reject(Job job, String message) {
    bus.emit(
        new Event.JobEnded(
            eventQueue.now(), JobRun.rejected(job, "Batch job submission failed: " + message)));
  }
}
