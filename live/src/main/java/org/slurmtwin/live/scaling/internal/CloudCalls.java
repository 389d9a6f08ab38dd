package org.slurmtwin.live.scaling.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.slurmtwin.cloud.autoscaler.ScalingAction;
import org.slurmtwin.cloud.autoscaler.SlurmNode;
import org.slurmtwin.cloud.guard.Spared;
import org.slurmtwin.cloud.guard.StopRules;
import org.slurmtwin.cloud.guard.VmRecord;
import org.slurmtwin.cloud.guard.VmRecord.Phase;
import org.slurmtwin.live.cloud.internal.Machine;
import org.slurmtwin.live.cloud.internal.Provider.Order;
import org.slurmtwin.live.cloud.internal.Provider.Receipt;
import org.slurmtwin.live.error.SourceException;
import org.slurmtwin.model.Hostlist;

/** Starts and stops VMs. Each call is saved before it is made, so that a crash cannot repeat it. */
record CloudCalls(Scaler scaler, ClusterSnapshot snapshot) {
  void start(List<ScalingAction.Start> starts) throws IOException {
    Map<String, Order> orders = new LinkedHashMap<>();
    for (ScalingAction.Start start : starts) {
      for (String node : start.nodes()) {
        if (!snapshot.managed.containsKey(node)
            || !snapshot.managedNode(node).pool().offers().contains(start.offer())) {
          scaler.log.fail(
              node + " is not started: no array of this cluster offers it " + start.offer().name());
        } else if (snapshot.vm(node).isEmpty()) {
          orders.putIfAbsent(
              node, new Order(node, snapshot.managedNode(node).pool(), start.offer()));
        }
      }
    }
    for (List<Order> call : scaler.provider.calls(List.copyOf(orders.values()))) {
      if (scaler.log.does("start " + describe(call))) {
        send(call);
      }
    }
  }

  private static String describe(List<Order> call) {
    Map<String, List<String>> byOffer = new LinkedHashMap<>();
    call.forEach(
        order ->
            byOffer
                .computeIfAbsent(order.offer().name(), first -> new ArrayList<>())
                .add(order.node()));
    return byOffer.entrySet().stream()
        .map(offer -> Hostlist.of(offer.getValue()) + " as " + offer.getKey())
        .collect(Collectors.joining(", "));
  }

  private void send(List<Order> call) throws IOException {
    Map<String, VmRecord> vms = new LinkedHashMap<>();
    long now = scaler.now();
    for (Order order : call) {
      vms.put(
          order.node(),
          VmRecord.ordered(
              snapshot.memory.vms.get(order.node()),
              order.offer(),
              snapshot.managedNode(order.node()).slurm(),
              snapshot.controller,
              now,
              now + longest()));
    }
    snapshot.memory.vms.putAll(vms);
    scaler.save(snapshot.memory);
    Receipt receipt = scaler.provider.start(call);
    long settled = scaler.now() + scaler.config.settle();
    vms.forEach(
        (node, vm) -> {
          if (receipt.refused().containsKey(node)) {
            vm.refuse();
          } else {
            vm.become(receipt.accepted().contains(node) ? Phase.ACCEPTED : Phase.UNSURE, settled);
          }
        });
    scaler.save(snapshot.memory);
    report("start", vms.keySet(), receipt);
  }

  void stop(List<String> nodes) throws IOException {
    Map<String, VmRecord> vms = new LinkedHashMap<>();
    for (String node : nodes) {
      VmRecord vm = snapshot.memory.vms.get(node);
      if (vm != null && vm.needsStopCall()) {
        vms.put(node, vm);
      } else {
        snapshot.memory.vms.computeIfPresent(
            node, (same, known) -> known.stoppedWithoutCall(snapshot.now));
      }
    }
    checkOnceMore(vms);
    if (vms.isEmpty() || !scaler.log.does("stop " + Hostlist.of(List.copyOf(vms.keySet())))) {
      return;
    }
    long now = scaler.now();
    List<Machine> machines = new ArrayList<>();
    vms.forEach(
        (node, vm) -> {
          machines.add(
              new Machine(
                  node,
                  snapshot.managedNode(node).pool().array(),
                  vm.id,
                  vm.status,
                  vm.size,
                  vm.spot,
                  vm.keepAlive,
                  "",
                  "",
                  ""));
          vm.become(Phase.STOPPED, now + longest());
          vm.stopTried = now;
        });
    scaler.save(snapshot.memory);
    Receipt receipt = scaler.provider.stop(machines);
    long settled = scaler.now() + scaler.config.settle();
    vms.forEach(
        (node, vm) ->
            vm.become(receipt.accepted().contains(node) ? Phase.STOPPED : Phase.LISTED, settled));
    scaler.save(snapshot.memory);
    report("stop", vms.keySet(), receipt);
  }

  /** Asks Slurm afresh, and removes the VMs that must stay after all. */
  private void checkOnceMore(Map<String, VmRecord> vms) throws SourceException {
    if (vms.isEmpty() || scaler.log.isDry()) {
      return;
    }
    Map<String, SlurmNode> fresh = new HashMap<>();
    scaler.slurm.nodes().forEach(node -> fresh.put(node.name(), ClusterSnapshot.slurmNode(node)));
    Map<Spared, List<String>> spared = new TreeMap<>();
    vms.forEach(
        (node, vm) ->
            StopRules.lastCheck(fresh.getOrDefault(node, SlurmNode.ABSENT), vm)
                .ifPresent(
                    why -> spared.computeIfAbsent(why, first -> new ArrayList<>()).add(node)));
    spared.forEach(
        (why, nodes) -> {
          nodes.forEach(vms::remove);
          scaler.log.fail(Hostlist.of(nodes) + " is not stopped: " + why);
        });
  }

  private long longest() {
    return scaler.provider.longestCall().toSeconds() + scaler.config.settle();
  }

  private void report(String verb, Set<String> nodes, Receipt receipt) {
    Map<String, List<String>> byFate = new LinkedHashMap<>();
    for (String node : nodes) {
      String cause = receipt.refused().get(node);
      if (!receipt.accepted().contains(node)) {
        String fate =
            cause == null
                ? "is in doubt: " + receipt.trouble()
                : "was refused" + (cause.isEmpty() ? "" : ": " + cause);
        byFate.computeIfAbsent(fate, first -> new ArrayList<>()).add(node);
      }
    }
    byFate.forEach(
        (fate, those) -> scaler.log.fail("the " + verb + " of " + Hostlist.of(those) + " " + fate));
  }
}
