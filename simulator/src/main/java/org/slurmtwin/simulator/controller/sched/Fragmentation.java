package org.slurmtwin.simulator.controller.sched;

import org.slurmtwin.model.Cluster;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.engine.EventBus;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.request.NormalizedRequest;

/**
 * Reports the CPUs of blocking jobs for which there are idle nodes enough, but for the topology.
 */
public final class Fragmentation {
  private final DaemonClock clock;
  private final EventBus bus;
  private final NodeLoad load;
  private final boolean hasTopology;
  private long stranded;
  private long reported;

  public Fragmentation(Cluster cluster, DaemonClock clock, EventBus bus, NodeLoad load) {
    this.clock = clock;
    this.bus = bus;
    this.load = load;
    hasTopology = !cluster.topologies().isEmpty();
  }

  void count(NormalizedRequest request, long[] candidates) {
    if (hasTopology && request.required() == null) {
      long[] idle = candidates.clone();
      Bits.retainAll(idle, request.eligible());
      Bits.retainAll(idle, load.idle());
      boolean enough =
          Bits.count(idle) >= request.minNodes() && load.freeCpus(idle) >= request.minCpus();
      stranded += enough ? request.minCpus() : 0;
    }
  }

  /** Ends a pass. */
  void report() {
    if (stranded != reported) {
      reported = stranded;
      bus.emit(new Event.Fragmented(clock.now(), stranded));
    }
    stranded = 0;
  }
}
