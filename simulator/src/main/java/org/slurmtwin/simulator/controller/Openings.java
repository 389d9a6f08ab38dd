package org.slurmtwin.simulator.controller;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.engine.Agenda;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.request.NormalizedRequest;
import org.slurmtwin.topology.placement.select.Selector;

/**
 * How much of each partition is free now and stays unbooked for a given time. It only shrinks in a
 * pass, so an entry that it rules out cannot start in that pass.
 */
final class Openings {
  /** The open nodes that stay unbooked until a time, and no longer than that. */
  private static final class Step {
    final long[] nodes;
    final Map<NormalizedRequest, Boolean> fits = new HashMap<>();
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
    int size = -1;

    Steps(long[] members) {
      this.members = members;
    }
  }

  private final Steps[] byPartition;
  private final List<Steps> known = new ArrayList<>();
  private final Nodes nodes;
  private final Selector selector;
  private final Starter starter;
  private final Plan plan;
  private final long[] left;

  Openings(Partitions partitions, Nodes nodes, Selector selector, Starter starter, Plan plan) {
    this.starter = starter;
    this.selector = selector;
    this.nodes = nodes;
    this.plan = plan;
    byPartition =
        partitions.all().stream()
            .map(partition -> new Steps(partition.members))
            .toArray(Steps[]::new);
    left = new long[nodes.plannable.length];
  }

  /** A new pass has begun, or a job has started. */
  void forget() {
    for (int i = 0; i < known.size(); i++) {
      known.get(i).size = -1;
    }
    known.clear();
  }

  /** Most bookings take no open node earlier than it was taken already, and change nothing. */
  void booked(NodeWords booked, long from) {
    for (int i = known.size() - 1; i >= 0; i--) {
      Step step = stepAfter(known.get(i), from);
      if (step != null && booked.overlaps(step.nodes)) {
        known.remove(i).size = -1;
      }
    }
  }

  boolean mayHold(Entry entry, long now) {
    Step step = stepAfter(stepsOf(entry.partition), now + entry.shortestLimit());
    NormalizedRequest demand = entry.demand;
    if (step == null
        || demand.minCpus() > step.cpus
        || (demand.wholeNodes() && demand.minNodes() > idleIn(step))) {
      return false;
    }
    // Memory or GPUs may be what is short, which only the chooser can tell.
    return demand.countsDecide()
        || !entry.needsOneNode()
        || step.fits.computeIfAbsent(
            demand, same -> selector.fits(demand, step.nodes, nodes.load, starter.ranking()));
  }

  /** The time until which the last of the partition's open nodes stays unbooked. */
  long lastsUntil(PartitionState partition) {
    Steps steps = stepsOf(partition);
    return steps.steps.get(steps.size - 1).until;
  }

  private Steps stepsOf(PartitionState partition) {
    Steps steps = byPartition[partition.index];
    if (steps.size < 0) {
      update(steps);
      known.add(steps);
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
    for (int index = 0; index < plan.size(); index++) {
      Slice slice = plan.slice(index);
      if (slice.newlyBooks(left)) {
        add(steps, plan.begin(index), cpus);
        cpus -= slice.newlyBookedCpus(left, nodes.load);
        if (cpus == 0) {
          return;
        }
        slice.removeNewFrom(left);
      }
    }
    add(steps, Agenda.NEVER, cpus);
  }

  private void add(Steps steps, long until, long cpus) {
    if (steps.size == steps.steps.size()) {
      steps.steps.add(new Step(left.length));
    }
    Step step = steps.steps.get(steps.size++);
    Bits.copy(left, step.nodes);
    step.fits.clear();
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
