package org.slurmtwin.simulator.controller.shortcut;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.backfill.NodeSpace;
import org.slurmtwin.simulator.controller.backfill.SparseNodeSet;
import org.slurmtwin.simulator.controller.backfill.TimeSlot;
import org.slurmtwin.simulator.controller.daemon.DaemonClock;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.controller.policy.SchedulingRules;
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

    /** Those past {@code size} are spare ones. */
    Step[] steps = new Step[8];

    /** How many of the steps are in use; -1 if they are out of date. */
    int size = -1;

    Steps(long[] members) {
      this.members = members;
    }

    /** The first step that lasts beyond that time; {@code size} if none does. */
    int indexAfter(long time) {
      int index = 0;
      while (index < size && steps[index].until <= time) {
        index++;
      }
      return index;
    }

    void insert(int index, long[] nodes, long until, long cpus) {
      if (size == steps.length) {
        steps = Arrays.copyOf(steps, 2 * size);
      }
      Step step = steps[size] == null ? new Step(nodes.length) : steps[size];
      System.arraycopy(steps, index, steps, index + 1, size++ - index);
      steps[index] = step;
      Bits.copy(nodes, step.nodes);
      step.until = until;
      step.cpus = cpus;
      step.idle = -1;
    }
  }

  private final DaemonClock clock;
  private final NodeStates nodes;
  private final SchedulingRules rules;
  private final Selector selector;
  private final NodeSpace space;
  private final Steps[] byPartition;
  private final List<Steps> upToDate = new ArrayList<>();
  private final long[] left;

  /** A request lacked room on the nodes that last until then. Reservations only take more away. */
  private Map<NormalizedRequest, Long> noRoomUntil = new HashMap<>();

  // Like jobs are submitted together, and so follow each other in the queue.
  private @Nullable NormalizedRequest lastRuledOut;
  private long lastLimit;

  public FreeCapacityProfile(
      DaemonClock clock,
      Partitions partitions,
      NodeStates nodes,
      SchedulingRules rules,
      Selector selector,
      NodeSpace space) {
    this.clock = clock;
    this.nodes = nodes;
    this.rules = rules;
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
    lastRuledOut = null;

    noRoomUntil = noRoomUntil.isEmpty() ? noRoomUntil : new HashMap<>();
  }

  /** Most reservations take no open node sooner than it was taken already, and change nothing. */
  @Override
  public void reserved(SparseNodeSet reserved, long from) {
    for (int i = 0; i < upToDate.size(); i++) {
      Steps steps = upToDate.get(i);
      int at = steps.indexAfter(from);
      if (at < steps.size && reserved.overlaps(steps.steps[at].nodes)) {
        takeAway(reserved, from, steps, at);
      }
    }
  }

  /** The step at that index lasted beyond {@code from}, and now does so without these nodes. */
  private void takeAway(SparseNodeSet reserved, long from, Steps steps, int index) {
    int first = index;
    if (first == 0 || steps.steps[first - 1].until < from) {
      Step before = steps.steps[first];
      steps.insert(first++, before.nodes, from, before.cpus);
    }
    for (int at = first; at < steps.size; at++) {
      Step step = steps.steps[at];
      step.cpus -= reserved.removeFrom(step.nodes, nodes.load);
      step.idle = -1;
      if (step.cpus == 0) {
        steps.size = at;
      }
    }
  }

  boolean mayHold(JobQueueEntry entry) {
    if (entry.request == lastRuledOut && entry.shortestLimit >= lastLimit) {
      return false;
    }
    Steps steps = stepsOf(entry.partition);
    int index = steps.indexAfter(clock.now() + entry.shortestLimit);
    if (index < steps.size && mayHold(entry.request, steps.steps[index])) {
      return true;
    }
    lastRuledOut = entry.request;
    lastLimit = entry.shortestLimit;
    return false;
  }

  private boolean mayHold(NormalizedRequest request, Step step) {
    return request.minCpus() <= step.cpus
        && (!request.wholeNodes() || request.minNodes() <= idleIn(step))
        && (request.countsDecide() || hasRoom(request, step));
  }

  /** Memory or GPUs may be what is short, which only placement can tell. */
  private boolean hasRoom(NormalizedRequest request, Step step) {
    Long known = noRoomUntil.get(request);
    if (known != null && step.until >= known) {
      return false;
    }
    // A node's offer depends on which of its cores are closed, and can even grow as more are.
    boolean room =
        rules.closesCores()
            ? selector.mayFit(request, step.nodes, nodes.load)
            : selector.offersMayFit(request, step.nodes, nodes.load);
    if (!room) {
      noRoomUntil.put(request, step.until);
    }
    return room;
  }

  /** The time until which the last of the partition's open nodes stays unreserved. */
  long lastsUntil(PartitionRecord partition) {
    Steps steps = stepsOf(partition);
    return steps.steps[steps.size - 1].until;
  }

  /** The same for one of those nodes. */
  long lastsUntil(PartitionRecord partition, int node) {
    Steps steps = stepsOf(partition);
    int index = steps.size - 1;
    while (index > 0 && !Bits.has(steps.steps[index].nodes, node)) {
      index--;
    }
    return steps.steps[index].until;
  }

  private Steps stepsOf(PartitionRecord partition) {
    Steps steps = byPartition[partition.index];
    if (steps.size < 0) {
      update(steps);
      upToDate.add(steps);
    }
    return steps;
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
        steps.insert(steps.size, left, space.begin(index), cpus);
        cpus -= slot.reservedCpusOf(left, nodes.load);
        if (cpus == 0) {
          return;
        }
        slot.removeNewFrom(left);
      }
    }
    steps.insert(steps.size, left, EventQueue.NEVER, cpus);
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
