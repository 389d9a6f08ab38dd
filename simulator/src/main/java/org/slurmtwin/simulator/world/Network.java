package org.slurmtwin.simulator.world;

import java.util.stream.IntStream;
import org.slurmtwin.cloud.autoscaler.Request;
import org.slurmtwin.simulator.controller.rpc.NodeRpc;
import org.slurmtwin.simulator.controller.state.Launch;
import org.slurmtwin.simulator.engine.Agenda;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.event.PowerCall;
import org.slurmtwin.topology.allocation.Allocation;
import org.slurmtwin.topology.placement.cluster.Bits;

/**
 * Carries the controller's messages to the machines. One to a dead machine fails only after a wait.
 */
final class Network implements NodeRpc {
  private static final int LONGEST_RETRY = 10;

  private final Agenda agenda;
  private final World world;
  private final long retry;

  Network(Agenda agenda, World world, long messageTimeout) {
    this.agenda = agenda;
    this.world = world;
    retry = Math.min(messageTimeout, LONGEST_RETRY);
  }

  @Override
  public boolean launch(Launch launch) {
    int node = launch.firstNode();
    if (world.machines.isUp(node)) {
      if (world.leftovers.refuses(launch)) {
        answer(0, () -> world.controller.launchWasDuplicate(launch));
      } else {
        world.launcher.start(launch);
      }
      return true;
    }
    answer(
        retry,
        () -> {
          world.controller.silent(node);
          world.controller.launchFailed(launch);
        });
    return false;
  }

  @Override
  public void pause(Launch launch, boolean paused) {
    world.machines.pause(launch, paused);
  }

  @Override
  public void killStray(Launch launch) {
    if (world.machines.kill(launch)) {
      world.leftovers.killed(launch);
    }
  }

  @Override
  public boolean cleanUp(Launch launch, long[] targets) {
    Machines machines = world.machines;
    Allocation allocation = launch.allocation();
    int first = launch.firstNode();
    boolean killed = machines.isUp(first) && machines.kill(launch) && Bits.has(targets, first);
    boolean allAlive =
        Bits.containsAll(machines.up(), targets)
            || nodes(allocation, targets).allMatch(machines::isUp);
    if (allAlive && !killed) {
      return true;
    }
    long sent = agenda.now();
    int[] asked = nodes(allocation, targets).toArray();
    long[] alive = machines.up().clone();
    answer(
        allAlive ? 0 : retry,
        () -> {
          for (int node : asked) {
            if (!Bits.has(alive, node)) {
              world.controller.silent(node);
            } else {
              world.controller.answered(node, sent);
              if (!killed || node != first) {
                world.controller.cleanedUp(launch, node, false);
              }
            }
          }
        });
    if (killed) {
      Runnable report = () -> world.controller.cleanedUp(launch, first, true);
      agenda.at(
          sent,
          Phase.EARLY_END,
          () -> world.slurmds.report(first, Phase.EARLY_END, report, failure -> {}));
    }
    return false;
  }

  @Override
  public boolean ping(long[] nodes) {
    if (Bits.containsAll(world.machines.up(), nodes)) {
      return true;
    }
    long sent = agenda.now();
    long[] alive = alive(nodes);
    long[] dead = nodes.clone();
    Bits.removeAll(dead, alive);
    answer(
        retry,
        () -> {
          for (int node = Bits.next(dead, 0); node >= 0; node = Bits.next(dead, node + 1)) {
            world.controller.silent(node);
          }
          world.controller.pingAnswered(alive, sent);
        });
    return false;
  }

  @Override
  public boolean askToRegister(long[] nodes) {
    world.slurmds.askedToRegister(nodes);
    return ping(nodes);
  }

  @Override
  public void power(PowerCall call, int[] nodes) {
    Request.Kind kind =
        switch (call) {
          case RESUME -> Request.Kind.RESUME;
          case SUSPEND -> Request.Kind.SUSPEND;
          case RESUME_FAIL -> Request.Kind.RESUME_FAIL;
        };
    world.programs.run(kind, nodes);
    world.controller.powerProgramEnded();
  }

  private long[] alive(long[] nodes) {
    long[] alive = nodes.clone();
    Bits.retainAll(alive, world.machines.up());
    return alive;
  }

  private static IntStream nodes(Allocation allocation, long[] among) {
    return IntStream.range(0, allocation.size())
        .map(allocation::node)
        .filter(node -> Bits.has(among, node));
  }

  /** Tells the daemon that sent a message how it fared, unless that daemon is gone by then. */
  private void answer(long delay, Runnable outcome) {
    int term = world.hosts.term();
    Runnable tell =
        () -> {
          if (world.hosts.term() == term) {
            outcome.run();
          }
        };
    agenda.routine(Phase.EARLY_END, tell).at(agenda.now() + delay);
  }
}
