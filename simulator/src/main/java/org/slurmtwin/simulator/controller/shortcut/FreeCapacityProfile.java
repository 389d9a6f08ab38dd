package org.slurmtwin.simulator.controller.shortcut;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.backfill.NodeSpace;
import org.slurmtwin.simulator.controller.backfill.SparseNodeSet;
import org.slurmtwin.simulator.controller.backfill.TimeSlot;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.controller.state.JobQueueEntry;
import org.slurmtwin.simulator.controller.state.PartitionRecord;
import org.slurmtwin.simulator.controller.state.Partitions;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.request.NormalizedRequest;
import org.slurmtwin.topology.placement.select.Selector;

/**
 * How much of each partition is free now and stays unreserved for a given time. A job that does not
 * share CPUs can start only there, so an entry that this rules out cannot start in this cycle.
 */
public final class FreeCapacityProfile implements NodeSpace.Listener {
  /** The open nodes that stay unreserved until a time, and no longer than that. */
  private static final class Step {
    final long[] nodes;

    long until;
    long cpus;

    /** How many are idle; -1 until asked for. */
    int idle;

    Step(int words) {
      nodes = new long[words];
    }
  }

  /** One partition's steps, by rising time and falling size. */
  private static final class Steps {
    final long[] members;
    final List<Step> steps = new ArrayList<>();

    /** How many of the steps are in use; -1 if they are out of date. */
    int size = -1;

    Steps(long[] members) {
      this.members = members;
    }
  }

  private final DaemonClock clock;
  private final NodeStates nodes;
  private final Selector selector;
  private final NodeSpace space;
  private final Steps[] byPartition;
  private final List<Steps> upToDate = new ArrayList<>();
  private final long[] left;

  /** A request lacked room on the nodes that last until then. Reservations only take more away. */
  private Map<NormalizedRequest, Long> noRoomUntil = new HashMap<>();

  public FreeCapacityProfile(
      DaemonClock clock,
      Partitions partitions,
      NodeStates nodes,
      Selector selector,
      NodeSpace space) {
    this.clock = clock;
    this.nodes = nodes;
    this.selector = selector;
    this.space = space;
    byPartition =
        partitions.all().stream().map(one -> new Steps(one.members)).toArray(Steps[]::new);
    left = nodes.emptySet();
  }

  /** A new plan has begun, or the running jobs have changed. */
  @Override
  public void cleared() {
    for (int i = 0; i < upToDate.size(); i++) {
      upToDate.get(i).size = -1;
    }
    upToDate.clear();
    noRoomUntil = noRoomUntil.isEmpty() ? noRoomUntil : new HashMap<>();
  }

  /** Most reservations take no open node sooner than it was taken already, and change nothing. */
  @Override
  public void reserved(SparseNodeSet reserved, long from) {
    for (int i = upToDate.size() - 1; i >= 0; i--) {
      Step step = stepAfter(upToDate.get(i), from);
      if (step != null && reserved.overlaps(step.nodes)) {
        upToDate.remove(i).size = -1;
      }
    }
  }

  boolean mayHold(JobQueueEntry entry) {
    Step step = stepAfter(stepsOf(entry.partition), clock.now() + entry.shortestLimit);
    NormalizedRequest request = entry.request;
    if (step == null
        || request.minCpus() > step.cpus
        || (request.wholeNodes() && request.minNodes() > idleIn(step))) {
      return false;
    }
    return request.countsDecide() || hasRoom(request, step);
  }

  /** Memory or GPUs may be what is short, which only placement can tell. */
  private boolean hasRoom(NormalizedRequest request, Step step) {
    Long known = noRoomUntil.get(request);
    if (known != null && step.until >= known) {
      return false;
    }
    boolean room = selector.mayFit(request, step.nodes, nodes.load);
    if (!room) {
      noRoomUntil.put(request, step.until);
    }
    return room;
  }

  /** The time until which the last of the partition's open nodes stays unreserved. */
  long lastsUntil(PartitionRecord partition) {
    Steps steps = stepsOf(partition);
    return steps.steps.get(steps.size - 1).until;
  }

  private Steps stepsOf(PartitionRecord partition) {
    Steps steps = byPartition[partition.index];
    if (steps.size < 0) {
      update(steps);
      upToDate.add(steps);
    }
    return steps;
  }

  private static @Nullable Step stepAfter(Steps steps, long time) {
    for (int i = 0; i < steps.size; i++) {
      if (time < steps.steps.get(i).until) {
        return steps.steps.get(i);
      }
    }
    return null;
  }

  private void update(Steps steps) {
    Bits.copy(steps.members, left);
    Bits.retainAll(left, nodes.plannable);
    Bits.retainAll(left, nodes.load.open());
    steps.size = 0;
    long cpus = nodes.load.freeCpus(left);
    for (int index = 0; index < space.size(); index++) {
      TimeSlot slot = space.slot(index);
      if (slot.reservesAnyOf(left)) {
        add(steps, space.begin(index), cpus);
        cpus -= slot.reservedCpusOf(left, nodes.load);
        if (cpus == 0) {
          return;
        }
        slot.removeNewFrom(left);
      }
    }
    add(steps, EventQueue.NEVER, cpus);
  }

  private void add(Steps steps, long until, long cpus) {
    if (steps.size == steps.steps.size()) {
      steps.steps.add(new Step(left.length));
    }
    Step step = steps.steps.get(steps.size++);
    Bits.copy(left, step.nodes);

    step.until = until;
    step.cpus = cpus;
    step.idle = -1;
  }

  private int idleIn(Step step) {
    if (step.idle < 0) {
      step.idle = 0;
      for (int w = 0; w < left.length; w++) {
        step.idle += Long.bitCount(step.nodes[w] & nodes.load.idle()[w]);
      }
    }
    return step.idle;
  }
}
