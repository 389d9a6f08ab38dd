package org.slurmtwin.simulator.world;

import java.util.Optional;
import java.util.OptionalLong;
import org.slurmtwin.simulator.controller.Controller;
import org.slurmtwin.simulator.controller.ControllerRecords;
import org.slurmtwin.simulator.world.ha.Clients;
import org.slurmtwin.simulator.world.ha.ControllerHosts;
import org.slurmtwin.simulator.world.ha.Services;

/** What a client could find out by calling the cluster's daemons. */
public final class WorldView {
  private final Controller controller;
  private final ControllerHosts hosts;
  private final Clients clients;
  private final Services services;

  WorldView(Controller controller, ControllerHosts hosts, Clients clients, Services services) {
    this.controller = controller;
    this.hosts = hosts;
    this.clients = clients;
    this.services = services;
  }

  public boolean isControllerInCharge() {
    return controller.isRunning();
  }

  public ControllerRecords records() {
    return controller.records();
  }

  /** Slurm's words for why a call made now gets no answer; empty if a controller is in charge. */
  public Optional<String> failure() {
    return clients.failureNow().map(failure -> failure.message);
  }

  /** Whether the daemon on that one of the SlurmctldHosts answers a ping. */
  public boolean isControllerUp(int rank) {
    return hosts.answers(rank);
  }

  public boolean isDatabaseUp() {
    return services.isAccountingUp();
  }

  /** The second since which the controller has kept its records from slurmdbd, if it does. */
  public OptionalLong recordsHeldSince() {
    return services.recordsHeldSince();
  }
}
