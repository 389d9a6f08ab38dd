package org.slurmtwin.simulator.controller.diagnosis;

import java.util.Arrays;
import org.slurmtwin.model.Resources;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.node.NodeSelection;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.controller.policy.SchedulingRules;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.event.WaitCause;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.request.JobDetails;
import org.slurmtwin.topology.placement.request.NodeMinimum;
import org.slurmtwin.topology.placement.request.NormalizedRequest;

/** Works out what keeps one entry of the queue from starting now, node by node and in all. */
@SuppressWarnings("EnumOrdinal") // nodes are counted by cause, for thousands of entries a run
public final class Shortage {
  private static final int CAUSES = WaitCause.values().length;

  private final DaemonClock clock;
  private final NodeStates nodes;
  private final NodeLoad load;
  private final IdleGres idle;
  private final SchedulingRules rules;
  private final NodeSelection selection;
  private final boolean hasTopology;

  // Of the entry that was last looked at.
  private final long[] inService;
  private final long[] unreserved;
  private final long[] withRoom;
  private final int[] counts = new int[CAUSES];

  public Shortage(
      DaemonClock clock,
      NodeStates nodes,
      IdleGres idle,
      SchedulingRules rules,
      NodeSelection selection) {
    this.clock = clock;
    this.nodes = nodes;
    this.idle = idle;
    this.rules = rules;
    this.selection = selection;
    load = nodes.load;
    hasTopology = !nodes.table.cluster().topologies().isEmpty();
    inService = nodes.emptySet();
    unreserved = nodes.emptySet();
    withRoom = nodes.emptySet();
  }

  boolean isHeld(JobQueueEntry entry) {
    return rules.holds(entry) != null;
  }

  /** Returns the cause but for limits. Afterwards, the other methods answer for this entry. */
  WaitCause lookAt(JobQueueEntry entry) {
    NormalizedRequest request = entry.request.avoidingNone();
    Bits.copy(request.eligible(), inService);
    Bits.retainAll(inService, nodes.plannable);
    Bits.copy(inService, unreserved);
    rules.narrow(entry, clock.now(), entry.shortestLimit, unreserved);
    NormalizedRequest narrowed = entry.request;
    count(request);
    int needed = request.minNodes();
    int room = count(WaitCause.PRIORITY);
    int reserved = count(WaitCause.RESERVATION);
    if (Bits.count(inService) < needed || load.kinds().cpusIn(inService) < request.minCpus()) {
      return WaitCause.NODES_DOWN;
    } else if (room >= needed && selection.fits(narrowed, withRoom, load)) {
      return WaitCause.PRIORITY;
    } else if (!Arrays.equals(inService, unreserved) || narrowed != request) {
      if (room + reserved >= needed && selection.fits(request, inService, load)) {
        return WaitCause.RESERVATION;
      }
    }
    if (room + reserved >= needed) {
      return shortInAll(request);
    }
    int withCpus = room + reserved + count(WaitCause.MEMORY);
    return withCpus >= needed
        ? WaitCause.MEMORY
        : withCpus + count(WaitCause.CPUS) >= needed ? WaitCause.CPUS : WaitCause.GPUS;
  }

  private void count(NormalizedRequest request) {
    Arrays.fill(counts, 0);
    Arrays.fill(withRoom, 0);
    counts[WaitCause.NODES_DOWN.ordinal()] = Bits.count(request.eligible()) - Bits.count(inService);
    boolean needsGpus = request.details.gpus() != null;
    for (int word = 0; word < inService.length; word++) {
      long full = needsGpus ? inService[word] & ~idle.withGpus[word] : 0;
      counts[WaitCause.GPUS.ordinal()] += Long.bitCount(full);
      for (long rest = inService[word] & ~full; rest != 0; rest &= rest - 1) {
        int node = Bits.lowest(word, rest);
        WaitCause cause = on(node, request);
        counts[cause.ordinal()]++;
        withRoom[word] |= cause == WaitCause.PRIORITY ? rest & -rest : 0;
      }
    }
  }

  /** For a node that is in service; {@link WaitCause#PRIORITY} if it has room. */
  WaitCause on(int node, NormalizedRequest request) {
    NodeMinimum least = request.minimum;
    if (least.gres() > 0 && freeGres(node, request) < least.gres()) {
      return WaitCause.GPUS;
    } else if (request.wholeNodes()
        ? !Bits.has(load.idle(), node)
        : !request.sharesCpus() && load.freeCpus(node) < least.cpus()) {
      return WaitCause.CPUS;
    } else if (least.memoryMb() != Long.MIN_VALUE
        && load.freeMemoryMb(node)
            < (least.memoryMb() > 0
                ? least.memoryMb()
                : request.details.memoryOn(load.kinds().hardwareOf(node), 0, 0))) {
      return WaitCause.MEMORY;
    }
    return Bits.has(unreserved, node) ? WaitCause.PRIORITY : WaitCause.RESERVATION;
  }

  private long freeGres(int node, NormalizedRequest request) {
    long unheld = 0;
    for (int type : request.minimum.gresTypes()) {
      unheld += idle.on(node, type);
    }
    // The load knows of GPUs that are taken in shares.
    return unheld == 0 ? 0 : Math.min(unheld, request.details.gres().get(0).freeOn(node, load));
  }

  /** Enough nodes have the least that the job takes of one, but together they do not serve. */
  private WaitCause shortInAll(NormalizedRequest request) {
    JobDetails job = request.details;
    long gpus = 0;
    long cpus = 0;
    long cpusWithMemory = 0;
    boolean perCpu = request.minimum.memoryMb() > 0 && job.memoryPer() == Resources.Per.CPU;
    for (int node = Bits.next(withRoom, 0); node >= 0; node = Bits.next(withRoom, node + 1)) {
      int free = load.freeCpus(node);
      gpus += job.gpus() == null ? 0 : freeGres(node, request);
      cpus += free;
      cpusWithMemory += perCpu ? Math.min(free, load.freeMemoryMb(node) / job.memoryMb()) : free;
    }
    if (gpus < job.jobGpus()) {
      return WaitCause.GPUS;
    } else if (cpus >= request.minCpus() && cpusWithMemory < job.totalCpus()) {
      return WaitCause.MEMORY;
    }
    boolean spreads = job.maxNodes() > 1 && (hasTopology || job.contiguous());
    return cpus >= request.minCpus() && spreads ? WaitCause.TOPOLOGY : WaitCause.CPUS;
  }

  /** How many of the entry's nodes have that obstacle; for {@code PRIORITY}, how many have room. */
  int count(WaitCause cause) {
    return counts[cause.ordinal()];
  }

  long[] inService() {
    return inService;
  }

  long[] withRoom() {
    return withRoom;
  }
}
