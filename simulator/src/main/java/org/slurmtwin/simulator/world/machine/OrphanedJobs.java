package org.slurmtwin.simulator.world.machine;

import java.util.HashMap;
import java.util.Map;
import org.slurmtwin.model.internal.Behavior;
import org.slurmtwin.simulator.controller.Controller;
import org.slurmtwin.simulator.controller.state.Launch;
import org.slurmtwin.simulator.engine.EventQueue;

/**
 * Copies of jobs that a controller has forgotten and a slurmd has not. The slurmd refuses to launch
 * the same job id again while it has one.
 */
public final class OrphanedJobs {
  /** How long a killed copy takes to go. */
  private static final int DYING = 2;

  private record Copy(int node, long boot, long jobId) {}

  private final EventQueue eventQueue;
  private final Controller controller;
  private final Machines machines;
  private final Map<Copy, Long> goneAt = new HashMap<>();

  public OrphanedJobs(EventQueue eventQueue, Controller controller, Machines machines) {
    this.eventQueue = eventQueue;
    this.controller = controller;
    this.machines = machines;
  }

  public void killed(Launch stray) {
    if (controller.table().cluster().version().has(Behavior.DYING_COPY_BLOCKS_LAUNCH)) {
      goneAt.put(copyOf(stray), eventQueue.now() + DYING);
    }
  }

  /** The script has ended, but no controller will ask for its clean-up. */
  void neverCleanedUp(Launch launch) {
    goneAt.putIfAbsent(copyOf(launch), EventQueue.NEVER);
  }

  /** Whether the launch meets such a copy, which the clean-up after the refusal then removes. */
  public boolean refuses(Launch launch) {
    Long gone = goneAt.isEmpty() ? null : goneAt.remove(copyOf(launch));
    return gone != null && eventQueue.now() < gone;
  }

  private Copy copyOf(Launch launch) {
    return new Copy(launch.firstNode(), machines.bootTime(launch.firstNode()), launch.jobId());
  }
}
