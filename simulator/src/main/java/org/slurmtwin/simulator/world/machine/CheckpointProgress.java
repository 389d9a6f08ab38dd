package org.slurmtwin.simulator.world.machine;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.cloud.Checkpoints;
import org.slurmtwin.simulator.controller.state.Launch;
import org.slurmtwin.simulator.engine.EventBus;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.SimulationListener;
import org.slurmtwin.simulator.event.WorldEvent;

/** How far each checkpointing job has come. */
public final class CheckpointProgress implements SimulationListener {
  private static final class Work {
    @Nullable Launch launch;
    long saved;
    long overhead;
    long length;
    long remaining;
  }

  private final EventBus bus;
  private final Machines machines;
  private final Checkpoints settings;
  private final Map<String, Work> jobs = new HashMap<>();

  public CheckpointProgress(EventBus bus, Machines machines, Checkpoints settings) {
    this.bus = bus;
    this.machines = machines;
    this.settings = settings;
  }

  /** Returns how long this run will take. */
  long begin(Launch launch, long prolog) {
    if (!settings.covers(launch.job().name())) {
      return prolog + launch.runtime();
    }
    Work work = jobs.computeIfAbsent(launch.name(), name -> new Work());
    work.launch = launch;
    work.overhead = prolog + (work.saved > 0 ? settings.restart().toSeconds() : 0);
    work.length = work.overhead + Math.max(0, launch.runtime() - work.saved);
    work.remaining = 0;
    return work.length;
  }

  public void stopped(Launch launch, long remaining) {
    Work work = jobs.get(launch.name());
    if (work != null && work.launch == launch) {
      work.remaining = remaining;
    }
  }

  @Override
  public void on(Event event) {
    if (!(event instanceof Event.JobEnded ended)) {
      return;
    }
    String name = ended.run().name();
    Work work = ended.run().requeued() ? jobs.get(name) : jobs.remove(name);
    if (work != null && work.launch != null && ended.run().requeued()) {
      long remaining = Math.max(work.remaining, machines.remaining(work.launch));
      long every = settings.every().toSeconds();
      long kept = (work.length - remaining - work.overhead) / every * every;
      work.launch = null;
      if (kept > 0) {
        work.saved += kept;
        bus.emit(new WorldEvent.WorkSaved(ended.time(), name, work.overhead + kept));
      }
    }
  }
}
