package org.slurmtwin.simulator.world;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slurmtwin.cloud.autoscaler.SlurmNode;
import org.slurmtwin.cloud.autoscaler.SlurmNode.Flag;
import org.slurmtwin.cloud.autoscaler.Vm;
import org.slurmtwin.cloud.guard.PassMemory;
import org.slurmtwin.cloud.guard.Triage;
import org.slurmtwin.simulator.engine.Agenda;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.engine.Timer;

/**
 * The nodes on which a pass of the autoscaler could find something. A real daemon looks at all
 * nodes in each pass; this looks at these few, often while one is in motion and ever more rarely
 * otherwise.
 */
final class Watch {
  private record Seen(SlurmNode slurm, Optional<Vm> vm, boolean excluded, boolean keptOn) {}

  private final World world;
  private final SimulatedFacts facts;
  private final PassMemory memory;
  private final long period;
  private final Runnable onChange;
  private final Timer look;
  private final BitSet nodes = new BitSet();
  private final Map<Integer, Seen> seen = new HashMap<>();
  private long pause;
  private boolean news;

  Watch(World world, SimulatedFacts facts, PassMemory memory, long period, Runnable onChange) {
    this.world = world;
    this.facts = facts;
    this.memory = memory;
    this.period = period;
    this.onChange = onChange;
    pause = period;
    look = world.agenda.routine(Phase.POWER, this::look);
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

  List<Seat> seats() {
    return nodes.isEmpty() ? List.of() : nodes.stream().mapToObj(world.fleet.seats::of).toList();
  }

  private void look() {
    if (!world.controller.isRunning() || !world.scaler.isRunning()) {
      return;
    }
    boolean changed = news;
    boolean moving = false;
    news = false;
    List<Seat> seats = seats();
    facts.look(seats);
    for (Seat seat : seats) {
      var now =
          new Seen(
              world.slurmNode(seat.node),
              facts.vm(seat.name),
              facts.isExcluded(seat.name),
              facts.isKeptOn(seat.name));
      if (canBeLeft(seat, now)) {
        nodes.clear(seat.node);
        memory.watched.remove(seat.name);
        changed |= seen.remove(seat.node) != null;
      } else {
        changed |= !now.equals(seen.put(seat.node, now));
        moving |= isMoving(seat, now.slurm);
      }
    }
    pause = changed || moving ? period : 2 * pause;
    look.at(nodes.isEmpty() ? Agenda.NEVER : world.agenda.now() + pause);
    if (changed) {
      onChange.run();
    }
  }

  /** Whether the node is ordinary, and will stay so until a call or a fault brings it back here. */
  private boolean canBeLeft(Seat seat, Seen now) {
    SlurmNode slurm = now.slurm;
    Vm.Status listed = now.vm.map(Vm::status).orElse(null);
    if (slurm.is(Flag.ABSENT)) {
      return listed == null;
    } else if (!Triage.isOrdinary(seat.name, facts) || world.scaler.listingLags()) {
      return false;
    } else if (slurm.is(Flag.POWERING_UP)) {
      return listed == Vm.Status.STARTING
          && !seat.slow
          && !now.excluded
          && !slurm.is(Flag.POWER_DOWN);
    } else if (slurm.isOn()) {
      return seat.status == Vm.Status.READY && !isMoving(seat, slurm);
    }
    return listed == null && !slurm.is(Flag.POWERING_DOWN);
  }

  /** Whether Slurm may soon change the node without a call. */
  private boolean isMoving(Seat seat, SlurmNode slurm) {
    return slurm.is(Flag.POWERING_UP)
        || slurm.is(Flag.POWERING_DOWN)
        || slurm.is(Flag.POWER_DOWN)
        || (slurm.isClosed() && slurm.hasJob())
        || (slurm.isOn() && !slurm.is(Flag.DOWN) && !world.machines.isUp(seat.node));
  }
}
