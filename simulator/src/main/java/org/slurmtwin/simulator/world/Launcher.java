package org.slurmtwin.simulator.world;

import java.util.BitSet;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.cloud.Checkpoints;
import org.slurmtwin.simulator.cloud.CloudSettings;
import org.slurmtwin.simulator.cloud.VmTraits;
import org.slurmtwin.simulator.controller.state.Launch;
import org.slurmtwin.simulator.event.WorldEvent;
import org.slurmtwin.topology.allocation.Allocation;

/** Starts jobs' scripts: after the prolog, from the last checkpoint, and not on a broken node. */
final class Launcher {
  static final int BROKEN_EXIT = 1;

  private final World world;
  private final @Nullable Progress progress;
  private final boolean billed;
  private final boolean hasProlog;
  private final boolean hasRacks;

  Launcher(World world, Optional<Checkpoints> checkpoints) {
    this.world = world;
    CloudSettings cloud = world.cloudSettings;
    progress = checkpoints.map(settings -> new Progress(world, settings)).orElse(null);
    billed = cloud.isBilled();
    hasProlog = cloud.gives(VmTraits.Step.PROLOG);
    hasRacks = cloud.arrays().stream().anyMatch(array -> array.racks().isPresent());
  }

  void start(Launch launch) {
    long prolog = hasProlog ? prolog(launch) : 0;
    long seconds = progress == null ? prolog + launch.runtime() : progress.begin(launch, prolog);
    world.machines.run(launch, seconds);
    Allocation allocation = launch.allocation();
    long now = world.agenda.now();
    if (billed) {
      world.feed.emit(new WorldEvent.JobPlaced(now, launch.name(), launch.jobId(), allocation));
    }
    int racks = hasRacks && allocation.size() > 1 ? racksOf(allocation) : 0;
    if (racks > 0) {
      world.feed.emit(new WorldEvent.RacksSpanned(now, launch.name(), racks));
    }
    BitSet broken = world.machines.broken;
    if (!broken.isEmpty() && nodesOf(allocation).anyMatch(broken::get)) {
      kill(launch, BROKEN_EXIT, "a broken node");
    }
  }

  /** Ends every job that has a share of the node. */
  void killAllOn(int node, int exitCode, String cause) {
    for (Launch launch : world.machines.launches()) {
      if (nodesOf(launch.allocation()).anyMatch(other -> other == node)) {
        kill(launch, exitCode, cause);
      }
    }
  }

  /** The script is gone, with this much of its time still to run. */
  void stopped(Launch launch, long remaining) {
    if (progress != null) {
      progress.stopped(launch, remaining);
    }
  }

  private void kill(Launch launch, int exitCode, String cause) {
    world.feed.emit(new WorldEvent.JobKilled(world.agenda.now(), launch.name(), cause));
    world.machines.fail(launch, exitCode);
  }

  private long prolog(Launch launch) {
    Group group = world.fleet.seats.of(launch.firstNode()).group;
    return group.time(VmTraits.Step.PROLOG, world.dice.of(launch.name()), 0);
  }

  private int racksOf(Allocation allocation) {
    Set<String> racks = new HashSet<>();
    for (int k = 0; k < allocation.size(); k++) {
      Seat seat = world.fleet.seats.find(allocation.node(k));
      if (seat != null && seat.rack >= 0) {
        racks.add(seat.group.rackNames.get(seat.rack));
      }
    }
    return racks.size();
  }

  private static IntStream nodesOf(Allocation allocation) {
    return IntStream.range(0, allocation.size()).map(allocation::node);
  }
}
