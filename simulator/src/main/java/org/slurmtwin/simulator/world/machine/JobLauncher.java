package org.slurmtwin.simulator.world.machine;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.state.Launch;
import org.slurmtwin.simulator.engine.EventBus;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.event.WorldEvent;
import org.slurmtwin.topology.allocation.Allocation;

/** Starts jobs' scripts: after the prolog, from the last checkpoint, and not on a broken node. */
public final class JobLauncher {
  public static final int BROKEN_EXIT = 1;

  private final EventQueue eventQueue;
  private final EventBus bus;
  private final Machines machines;
  private final Placement placement;
  private final @Nullable CheckpointProgress progress;
  private final boolean billed;

  /** What a cloud adds to a job's start. */
  public interface Placement {
    long prologSeconds(Launch launch);

    /** 0 if its nodes stand in no racks. */
    int racksOf(Allocation allocation);
  }

  /** {@code progress} is null if no job checkpoints. */
  public JobLauncher(
      EventQueue eventQueue,
      EventBus bus,
      Machines machines,
      Placement placement,
      @Nullable CheckpointProgress progress,
      boolean billed) {
    this.eventQueue = eventQueue;
    this.bus = bus;
    this.machines = machines;
    this.placement = placement;
    this.progress = progress;
    this.billed = billed;
  }

  public void start(Launch launch) {
    long prolog = placement.prologSeconds(launch);
    if (!machines.runsForReal(launch, prolog)) {
      machines.run(
          launch, progress == null ? prolog + launch.runtime() : progress.begin(launch, prolog));
    }
    Allocation allocation = launch.allocation();
    long now = eventQueue.now();
    if (billed) {
      bus.emit(new WorldEvent.JobPlaced(now, launch.name(), launch.jobId(), allocation));
    }
    int racks = allocation.size() > 1 ? placement.racksOf(allocation) : 0;
    if (racks > 0) {
      bus.emit(new WorldEvent.RacksSpanned(now, launch.name(), racks));
    }
    if (machines.hasBroken() && nodesOf(allocation).anyMatch(machines::isBroken)) {
      kill(launch, BROKEN_EXIT, "a broken node");
    }
  }

  /** Ends every job that has a share of the node. */
  public void killAllOn(int node, int exitCode, String cause) {
    for (Launch launch : machines.launches()) {
      if (nodesOf(launch.allocation()).anyMatch(other -> other == node)) {
        kill(launch, exitCode, cause);
      }
    }
  }

  private void kill(Launch launch, int exitCode, String cause) {
    bus.emit(new WorldEvent.JobKilled(eventQueue.now(), launch.name(), cause));
    machines.fail(launch, exitCode);
  }

  private static IntStream nodesOf(Allocation allocation) {
    return IntStream.range(0, allocation.size()).map(allocation::node);
  }
}
