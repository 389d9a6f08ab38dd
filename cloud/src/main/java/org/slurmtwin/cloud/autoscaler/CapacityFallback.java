package org.slurmtwin.cloud.autoscaler;

import static org.slurmtwin.cloud.autoscaler.SlurmNode.Flag.IDLE;
import static org.slurmtwin.cloud.autoscaler.SlurmNode.Flag.POWERED_DOWN;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.slurmtwin.cloud.internal.NodeReasons;

/**
 * Where the resilient policy gets its VMs. When a group can get no more, its spare nodes are
 * drained, so that Slurm turns to other groups, and reopened as room returns.
 */
final class CapacityFallback {

  private static final BackOff SOLD_OUT = new BackOff("sold-out", 60, 300);
  private static final BackOff EVICTED = new BackOff("evicted", 900, 3600);

  /** Ends a group's hold even without room, lest a job that needs a held node wait for ever. */
  private static final BackOff HOLD = new BackOff("group", 600, 3600);

  private final Observation observed;
  private final Plan plan;
  private final PolicyState notes;
  private final long now;

  /** For each held group, the VMs that it could get beyond those its open nodes may ask for. */
  private final Map<String, Long> surplus = new HashMap<>();

  CapacityFallback(Observation observed, Plan plan, long now) {
    this.observed = observed;
    this.plan = plan;
    this.now = now;
    notes = plan.notes;
  }

  void refused(Offer offer) {
    SOLD_OUT.strike(notes, offer.name(), now);
  }

  void evicted(Offer offer) {
    EVICTED.strike(notes, offer.name(), now);
  }

  void forgetFailures() {
    Stream.of(SOLD_OUT, EVICTED, HOLD).forEach(backOff -> backOff.forgetAll(notes));
  }

  /** Starts as many of the nodes as it can, and returns the rest. */
  List<String> start(List<String> nodes) {
    List<String> refused = new ArrayList<>();
    for (List<String> members : plan.byGroup(nodes)) {
      NodeGroup group = observed.group(members.get(0));
      int started = 0;
      for (Offer offer : available(group)) {
        int count = Math.min(plan.room(offer), members.size() - started);
        if (count > 0) {
          plan.take(offer, count);
          plan.add(new ScalingAction.Start(members.subList(started, started + count), offer));
          started += count;
        }
      }
      if (started < members.size()) {
        refused.addAll(members.subList(started, members.size()));
        hold(group);
      }
    }
    return refused;
  }

  /** Whether a node that is off, and has no VM, should be closed to jobs. Ask once a decision. */
  boolean holdsBack(String node, SlurmNode slurm) {
    NodeGroup group = observed.group(node);
    if (!HOLD.isPaused(notes, group.name(), now)) {
      return false;
    }
    long spare = surplus.computeIfAbsent(group.name(), name -> surplusOf(group));
    boolean held = slurm.isClosed() ? spare <= 0 : spare < 0;
    if (held != slurm.isClosed()) {
      surplus.put(group.name(), spare + (held ? 1 : -1));
    }
    return held;
  }

  private long surplusOf(NodeGroup group) {
    plan.wakeAt(HOLD.until(notes, group.name()));
    for (Offer offer : group.offers()) {
      if (SOLD_OUT.isPaused(notes, offer.name(), now)) {
        plan.wakeAt(SOLD_OUT.until(notes, offer.name()));
      }
    }
    int room = available(group).stream().mapToInt(plan::room).max().orElse(0);
    if (room == 0) {
      return Integer.MIN_VALUE;
    }
    return room
        - group.nodes().stream()
            .filter(node -> observed.vm(node).isEmpty() && !observed.slurm(node).isClosed())
            .count();
  }

  /** The offers that are not sold out; those that have seen evictions of late come last. */
  private List<Offer> available(NodeGroup group) {
    List<Offer> offers = new ArrayList<>(group.offers());
    offers.removeIf(offer -> SOLD_OUT.isPaused(notes, offer.name(), now));
    offers.sort(Comparator.comparing(offer -> EVICTED.isPaused(notes, offer.name(), now)));
    return offers;
  }

  private void hold(NodeGroup group) {
    HOLD.strike(notes, group.name(), now);
    for (String node : group.nodes()) {
      if (observed.vm(node).isEmpty()) {
        SlurmNode slurm = observed.slurm(node);
        if (slurm.is(IDLE) && slurm.is(POWERED_DOWN) && !slurm.isClosed()) {
          plan.set(node, ScalingAction.State.DRAIN, NodeReasons.NO_ROOM);
        }
      }
    }
  }
}
