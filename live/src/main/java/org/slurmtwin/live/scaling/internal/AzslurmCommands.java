package org.slurmtwin.live.scaling.internal;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.slurmtwin.cloud.autoscaler.Decision;
import org.slurmtwin.cloud.autoscaler.Request;
import org.slurmtwin.cloud.autoscaler.Safeguards;
import org.slurmtwin.cloud.autoscaler.ScalingAction;
import org.slurmtwin.cloud.autoscaler.ScalingAction.State;
import org.slurmtwin.cloud.autoscaler.SlurmNode.Flag;
import org.slurmtwin.cloud.autoscaler.Vm;
import org.slurmtwin.cloud.guard.GuardSettings;
import org.slurmtwin.commands.status.NodeStatus;
import org.slurmtwin.live.cloud.internal.Machine;
import org.slurmtwin.model.Hostlist;

/** azslurm's verbs. Each returns whether all that was asked was done. */
public final class AzslurmCommands {
  private final Scaler scaler;
  private final ActionLog log;

  public AzslurmCommands(Scaler scaler) {
    this.scaler = scaler;
    log = scaler.log;
  }

  /** Does for the known nodes what it can, and names the others. */
  public boolean request(Request.Kind kind, Hostlist nodes) throws IOException {
    scaler.turn(
        snapshot -> {
          List<String> known = known(snapshot, nodes);
          if (kind == Request.Kind.RESUME) {
            warn(
                known,
                node -> has(snapshot, node, Vm.Status.STOPPING),
                "cannot start before its old VM is gone; the daemon starts it then, if Slurm still waits for it");
          } else {
            warn(
                known,
                node -> snapshot.vm(node).filter(Vm::keepAlive).isPresent(),
                "is kept alive, so its VM stays");
          }
          return scaler.decide(
              snapshot, scaler.config.policy(), List.of(new Request(kind, known)), node -> false);
        });
    return !log.hasFailed();
  }

  /**
   * Waits until each VM is ready or lost, gives Slurm the addresses, and mends as the daemon does.
   */
  public boolean waitForResume(Hostlist nodes, Duration patience, Duration pause)
      throws IOException, InterruptedException {
    long deadline = scaler.now() + patience.toSeconds();
    Set<String> waiting = new LinkedHashSet<>(nodes.names());
    while (true) {
      scaler.turn(
          snapshot -> {
            waiting.retainAll(new HashSet<>(known(snapshot, Hostlist.of(List.copyOf(waiting)))));
            OptionalLong wish =
                scaler.decide(snapshot, scaler.config.policy(), List.of(), waiting::contains);
            waiting.removeIf(node -> hasArrived(snapshot, node));
            return wish;
          });
      log.endPass();
      if (waiting.isEmpty() || log.isDry() || scaler.now() >= deadline) {
        warn(List.copyOf(waiting), node -> true, "is not ready yet");
        return !log.hasFailed() && (waiting.isEmpty() || log.isDry());
      }
      Thread.sleep(pause.toMillis());
    }
  }

  private boolean hasArrived(ClusterSnapshot snapshot, String node) {
    ClusterSnapshot.ManagedNode managedNode = snapshot.managedNode(node);
    if (snapshot.vm(node).filter(vm -> vm.status().isRunning()).isPresent()) {
      managedNode
          .listed()
          .map(Machine::address)
          .filter(address -> !address.isEmpty() && !address.equals(managedNode.status().address()))
          .ifPresent(
              address ->
                  log.scontrol(
                      scaler.slurm, List.of("update", "NodeName=" + node, "NodeAddr=" + address)));
      return true;
    }
    boolean lost =
        has(snapshot, node, Vm.Status.FAILED)
            || !(has(snapshot, node, Vm.Status.STARTING)
                || managedNode.slurm().is(Flag.POWERING_UP));
    if (lost) {
      log.fail(node + " did not come up");
    }
    return lost;
  }

