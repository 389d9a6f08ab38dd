package org.slurmtwin.simulator.world.ha;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.slurmtwin.simulator.cloud.HaSettings;
import org.slurmtwin.simulator.engine.EventBus;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.engine.Timer;
import org.slurmtwin.simulator.event.WorldEvent;
import org.slurmtwin.simulator.world.random.RandomStream;
import org.slurmtwin.simulator.world.scenario.FaultTargets;
import org.slurmtwin.simulator.world.scenario.FaultType;

/** Probes the controllers and the state storage, and re-creates a VM that keeps failing. */
final class AutoHealing {
  /**
   * One VM under probes. Single probes need no timer: the time of the last failing one is computed.
   */
  private final class ProbedVm {
    final String name;
    final HaSettings.Probe probe;
    final BooleanSupplier healthy;
    final Timer verdict = eventQueue.routine(Phase.COMMAND, this::destroy);
    final Timer recreation = eventQueue.routine(Phase.COMMAND, this::serve);
    long createdAt;
    long recreations;

    ProbedVm(String name, HaSettings.Probe probe, BooleanSupplier healthy) {
      this.name = name;
      this.probe = probe;
      this.healthy = healthy;
    }

    void review() {
      if (healthy.getAsBoolean()) {
        verdict.cancel();
      } else if (!verdict.isSet() && !recreation.isSet()) {
        long interval = probe.interval().toSeconds();
        long lastProbe =
            EventQueue.onGrid(eventQueue.now() + 1, 0, interval)
                + (probe.failures() - 1) * interval;
        verdict.at(
            Math.max(
                lastProbe + probe.timeout().toSeconds(), createdAt + settings.grace().toSeconds()));
      }
    }

    private void destroy() {
      if (!healthy.getAsBoolean()) {
        createdAt = eventQueue.now();
        bus.emit(new WorldEvent.Healed(createdAt, name));
        recreation.at(
            createdAt + settings.recreate().quantile(random.of(name).roll(recreations++)));
        services.inject(FaultType.CRASH, name);
      }
    }

    private void serve() {
      services.recreate(name);
    }
  }

  private final EventQueue eventQueue;
  private final EventBus bus;
  private final ControllerHosts hosts;
  private final RandomStream random;
  private final Services services;
  private final HaSettings.Healing settings;
  private final List<ProbedVm> probed = new ArrayList<>();

  AutoHealing(
      EventQueue eventQueue,
      EventBus bus,
      ControllerHosts hosts,
      RandomStream random,
      Services services,
      HaSettings.Healing settings) {
    this.eventQueue = eventQueue;
    this.bus = bus;
    this.hosts = hosts;
    this.random = random;
    this.services = services;
    this.settings = settings;
    List<String> names = hosts.names();
    for (int rank = 0; rank < names.size(); rank++) {
      int host = rank;
      probed.add(new ProbedVm(names.get(host), settings.controllers(), () -> isHealthy(host)));
    }
    probed.add(
        new ProbedVm(
            FaultTargets.STORAGE,
            settings.storage(),
            () -> !services.isDown(FaultTargets.STORAGE)));
  }

  void review() {
    probed.forEach(ProbedVm::review);
  }

  private boolean isHealthy(int host) {
    return hosts.answers(host)
        && (host > 0 || !settings.checksAccounting() || services.primaryAccounts());
  }
}
