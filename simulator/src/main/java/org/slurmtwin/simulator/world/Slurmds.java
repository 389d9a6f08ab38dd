package org.slurmtwin.simulator.world;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.slurmtwin.simulator.controller.Controller;
import org.slurmtwin.simulator.controller.rpc.Registration;
import org.slurmtwin.simulator.controller.state.Launch;
import org.slurmtwin.simulator.engine.Agenda;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.topology.placement.cluster.Bits;

/**
 * What the nodes' daemons tell the controller of their own accord: ends of jobs, and registrations.
 */
final class Slurmds {
  private static final int END_REPORT_PAUSE = 15;
  private static final int LONGEST_REGISTRATION_PAUSE = 128;

  /** A backup that has handed back answers "standby" only this long after the primary acts. */
  private static final int BACKUP_WAKES = 5;

  private final Agenda agenda;
  private final Controller controller;
  private final ControllerHosts hosts;
  private final Clients clients;
  private final Machines machines;
  private final Leftovers leftovers;

  /**
   * Nodes whose registration may tell the controller something. Others' count as a ping's answer.
   */
  private final BitSet hasNews = new BitSet();

  /** Nodes that turn to a backup first, because it served them last. */
  private final BitSet servedByBackup = new BitSet();

  /** Reports of ends that wait for their node to have the right key. */
  private final Map<Integer, List<Runnable>> unheard = new HashMap<>();

  Slurmds(
      Agenda agenda,
      Controller controller,
      ControllerHosts hosts,
      Clients clients,
      Machines machines,
      Leftovers leftovers) {
    this.leftovers = leftovers;
    this.agenda = agenda;
    this.controller = controller;
    this.hosts = hosts;
    this.clients = clients;
    this.machines = machines;
  }

  void booted(int node) {
    hasNews.set(node);
    servedByBackup.clear(node);
    register(node, 1);
  }

  void trustedAgain(int node) {
    Objects.requireNonNullElse(unheard.remove(node), List.<Runnable>of()).forEach(Runnable::run);
    booted(node);
  }

  void controllerStarted() {
    hasNews.set(0, controller.table().size());
  }

  /** The controller has asked these nodes, which are up, to register. */
  void askedToRegister(long[] nodes) {
    for (int node = hasNews.isEmpty() ? -1 : Bits.next(nodes, 0);
        node >= 0;
        node = Bits.next(nodes, node + 1)) {
      int asked = node;
      if (hasNews.get(node)) {
        agenda
            .routine(Phase.POWER, () -> register(asked, LONGEST_REGISTRATION_PAUSE + 1))
            .at(agenda.now());
      }
    }
  }

  void scriptExited(Launch launch, int exitCode) {
    if (hosts.inCharge() == 0
        && servedByBackup.isEmpty()
        && !machines.isMuted(launch.firstNode())) {
      controller.ended(launch, exitCode);
    } else {
      reportEnd(launch, exitCode, machines.bootTime(launch.firstNode()));
    }
  }

  /** Sends a report that only the slurmd which began it can finish. */
  void report(int node, Phase phase, Runnable request, Consumer<Clients.Failure> onFailure) {
    long boot = machines.bootTime(node);
    Runnable send =
        () ->
            clients.send(
                phase,
                () -> {
                  if (isSameBoot(node, boot) && !machines.isMuted(node)) {
                    servedByBackup.set(node, hosts.inCharge() > 0);
                    request.run();
                  }
                },
                onFailure);
    if (hosts.inCharge() == 0 && servedByBackup.get(node) && hosts.isUp(1)) {
      agenda.at(
          Math.max(agenda.now(), hosts.tookCharge() + BACKUP_WAKES) + hosts.timeout() / 2,
          phase,
          send);
    } else {
      send.run();
    }
  }

  /** The script's own daemon reports it, and is newer than any takeover that slurmd remembers. */
  private void reportEnd(Launch launch, int exitCode, long boot) {
    int node = launch.firstNode();
    Phase phase = Phase.EARLY_END;
    clients.send(
        phase,
        () -> {
          if (machines.isMuted(node)) {
            unheard
                .computeIfAbsent(node, same -> new ArrayList<>())
                .add(() -> reportEnd(launch, exitCode, boot));
          } else if (isSameBoot(node, boot) && !controller.ended(launch, exitCode)) {
            leftovers.neverCleanedUp(launch);
          }
        },
        failure -> {
          boolean retried =
              failure == Clients.Failure.NO_CONNECTION || failure == Clients.Failure.UNANSWERED;
          if (retried && isSameBoot(node, boot)) {
            agenda
                .routine(phase, () -> reportEnd(launch, exitCode, boot))
                .at(agenda.now() + END_REPORT_PAUSE);
          }
        });
  }

  private void register(int node, long pause) {
    if (!machines.isOn(node) || machines.isMuted(node)) {
      return;
    }
    long began = agenda.now();
    Registration registration = machines.describe(node);
    if (hosts.inCharge() == 0 && !servedByBackup.get(node)) { // the usual case, kept cheap
      hasNews.set(node, !controller.register(registration));
      return;
    }
    report(
        node,
        Phase.REGISTER,
        () -> hasNews.set(node, !controller.register(registration) || agenda.now() > began),
        failure -> {
          if (failure != Clients.Failure.TIMED_OUT
              && pause <= LONGEST_REGISTRATION_PAUSE
              && isSameBoot(node, registration.bootTime())) {
            agenda
                .routine(
                    Phase.REGISTER,
                    () -> register(node, Math.min(2 * pause, LONGEST_REGISTRATION_PAUSE)))
                .onOrAfter(began + pause);
          }
        });
  }

  private boolean isSameBoot(int node, long boot) {
    return machines.isOn(node) && machines.bootTime(node) == boot;
  }
}
