package org.slurmtwin.simulator.world;

import java.util.stream.IntStream;
import org.slurmtwin.cloud.autoscaler.Request;
import org.slurmtwin.simulator.controller.Controller;
import org.slurmtwin.simulator.controller.rpc.NodeRpc;
import org.slurmtwin.simulator.controller.state.Launch;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.event.PowerCall;
import org.slurmtwin.simulator.world.cloud.VmLifecycle;
import org.slurmtwin.simulator.world.ha.ControllerHosts;
import org.slurmtwin.simulator.world.machine.JobLauncher;
import org.slurmtwin.simulator.world.machine.Machines;
import org.slurmtwin.simulator.world.machine.OrphanedJobs;
import org.slurmtwin.simulator.world.machine.Slurmds;
import org.slurmtwin.simulator.world.power.PowerSavePrograms;
import org.slurmtwin.topology.allocation.Allocation;
import org.slurmtwin.topology.placement.cluster.Bits;

/**
 * Carries the controller's messages to the machines. One to a dead machine fails only after a wait.
 */
final class Network implements NodeRpc {
  private static final int LONGEST_RETRY = 10;

  private final EventQueue eventQueue;
  private final Controller controller;
  private final ControllerHosts hosts;
  private final Machines machines;
  private final Slurmds slurmds;
  private final OrphanedJobs orphanedJobs;
  private final JobLauncher launcher;
  private final PowerSavePrograms programs;
  private final VmLifecycle vms;
  private final long retry;

  Network(
      EventQueue eventQueue,
      Controller controller,
      ControllerHosts hosts,
      Machines machines,
      Slurmds slurmds,
      OrphanedJobs orphanedJobs,
      JobLauncher launcher,
      PowerSavePrograms programs,
      VmLifecycle vms,
      long messageTimeout) {
    this.eventQueue = eventQueue;
    this.controller = controller;
    this.hosts = hosts;
    this.machines = machines;
    this.slurmds = slurmds;
    this.orphanedJobs = orphanedJobs;
    this.launcher = launcher;
    this.programs = programs;
    this.vms = vms;
    retry = Math.min(messageTimeout, LONGEST_RETRY);
  }

  @Override
  public boolean launch(Launch launch) {
    int node = launch.firstNode();
    if (machines.isUp(node)) {
      if (orphanedJobs.refuses(launch)) {
        answer(0, () -> controller.launchWasDuplicate(launch));
      } else {
        launcher.start(launch);
      }
      return true;
    }
    answer(
        retry,
        () -> {
          controller.silent(node);
          controller.launchFailed(launch);
        });
    return false;
  }

  @Override
  public void pause(Launch launch, boolean paused) {
    machines.pause(launch, paused);
  }

  @Override
  public void killStray(Launch launch) {
    machines.terminate(launch);
    if (machines.kill(launch)) {
      orphanedJobs.killed(launch);
    }
  }

  @Override
  public boolean cleanUp(Launch launch, long[] targets) {

    Allocation allocation = launch.allocation();
    int first = launch.firstNode();
    machines.terminate(launch);
    boolean killed = machines.isUp(first) && machines.kill(launch) && Bits.has(targets, first);
    boolean allAlive =
        Bits.containsAll(machines.up(), targets)
            || nodes(allocation, targets).allMatch(machines::isUp);
    if (allAlive && !killed) {
      return true;
    }
    long sent = eventQueue.now();
    int[] asked = nodes(allocation, targets).toArray();
    long[] alive = machines.up().clone();
    answer(
        allAlive ? 0 : retry,
        () -> {
          for (int node : asked) {
            if (!Bits.has(alive, node)) {
              controller.silent(node);
            } else {
              controller.answered(node, sent);
              if (!killed || node != first) {
                controller.cleanedUp(launch, node, false);
              }
            }
          }
        });
    if (killed) {
      machines.whenGone(launch, () -> reportKilled(launch));
    }
    return false;
  }

  private void reportKilled(Launch launch) {
    int first = launch.firstNode();
    Runnable report = () -> controller.cleanedUp(launch, first, true);
    if (launch.wasPreempted()) {
      slurmds.reportPreempted(first, report);
    } else {
      eventQueue.at(
          eventQueue.now(),
          Phase.EARLY_END,
          () -> slurmds.report(first, Phase.EARLY_END, report, failure -> {}));
    }
  }

  @Override
  public boolean ping(long[] nodes) {
    if (Bits.containsAll(machines.up(), nodes)) {
      return true;
    }
    long sent = eventQueue.now();
    long[] alive = alive(nodes);
    long[] dead = nodes.clone();
    Bits.removeAll(dead, alive);
    answer(
        retry,
        () -> {
          for (int node = Bits.next(dead, 0); node >= 0; node = Bits.next(dead, node + 1)) {
            controller.silent(node);
          }
          controller.pingAnswered(alive, sent);
        });
    return false;
  }

  @Override
  public boolean askToRegister(long[] nodes) {
    slurmds.askedToRegister(nodes);
    return ping(nodes);
  }

  @Override
  public void reboot(int node) {
    if (machines.isUp(node)) {
      vms.reboot(node);
    }
  }

  @Override
  public void power(PowerCall call, int[] nodes) {
    Request.Kind kind =
        switch (call) {
          case RESUME -> Request.Kind.RESUME;
          case SUSPEND -> Request.Kind.SUSPEND;
          case RESUME_FAIL -> Request.Kind.RESUME_FAIL;
        };
    programs.run(kind, nodes);
    controller.powerProgramEnded();
  }

  private long[] alive(long[] nodes) {
    long[] alive = nodes.clone();
    Bits.retainAll(alive, machines.up());
    return alive;
  }

  private static IntStream nodes(Allocation allocation, long[] among) {
    return IntStream.range(0, allocation.size())
        .map(allocation::node)
        .filter(node -> Bits.has(among, node));
  }

  /** Tells the daemon that sent a message how it fared, unless that daemon is gone by then. */
  private void answer(long delay, Runnable outcome) {
    int term = hosts.term();
    Runnable tell =
        () -> {
          if (hosts.term() == term) {
            outcome.run();
          }
        };
    eventQueue.routine(Phase.EARLY_END, tell).at(eventQueue.now() + delay);
  }
}
