package org.slurmtwin.simulator.world.machine;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.simulator.controller.Controller;
import org.slurmtwin.simulator.controller.rpc.Registration;
import org.slurmtwin.simulator.controller.state.Launch;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.world.ha.Clients;
import org.slurmtwin.simulator.world.ha.ControllerHosts;
import org.slurmtwin.topology.placement.cluster.Bits;

/**
 * What the nodes' daemons tell the controller of their own accord: ends of jobs, and registrations.
 */
public final class Slurmds {
  private static final int END_REPORT_PAUSE = 15;
  private static final int LONGEST_REGISTRATION_PAUSE = 128;

  /** After a hand-back, the backup takes this long before it answers that it is on standby. */
  private static final int BACKUP_WAKES = 5;

  private final EventQueue eventQueue;
  private final Controller controller;
  private final ControllerHosts hosts;
  private final Clients clients;
  private final Machines machines;
  private final OrphanedJobs orphanedJobs;

  /**
   * Nodes whose next registration may change what the controller knows. Any other node's would not,
   * so it is not sent, and only counts as the answer to a ping.
   */
  private final BitSet mustRegister = new BitSet();

  /** Nodes that turn to a backup first, because it served them last. */
  private final BitSet servedByBackup = new BitSet();

  private final ArrayDeque<Runnable> dueReports = new ArrayDeque<>();

  /** Reports of ends that wait for their node to have the right key. */
  private final Map<Integer, List<Runnable>> pendingReports = new HashMap<>();

  public Slurmds(
      EventQueue eventQueue,
      Controller controller,
      ControllerHosts hosts,
      Clients clients,
      Machines machines,
      OrphanedJobs orphanedJobs) {
    this.orphanedJobs = orphanedJobs;
    this.eventQueue = eventQueue;
    this.controller = controller;
    this.hosts = hosts;
    this.clients = clients;
    this.machines = machines;
  }

  /**
   * The machine comes up, and its slurmd with it. {@code found} is as for {@link Machines#boot}.
   */
  public void boot(int node, Registration.@Nullable Hardware found) {
    machines.boot(node, found);
    registerAfresh(node);
  }

  /** Halts the machine and boots it at that second, unless it is switched off or on before. */
  public void reboot(int node, long upAt) {
    Registration.Hardware found = machines.describe(node).hardware();
    machines.halt(node);
    int halts = machines.halts(node);
    if (upAt != EventQueue.NEVER) {
      eventQueue.at(
          upAt,
          Phase.REGISTER,
          () -> {
            if (!machines.isOn(node) && machines.halts(node) == halts) {
              boot(node, found);
            }
          });
    }
  }

  private void registerAfresh(int node) {
    mustRegister.set(node);
    servedByBackup.clear(node);
    register(node, 1);
  }

  void trustedAgain(int node) {
    Objects.requireNonNullElse(pendingReports.remove(node), List.<Runnable>of())
        .forEach(Runnable::run);
    registerAfresh(node);
  }

  public void controllerStarted() {
    mustRegister.set(0, controller.table().size());
  }

  /** The controller has asked these nodes, which are up, to register. */
  public void askedToRegister(long[] nodes) {
    for (int node = mustRegister.isEmpty() ? -1 : Bits.next(nodes, 0);
        node >= 0;
        node = Bits.next(nodes, node + 1)) {
      int asked = node;
      if (mustRegister.get(node)) {
        eventQueue
            .routine(Phase.POWER, () -> register(asked, LONGEST_REGISTRATION_PAUSE + 1))
            .at(eventQueue.now());
      }
    }
  }

  public void scriptExited(Launch launch, int exitCode) {
    if (hosts.inCharge() == 0
        && servedByBackup.isEmpty()
        && !machines.isMuted(launch.firstNode())) {
      controller.ended(launch, exitCode);
    } else {
      reportEnd(launch, exitCode, machines.bootTime(launch.firstNode()));
    }
  }

  /**
   * Reports that a preempted job's processes are gone. slurmd mostly finds them so after 1.8 s,
   * which is late in the next second.
   */
  public void reportPreempted(int node, Runnable request) {
    eventQueue.at(
        eventQueue.now() + 1,
        Phase.LATE_END,
        () -> {
          dueReports.add(() -> report(node, Phase.LATE_END, request, failure -> {}));
          if (dueReports.size() == 1) {
            sendDueReports();
          }
        });
  }

  /**
   * One at a time, so that the scheduler's pass after each sees the other jobs still completing.
   */
  private void sendDueReports() {
    eventQueue.at(
        eventQueue.now(),
        Phase.LATE_END,
        () -> {
          dueReports.remove().run();
          if (!dueReports.isEmpty()) {
            sendDueReports();
          }
        });
  }

  /** Sends a report to the controller. It is dropped if the node reboots before it gets through. */
  public void report(int node, Phase phase, Runnable request, Consumer<Clients.Failure> onFailure) {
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
      eventQueue.at(
          Math.max(eventQueue.now(), hosts.tookCharge() + BACKUP_WAKES) + hosts.timeout() / 2,
          phase,
          send);
    } else {
      send.run();
    }
  }

  /**
   * slurmstepd reports a script's end. It is a process of its own, so it tries the primary first
   * even if slurmd was last served by a backup.
   */
  private void reportEnd(Launch launch, int exitCode, long boot) {
    int node = launch.firstNode();
    Phase phase = Phase.EARLY_END;
    clients.send(
        phase,
        () -> {
          if (machines.isMuted(node)) {
            pendingReports
                .computeIfAbsent(node, same -> new ArrayList<>())
                .add(() -> reportEnd(launch, exitCode, boot));
          } else if (isSameBoot(node, boot) && !controller.ended(launch, exitCode)) {
            orphanedJobs.neverCleanedUp(launch);
          }
        },
        failure -> {
          boolean retried =
              failure == Clients.Failure.NO_CONNECTION || failure == Clients.Failure.UNANSWERED;
          if (retried && isSameBoot(node, boot)) {
            eventQueue
                .routine(phase, () -> reportEnd(launch, exitCode, boot))
                .at(eventQueue.now() + END_REPORT_PAUSE);
          }
        });
  }

  private void register(int node, long pause) {
    if (!machines.isOn(node) || machines.isMuted(node)) {
      return;
    }
    long began = eventQueue.now();
    Registration registration = machines.describe(node);
    if (hosts.inCharge() == 0 && !servedByBackup.get(node)) { // the usual case, kept cheap
      mustRegister.set(node, !controller.register(registration));
      return;
    }
    report(
        node,
        Phase.REGISTER,
        () ->
            mustRegister.set(node, !controller.register(registration) || eventQueue.now() > began),
        failure -> {
          if (failure != Clients.Failure.TIMED_OUT
              && pause <= LONGEST_REGISTRATION_PAUSE
              && isSameBoot(node, registration.bootTime())) {
            eventQueue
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
