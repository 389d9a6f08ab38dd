package org.slurmtwin.simulator.world.ha;

import java.util.HashSet;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.model.Settings;
import org.slurmtwin.simulator.cloud.HaSettings;
import org.slurmtwin.simulator.controller.Controller;
import org.slurmtwin.simulator.engine.EventBus;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.event.WorldEvent;
import org.slurmtwin.simulator.event.WorldEvent.Service;
import org.slurmtwin.simulator.world.random.RandomStream;
import org.slurmtwin.simulator.world.scenario.FaultTargets;
import org.slurmtwin.simulator.world.scenario.FaultType;

/** The controllers' machines, and what depends on them or serves them: storage and accounting. */
public final class Services {
  private final EventQueue eventQueue;
  private final EventBus bus;
  private final Controller controller;
  private final ControllerHosts hosts;
  private final HaSettings settings;
  private final Settings conf;
  private final Set<String> down = new HashSet<>();
  private final Optional<AutoHealing> autoHealing;
  private @Nullable DbdAgentQueue records;
  private boolean accountingUp = true;

  public Services(
      EventQueue eventQueue,
      EventBus bus,
      Controller controller,
      ControllerHosts hosts,
      RandomStream random,
      HaSettings settings) {
    this.eventQueue = eventQueue;
    this.bus = bus;
    this.controller = controller;
    this.hosts = hosts;
    this.settings = settings;
    conf = controller.table().cluster().settings();
    autoHealing =
        settings
            .healing()
            .map(healing -> new AutoHealing(eventQueue, bus, hosts, random, this, healing));
  }

  boolean isDown(String name) {
    return down.contains(name);
  }

  /** Crashes, hangs or restores a controller or a service. Returns false if it is neither. */
  public boolean inject(FaultType type, String name) {
    int host = hosts.names().indexOf(name);
    boolean restore = type == FaultType.RESTORE;
    if (host >= 0) {
      switch (type) {
        case RESTORE -> hosts.restore(host);
        case HANG -> hosts.hang(host);
        default -> hosts.crash(host);
      }
      setDown(name, type == FaultType.CRASH);
    } else if (name.equals(FaultTargets.STORAGE)) {
      if (setDown(name, !restore)) {
        bus.emit(new WorldEvent.ServiceChanged(eventQueue.now(), Service.STATE_STORAGE, restore));
        hosts.setStorageUp(restore);
      }
    } else if (Set.of(FaultTargets.DATABASE, FaultTargets.SLURMDBD, FaultTargets.SLURMDBD_BACKUP)
        .contains(name)) {
      if (!hasAccounting()) {
        bus.warn(type + " " + name + ": slurm.conf does not use slurmdbd");
      }
      setDown(name, !restore);
    } else {
      return false;
    }
    review();
    return true;
  }

  public void setZoneFailed(String zone, boolean failed) {
    settings
        .zones()
        .forEach(
            (host, its) -> {
              if (its.equals(zone)) {
                inject(failed ? FaultType.CRASH : FaultType.RESTORE, host);
              }
            });
  }

  /** A new VM has none of the old one's failed daemons, nor its own disk. */
  void recreate(String name) {
    if (name.equals(primary())) {
      down.remove(settings.databaseOnPrimary() ? FaultTargets.DATABASE : "");
    }
    down.remove(name.equals(hostOf("AccountingStorageHost")) ? FaultTargets.SLURMDBD : "");
    down.remove(
        name.equals(hostOf("AccountingStorageBackupHost")) ? FaultTargets.SLURMDBD_BACKUP : "");
    hosts.wipe(hosts.names().indexOf(name));
    inject(FaultType.RESTORE, name);
  }

  /** What the primary's probe finds of accounting. */
  boolean primaryAccounts() {
    return !hasAccounting() || !(isDown(FaultTargets.SLURMDBD) || isDown(FaultTargets.DATABASE));
  }

  public boolean isAccountingUp() {
    return accountingUp;
  }

  public OptionalLong recordsHeldSince() {
    return records == null ? OptionalLong.empty() : records.heldSince();
  }

  public void controllerStopped(boolean cleanly) {
    if (records != null && !cleanly) {
      records.lose();
    }
  }

  public void finish() {
    if (records != null) {
      records.end();
    }
  }

  public void review() {
    boolean up = !hasAccounting() || accountingAnswers();
    if (up != accountingUp) {
      accountingUp = up;
      bus.emit(new WorldEvent.ServiceChanged(eventQueue.now(), Service.ACCOUNTING, up));
      if (records == null) {
        records =
            new DbdAgentQueue(eventQueue, bus, hosts, controller.table().cluster(), this::review);
        bus.add(records);
      }
      records.setHeld(!up);
    }
    autoHealing.ifPresent(AutoHealing::review);
  }

  private boolean accountingAnswers() {
    boolean database =
        !isDown(FaultTargets.DATABASE) && !(settings.databaseOnPrimary() && isDown(primary()));
    boolean first = !isDown(FaultTargets.SLURMDBD) && !isDown(hostOf("AccountingStorageHost"));
    boolean backup =
        conf.has("AccountingStorageBackupHost")
            && !isDown(FaultTargets.SLURMDBD_BACKUP)
            && !isDown(hostOf("AccountingStorageBackupHost"));
    return database && (first || backup);
  }

  private boolean hasAccounting() {
    return conf.text("AccountingStorageType", "").endsWith("slurmdbd");
  }

  private String hostOf(String key) {
    String host = conf.text(key, "localhost");
    return host.equals("localhost") ? primary() : host;
  }

  private String primary() {
    return hosts.names().get(0);
  }

  private boolean setDown(String name, boolean isDown) {
    return isDown ? down.add(name) : down.remove(name);
  }
}
