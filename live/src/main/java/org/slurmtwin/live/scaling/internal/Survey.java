package org.slurmtwin.live.scaling.internal;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.slurmtwin.cloud.autoscaler.NodeGroup;
import org.slurmtwin.cloud.autoscaler.SlurmNode;
import org.slurmtwin.cloud.autoscaler.SlurmNode.Flag;
import org.slurmtwin.cloud.autoscaler.Vm;
import org.slurmtwin.cloud.guard.ListedVm;
import org.slurmtwin.cloud.guard.VmRecord;
import org.slurmtwin.commands.status.NodeStatus;
import org.slurmtwin.live.cloud.internal.Machine;
import org.slurmtwin.live.cloud.internal.Pool;
import org.slurmtwin.live.cloud.internal.Provider;
import org.slurmtwin.model.power.SuspendExclusions;

/**
 * Slurm's nodes, the cloud's VMs and the memory of earlier calls, set side by side. A node is
 * managed only if Slurm has it, an array claims it, and no other array's VM bears its name.
 */
final class Survey {
  /** A managed node. */
  record Seat(NodeStatus status, SlurmNode slurm, Pool pool, Optional<Machine> listed) {}

  final Map<String, Seat> seats = new LinkedHashMap<>();
  final Provider.Inventory inventory;
  final Map<String, String> slurmConfig;
  final Memory memory;
  final long now;

  /** Names this run of slurmctld; empty if it does not say when it began. */
  final String controller;

  private final SuspendExclusions exclusions;
  private final Map<String, NodeGroup> groups = new HashMap<>();

  /** Brings {@code memory} up to date. */
  Survey(
      Provider.Inventory inventory,
      List<NodeStatus> nodes,
      Map<String, String> slurmConfig,
      SuspendExclusions exclusions,
      Memory memory,
      long now) {
    this.inventory = inventory;
    this.slurmConfig = slurmConfig;
    this.memory = memory;
    this.now = now;
    this.exclusions = exclusions;
    controller = controllerRun(slurmConfig);
    for (NodeStatus node : nodes) {
      Optional<Machine> listed = Optional.ofNullable(inventory.machines().get(node.name()));
      String array = listed.map(Machine::array).orElse("");
      inventory.pools().stream()
          .filter(
              pool -> (array.isEmpty() || array.equals(pool.array())) && pool.claims().test(node))
          .findFirst()
          .ifPresent(pool -> seats.put(node.name(), new Seat(node, slurmNode(node), pool, listed)));
    }
    memory.vms.keySet().retainAll(seats.keySet());
    memory.pass.watched.retainAll(seats.keySet());
    memory.pass.ownReasons.removeIf(
        own -> nodes.stream().noneMatch(node -> node.reason().contains(own)));
    seats.forEach(this::track);
    VmRecord.weighTogether(memory.vms.values(), now);
  }

  static String controllerRun(Map<String, String> slurmConfig) {
    return slurmConfig.getOrDefault("BOOT_TIME", "");
  }

  static SlurmNode slurmNode(NodeStatus node) {
    // A FUTURE node may keep the power flags of its past, which would make its VM look like a
    // zombie.
    String state = node.state().base().equals("FUTURE") ? "FUTURE" : node.state().toString();
    // A node that is down or unknown can have a job too, which only its CPUs show.
    return SlurmNode.parse(node.allocatedCpus() > 0 ? state + "+ALLOCATED" : state, node.reason());
  }

  private void track(String node, Seat seat) {
    ListedVm listed = seat.listed.map(Machine::listed).orElse(null);
    memory.vms.compute(
        node,
        (same, known) ->
            VmRecord.update(known, listed, seat.slurm, controller, inventory.isBlank(), now));
  }

  Seat seat(String node) {
    return requireNonNull(seats.get(node), node);
  }

  Optional<Vm> vm(String node) {
    Seat seat = seats.get(node);
    VmRecord vm = memory.vms.get(node);
    if (seat != null && vm != null && vm.exists()) {
      return Optional.of(vm.asVm(seat.pool.offers()));
    }
    return seat != null && isDoubted(seat)
        ? Optional.of(new Vm(Vm.Status.READY, seat.pool.offers().get(0), now, false))
        : Optional.empty();
  }

  /** Whether Slurm has the node running although the cloud lists nothing at all. */
  boolean isDoubted(Seat seat) {
    return inventory.isBlank()
        && seat.slurm.isOn()
        && !seat.slurm.is(Flag.DOWN)
        && !seat.status.state().base().equals("UNKNOWN");
  }

  boolean isExcluded(String node) {
    return exclusions.lists(node);
  }

  boolean isKeptOn(String node) {
    Seat seat = seats.get(node);
    return seat != null && exclusions.mayKeep(node, seat.status.state()::is);
  }

  NodeGroup group(String node) {
    Pool pool = seat(node).pool;
    return groups.computeIfAbsent(
        pool.name(),
        name -> {
          List<Seat> members =
              seats.values().stream().filter(seat -> seat.pool.name().equals(name)).toList();
          return new NodeGroup(
              name,
              members.stream().map(seat -> seat.status.name()).toList(),
              pool.offers(),
              members.stream().noneMatch(seat -> isPoweredBySlurm(seat.slurm)));
        });
  }

  /** Slurm saves power on nodes that are not CLOUD ones, too. */
  private static boolean isPoweredBySlurm(SlurmNode node) {
    return node.is(Flag.CLOUD) || node.is(Flag.POWERING_UP) || node.isOff();
  }

  /** Returns the VMs of the cluster's arrays that Slurm has no node for. */
  List<Machine> strangers() {
    Set<String> arrays = inventory.pools().stream().map(Pool::array).collect(Collectors.toSet());
    return inventory.machines().values().stream()
        .filter(vm -> arrays.contains(vm.array()) && !seats.containsKey(vm.node()))
        .toList();
  }
}
