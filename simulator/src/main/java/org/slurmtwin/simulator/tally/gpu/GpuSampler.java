package org.slurmtwin.simulator.tally.gpu;

import org.slurmtwin.simulator.engine.EventBus;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.engine.Timer;
import org.slurmtwin.simulator.world.WorldView;

/**
 * Has the controller's GPUs looked at now and then. The pauses grow with the run, whose length is
 * not known, so that a month takes some 1,500 looks and a year 2,200.
 */
public final class GpuSampler {
  /** Not a whole minute, or each look would come just after the schedulers. */
  private static final long SHORTEST_PAUSE = 61;

  private static final long LEAST_LOOKS = 256;

  private final EventQueue eventQueue;
  private final EventBus bus;
  private final WorldView world;
  private final Timer timer;

  public GpuSampler(EventQueue eventQueue, EventBus bus, WorldView world) {
    this.eventQueue = eventQueue;
    this.bus = bus;
    this.world = world;
    timer = eventQueue.routine(Phase.LATE_END, this::look);
  }

  public void start() {
    timer.at(SHORTEST_PAUSE);
  }

  private void look() {
    if (world.isControllerInCharge()) {
      bus.emit(world.records().gpuCensus().look());
    }
    timer.at(eventQueue.now() + Math.max(SHORTEST_PAUSE, eventQueue.now() / LEAST_LOOKS));
  }
}
