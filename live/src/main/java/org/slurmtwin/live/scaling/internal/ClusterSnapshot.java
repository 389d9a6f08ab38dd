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
final class ClusterSnapshot {
  /** A managed node. */
  record ManagedNode(NodeStatus status, SlurmNode slurm, Pool pool, Optional<Machine> listed) {}

  final Map<String, ManagedNode> managed = new LinkedHashMap<>();
  final Provider.Inventory inventory;
  final Map<String, String> slurmConfig;
  final PersistentState memory;
  final long now;

  /** Names this run of slurmctld; empty if it does not say when it began. */
  final String controller;

  private final SuspendExclusions exclusions;
  private final Map<String, NodeGroup> groups = new HashMap<>();

  /** Brings {@code memory} up to date. */
  ClusterSnapshot(
      Provider.Inventory inventory,
      List<NodeStatus> nodes,
      Map<String, String> slurmConfig,
      SuspendExclusions exclusions,
      PersistentState memory,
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
          .ifPresent(
              pool ->
                  managed.put(node.name(), new ManagedNode(node, slurmNode(node), pool, listed)));
    }
    memory.vms.keySet().retainAll(managed.keySet());
    memory.pass.watched.retainAll(managed.keySet());
    memory.pass.ownReasons.removeIf(
        own -> nodes.stream().noneMatch(node -> node.reason().contains(own)));
    managed.forEach(this::track);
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

  private void track(String node, ManagedNode managedNode) {
    ListedVm listed = managedNode.listed.map(Machine::listed).orElse(null);
    memory.vms.compute(
        node,
        (same, known) ->
            VmRecord.update(
                known, listed, managedNode.slurm, controller, inventory.isBlank(), now));
  }

  ManagedNode managedNode(String node) {
    return requireNonNull(managed.get(node), node);
  }

  Optional<Vm> vm(String node) {
    ManagedNode managedNode = managed.get(node);
    VmRecord vm = memory.vms.get(node);
    if (managedNode != null && vm != null && vm.exists()) {
      return Optional.of(vm.asVm(managedNode.pool.offers()));
    }
    return managedNode != null && isDoubted(managedNode)
        ? Optional.of(new Vm(Vm.Status.READY, managedNode.pool.offers().get(0), now, false))
        : Optional.empty();
  }

  /** Whether Slurm has the node running although the cloud lists nothing at all. */
  boolean isDoubted(ManagedNode managedNode) {
    return inventory.isBlank()
        && managedNode.slurm.isOn()
        && !managedNode.slurm.is(Flag.DOWN)
        && !managedNode.status.state().base().equals("UNKNOWN");
  }

  boolean isExcluded(String node) {
    return exclusions.lists(node);
  }

  boolean isKeptOn(String node) {
    ManagedNode managedNode = managed.get(node);
    return managedNode != null && exclusions.mayKeep(node, managedNode.status.state()::is);
  }

  NodeGroup group(String node) {
    Pool pool = managedNode(node).pool;
    return groups.computeIfAbsent(
        pool.name(),
        name -> {
          List<ManagedNode> members =
              managed.values().stream()
                  .filter(managedNode -> managedNode.pool.name().equals(name))
                  .toList();
          return new NodeGroup(
              name,
              members.stream().map(managedNode -> managedNode.status.name()).toList(),
              pool.offers(),
              members.stream().noneMatch(managedNode -> isPoweredBySlurm(managedNode.slurm)));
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
        .filter(vm -> arrays.contains(vm.array()) && !managed.containsKey(vm.node()))
        .toList();
  }
}
