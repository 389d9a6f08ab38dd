package org.slurmtwin.simulator.world;

import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cloud.autoscaler.SlurmNode;
import org.slurmtwin.cloud.autoscaler.SlurmNode.Flag;
import org.slurmtwin.cloud.autoscaler.Vm;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.simulator.engine.Agenda;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.engine.Timer;

/**
 * The nodes that are off the ordinary course. Slurm does not tell when it changes one, so these few
 * are looked at: often while one is in motion, and ever more rarely while none is.
 */
final class Watch {
  private static final long PERIOD = 15;

  private record Seen(
      SlurmNode slurm, Vm.@Nullable Status vm, boolean keepAlive, boolean excluded) {}

  private final World world;
  private final Runnable onChange;
  private final Timer look;
  private final BitSet nodes = new BitSet();
  private final Map<Integer, Seen> seen = new HashMap<>();
  private long pause = PERIOD;
  private boolean news;
  private String exclusionText = "";
  private Set<String> excluded = Set.of();

  Watch(World world, Runnable onChange) {
    this.world = world;
    this.onChange = onChange;
    look = world.agenda.routine(Phase.POWER, this::look);
  }

  boolean has(int node) {
    return nodes.get(node);
  }

  void add(int node) {
    nodes.set(node);
    lookSoon(false);
  }

  /** With {@code isNews}, a decision follows even if the nodes look the same. */
  void lookSoon(boolean isNews) {
    if (!nodes.isEmpty()) {
      news |= isNews;
      pause = PERIOD;
      look.noLaterThan(world.agenda.now() + 1);
    }
  }

  BitSet current() {
    return (BitSet) nodes.clone();
  }

  boolean isExcluded(String name) {
    String text = world.controller.view().exclusions("SuspendExcNodes");
    if (!text.equals(exclusionText)) {
      exclusionText = text;
      try {
        excluded = new HashSet<>(Hostlist.parse(text.replaceAll(":\\d+", "")).names());
      } catch (IllegalArgumentException e) {
        excluded = Set.of(); // the controller ignores such a list, and has warned of it
      }
    }
    return excluded.contains(name);
  }

  private void look() {
    if (!world.controller.isRunning()) {
      return;
    }
    boolean changed = news;
    boolean moving = false;
    news = false;
    for (int node = nodes.nextSetBit(0); node >= 0; node = nodes.nextSetBit(node + 1)) {
      Seat seat = world.fleet.seats.of(node);
      var now = new Seen(world.slurmNode(node), seat.status, seat.keepAlive, isExcluded(seat.name));
      if (isSettled(seat, now)) {
        nodes.clear(node);
        changed |= seen.remove(node) != null;
      } else {
        changed |= !now.equals(seen.put(node, now));
        moving |= isMoving(node, now.slurm);
      }
    }
    pause = changed || moving ? PERIOD : 2 * pause;
    look.at(nodes.isEmpty() ? Agenda.NEVER : world.agenda.now() + pause);
    if (changed) {
      onChange.run();
    }
  }

  private boolean isSettled(Seat seat, Seen now) {
    SlurmNode slurm = now.slurm;
    if (slurm.is(Flag.ABSENT)) {
      return now.vm == null;
    } else if (slurm.isClosed() || !slurm.reason().isEmpty() || now.keepAlive) {
      return false;
    } else if (slurm.is(Flag.POWERING_UP)) {
      return now.vm == Vm.Status.STARTING && !seat.slow;
    } else if (slurm.isOn()) {
      return now.vm == Vm.Status.READY && !now.excluded && !isMoving(seat.node, slurm);
    }
    return now.vm == null && !slurm.is(Flag.POWERING_DOWN);
  }

  private boolean isMoving(int node, SlurmNode slurm) {
    return slurm.is(Flag.POWERING_UP)
        || slurm.is(Flag.POWERING_DOWN)
        || slurm.is(Flag.POWER_DOWN)
        || (slurm.isOn() && !slurm.is(Flag.DOWN) && !world.machines.isUp(node));
  }
}
