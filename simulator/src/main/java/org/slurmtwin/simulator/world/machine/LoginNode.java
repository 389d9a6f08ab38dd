package org.slurmtwin.simulator.world.machine;

import org.slurmtwin.model.Job;
import org.slurmtwin.simulator.controller.Controller;
import org.slurmtwin.simulator.engine.Agenda;
import org.slurmtwin.simulator.engine.Feed;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.world.ha.Clients;
import org.slurmtwin.simulator.world.ha.ControllerHosts;
import org.slurmtwin.simulator.world.scenario.FaultTargets;

/** sbatch on the login node. */
public final class LoginNode {
  private final Agenda agenda;
  private final Feed feed;
  private final Controller controller;
  private final ControllerHosts hosts;
  private final AuthKeys keys;
  private final Clients clients;

  public LoginNode(
      Agenda agenda,
      Feed feed,
      Controller controller,
      ControllerHosts hosts,
      AuthKeys keys,
      Clients clients) {
    this.agenda = agenda;
    this.feed = feed;
    this.controller = controller;
    this.hosts = hosts;
    this.keys = keys;
    this.clients = clients;
  }

  public void submit(Job job) {
    if (clients.reachAtOnce()) {
      deliver(job);
    } else {
      clients.send(Phase.SUBMIT, () -> deliver(job), failure -> reject(job, failure.message));
    }
  }

  private void deliver(Job job) {
    String refusal;
    if (!keys.trusts(FaultTargets.LOGIN)) {
      refusal = AuthKeys.AUTHENTICATION_ERROR;
    } else if (!hosts.isStorageUp()) {
      refusal = "I/O error writing script/environment to file";
    } else {
      refusal = controller.submit(job);
    }
    if (refusal != null) {
      reject(job, refusal);
    }
  }

  private void reject(Job job, String message) {
    feed.emit(
        new Event.JobEnded(
            agenda.now(), JobRun.rejected(job, "Batch job submission failed: " + message)));
  }
}