  /** azslurm's cron job, for the cloud nodes that are down and off. */
  public boolean returnToIdle(boolean terminateZombies) throws IOException {
    GuardSettings guards = scaler.config.guards(terminateZombies);
    boolean terminates = guards.safeguards() == Safeguards.TERMINATE_ZOMBIES;
    scaler.turn(
        snapshot -> {
          List<String> free = new ArrayList<>();
          List<String> zombies = new ArrayList<>();
          snapshot.managed.forEach(
              (node, managedNode) -> {
                if (managedNode
                    .slurm()
                    .flags()
                    .containsAll(Set.of(Flag.CLOUD, Flag.DOWN, Flag.POWERED_DOWN))) {
                  Optional<Vm> vm =
                      snapshot.vm(node).filter(found -> found.status() != Vm.Status.STOPPING);
                  if (vm.filter(Vm::keepAlive).isEmpty()) {
                    (vm.isEmpty() ? free : zombies).add(node);
                  }
                }
              });
          warn(zombies, node -> !terminates, "is a zombie: Slurm has it off, but its VM exists");
          // Whoever runs this asks for just that, so reasons do not keep a node without a VM
          // closed.
          Scaler.inParts(free)
              .forEach(
                  part ->
                      log.scontrol(
                          scaler.slurm, List.of("update", "NodeName=" + part, "State=IDLE")));
          List<ScalingAction> actions =
              List.of(
                  new ScalingAction.SetState(
                      terminates ? zombies : List.of(), State.POWER_DOWN, ""));
          return scaler.decide(
              snapshot,
              (seen, now) -> new Decision(actions, seen.notes(), OptionalLong.empty()),
              List.of(),
              node -> false,
              guards);
        });
    return !log.hasFailed();
  }

  /** Edits SuspendExcNodes with {@code +=}, {@code -=} or {@code =}. */
  public boolean keepAlive(String operator, Hostlist nodes) throws IOException {
    if (scaler.slurmConfig().getOrDefault("SLURM_VERSION", "").startsWith("22.")) {
      log.fail("Slurm 22.05 cannot change SuspendExcNodes while it runs; edit slurm.conf");
    } else if (log.scontrol(scaler.slurm, List.of("update", Exclusions.KEY + operator + nodes))) {
      Exclusions.keep(scaler.config, scaler.slurm.config(), log);
    }
    return !log.hasFailed();
  }

  /**
   * Takes nodes out of Slurm and leaves their VMs: a dynamic node is deleted, and one of slurm.conf
   * becomes FUTURE.
   */
  public boolean remove(Hostlist nodes, Hostlist hostnames, boolean force, boolean permanent)
      throws IOException {
    scaler.turn(
        snapshot -> {
          Map<String, String> byHost = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
          snapshot.managed.forEach(
              (node, managedNode) ->
                  managedNode.listed().ifPresent(vm -> byHost.put(vm.hostname(), node)));
          Hostlist all =
              nodes.union(
                  Hostlist.of(
                      hostnames.names().stream()
                          .map(name -> byHost.getOrDefault(name, name))
                          .toList()));
          Set<String> paused = scaler.slurm.nodesOfSuspendedJobs();
          for (String node : known(snapshot, all)) {
            NodeStatus status = snapshot.managedNode(node).status();
            remove(status, Slurm.hasJob(status) || paused.contains(node), force, permanent);
          }
          return all;
        });
    return !log.hasFailed();
  }

  private void remove(NodeStatus node, boolean busy, boolean force, boolean permanent) {
    String name = "NodeName=" + node.name();
    boolean dynamic = node.state().flags().contains("DYNAMIC_NORM");
    if (busy && !force) {
      log.fail(node.name() + " has a job; drain it first, or give --force to end the job");
    } else if (permanent && !dynamic) {
      log.fail(node.name() + " is in slurm.conf; to remove it permanently, delete it there");
    } else if (!busy
        || log.scontrol(scaler.slurm, List.of("update", name, "State=DOWN", "Reason=removed"))) {
      log.scontrol(
          scaler.slurm,
          dynamic ? List.of("delete", name) : List.of("update", name, "State=FUTURE"));
    }
  }

  /** Returns a row for each VM of the cluster's arrays, by {@link NodeRows#COLUMNS}. */
  public NodeRows nodes() throws IOException {
    return new NodeRows(scaler.snapshot(scaler.state().load(log)));
  }

  private List<String> known(ClusterSnapshot snapshot, Hostlist nodes) {
    List<String> names = nodes.distinct().names();
    List<String> unknown =
        names.stream().filter(node -> !snapshot.managed.containsKey(node)).toList();
    if (!unknown.isEmpty()) {
      log.fail(
          Hostlist.of(unknown)
              + " is left alone: it must be both a node of Slurm's and in an array of this cluster");
    }
    return names.stream().filter(snapshot.managed::containsKey).toList();
  }

  private static boolean has(ClusterSnapshot snapshot, String node, Vm.Status status) {
    return snapshot.vm(node).filter(vm -> vm.status() == status).isPresent();
  }

  private void warn(List<String> nodes, Predicate<String> concerned, String message) {
    List<String> found = nodes.stream().filter(concerned).toList();
    if (!found.isEmpty()) {
      log.warn(Hostlist.of(found) + " " + message);
    }
  }
}
