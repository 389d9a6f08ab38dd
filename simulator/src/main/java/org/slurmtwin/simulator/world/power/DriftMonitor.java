package org.slurmtwin.simulator.world.power;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.slurmtwin.cloud.autoscaler.SlurmNode;
import org.slurmtwin.cloud.autoscaler.SlurmNode.Flag;
import org.slurmtwin.cloud.autoscaler.Vm;
import org.slurmtwin.cloud.guard.PassMemory;
import org.slurmtwin.cloud.guard.Triage;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.engine.Timer;
import org.slurmtwin.simulator.world.cloud.CloudNodeState;
import org.slurmtwin.simulator.world.cloud.CloudNodes;
import org.slurmtwin.simulator.world.cloud.VmListing;
import org.slurmtwin.simulator.world.machine.Machines;

/**
 * The nodes on which a pass of the autoscaler could find something. A real daemon looks at all
 * nodes in each pass; this looks at these few, often while one is in motion and ever more rarely
 * otherwise.
 */
final class DriftMonitor {
  private record Seen(SlurmNode slurm, Optional<Vm> vm, boolean excluded, boolean keptOn) {}

  private final EventQueue eventQueue;
  private final Machines machines;
  private final CloudNodes cloudNodes;
  private final VmListing listing;
  private final BooleanSupplier canLook;
  private final SimulatedFacts facts;
  private final PassMemory memory;
  private final long period;
  private final Runnable onChange;
  private final Timer look;
  private final BitSet nodes;
  private final Map<Integer, Seen> seen = new HashMap<>();
  private long pause;
  private boolean news;

  DriftMonitor(
      EventQueue eventQueue,
      Machines machines,
      CloudNodes cloudNodes,
      VmListing listing,
      BooleanSupplier canLook,
      SimulatedFacts facts,
      PassMemory memory,
      long period,
      BitSet nodes,
      Runnable onChange) {
    this.nodes = nodes;
    this.eventQueue = eventQueue;
    this.machines = machines;
    this.cloudNodes = cloudNodes;
    this.listing = listing;
    this.canLook = canLook;
    this.facts = facts;
    this.memory = memory;
    this.period = period;
    this.onChange = onChange;
    pause = period;
    look = eventQueue.routine(Phase.POWER, this::look);
  }

  boolean has(int node) {
    return nodes.get(node);
  }

  void add(int node) {
    nodes.set(node);
  }

  /** With {@code isNews}, a decision follows even if the nodes look the same. */
  void lookBy(long second, boolean isNews) {
    if (!nodes.isEmpty()) {
      news |= isNews;
      pause = period;
      look.noLaterThan(second);
    }
  }

  List<CloudNodeState> nodes() {
    return nodes.isEmpty() ? List.of() : nodes.stream().mapToObj(cloudNodes::of).toList();
  }

  private void look() {
    if (!canLook.getAsBoolean()) {
      return;
    }
    boolean changed = news;
    boolean moving = false;
    news = false;
    List<CloudNodeState> watched = nodes();
    facts.look(watched);
    for (CloudNodeState cloudNode : watched) {
      var now =
          new Seen(
              facts.slurm(cloudNode),
              facts.vm(cloudNode.name),
              facts.isExcluded(cloudNode.name),
              facts.isKeptOn(cloudNode.name));
      if (canBeLeft(cloudNode, now)) {
        nodes.clear(cloudNode.node);
        memory.watched.remove(cloudNode.name);
        changed |= seen.remove(cloudNode.node) != null;
      } else {
        changed |= !now.equals(seen.put(cloudNode.node, now));
        moving |= isMoving(cloudNode, now.slurm);
      }
    }
    pause = changed || moving ? period : 2 * pause;
    look.at(nodes.isEmpty() ? EventQueue.NEVER : eventQueue.now() + pause);
    if (changed) {
      onChange.run();
    }
  }

  /** Whether the node is ordinary, and will stay so until a call or a fault brings it back here. */
  private boolean canBeLeft(CloudNodeState cloudNode, Seen now) {
    SlurmNode slurm = now.slurm;
    Vm.Status listed = now.vm.map(Vm::status).orElse(null);
    if (slurm.is(Flag.ABSENT)) {
      return listed == null;
    } else if (!Triage.isOrdinary(cloudNode.name, facts) || listing.lags()) {
      return false;
    } else if (slurm.is(Flag.POWERING_UP)) {
      return listed == Vm.Status.STARTING
          && !cloudNode.bootsSlowly()
          && !now.excluded
          && !slurm.is(Flag.POWER_DOWN);
    } else if (slurm.isOn()) {
      return cloudNode.status() == Vm.Status.READY && !isMoving(cloudNode, slurm);
    }
    return listed == null && !slurm.is(Flag.POWERING_DOWN);
  }

  /** Whether Slurm may soon change the node without a call. */
  private boolean isMoving(CloudNodeState cloudNode, SlurmNode slurm) {
    return slurm.is(Flag.POWERING_UP)
        || slurm.is(Flag.POWERING_DOWN)
        || slurm.is(Flag.POWER_DOWN)
        || (slurm.isClosed() && slurm.hasJob())
        || (slurm.isOn() && !slurm.is(Flag.DOWN) && !machines.isUp(cloudNode.node));
  }
}
