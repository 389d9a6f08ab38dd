package org.slurmtwin.simulator.world.power;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.slurmtwin.cloud.autoscaler.NodeGroup;
import org.slurmtwin.cloud.autoscaler.Offer;
import org.slurmtwin.cloud.autoscaler.Safeguards;
import org.slurmtwin.cloud.autoscaler.ScalingAction;
import org.slurmtwin.cloud.autoscaler.Vm;
import org.slurmtwin.cloud.guard.GuardSettings;
import org.slurmtwin.cloud.guard.Spared;
import org.slurmtwin.cloud.guard.StopRules;
import org.slurmtwin.cloud.guard.VmRecord;
import org.slurmtwin.commands.admin.AdminCommand;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.simulator.controller.Controller;
import org.slurmtwin.simulator.engine.EventBus;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.event.WorldEvent;
import org.slurmtwin.simulator.world.cloud.CloudNodeState;
import org.slurmtwin.simulator.world.cloud.CloudNodes;
import org.slurmtwin.simulator.world.cloud.VmLifecycle;
import org.slurmtwin.simulator.world.cloud.VmListing;

/** Carries out what an autoscaler has decided, on the simulated cloud and controller. */
final class DecisionExecutor {
  private final EventQueue eventQueue;
  private final EventBus bus;
  private final Controller controller;
  private final CloudNodes cloudNodes;
  private final VmLifecycle vms;
  private final VmListing listing;
  private final SimulatedFacts facts;
  private final GuardSettings guards;
  private final Consumer<Hostlist> onCommand;
  private final Set<String> warned = new HashSet<>();

  /** By node, the number of the last VM that was reported as left running. */
  private final Map<CloudNodeState, Long> reportedLeft = new HashMap<>();

  /** {@code onCommand} gets the nodes that each scontrol command names. */
  DecisionExecutor(
      EventQueue eventQueue,
      EventBus bus,
      Controller controller,
      CloudNodes cloudNodes,
      VmLifecycle vms,
      VmListing listing,
      SimulatedFacts facts,
      GuardSettings guards,
      Consumer<Hostlist> onCommand) {
    this.eventQueue = eventQueue;
    this.bus = bus;
    this.controller = controller;
    this.cloudNodes = cloudNodes;
    this.vms = vms;
    this.listing = listing;
    this.facts = facts;
    this.guards = guards;
    this.onCommand = onCommand;
  }

  void reportLeftRunning(List<String> nodes, String line) {
    List<String> fresh = new ArrayList<>();
    for (String node : nodes) {
      CloudNodeState cloudNode = cloudNode(node);
      if (!Objects.equals(
          reportedLeft.put(cloudNode, cloudNode.vmNumber()), cloudNode.vmNumber())) {
        fresh.add(node);
      }
    }
    if (!fresh.isEmpty()) {
      bus.emit(
          new WorldEvent.Acted(
              eventQueue.now(), Hostlist.of(fresh), WorldEvent.Acted.VM_LEFT_RUNNING));
      warn(line);
    }
  }

  void carryOut(ScalingAction action) {
    if (action instanceof ScalingAction.Start start) {
      start(start);
    } else if (action instanceof ScalingAction.Stop stop) {
      stop.nodes().forEach(node -> stop(cloudNode(node)));
    } else if (action instanceof ScalingAction.SetState set) {
      Optional<String> reason = Optional.of(set.reason()).filter(text -> !text.isEmpty());
      update(set.nodes(), Optional.of(AdminCommand.NodeState.valueOf(set.state().name())), reason);
    } else if (action instanceof ScalingAction.ClearReason clear) {
      update(clear.nodes(), Optional.empty(), Optional.of(""));
    } else if (action instanceof ScalingAction.Exclude exclude) {
      Hostlist nodes = Hostlist.of(exclude.nodes());
      AdminCommand.Edit edit =
          exclude.excluded() ? AdminCommand.Edit.ADD : AdminCommand.Edit.REMOVE;
      command(
          nodes,
          new AdminCommand.UpdateExclusions("SuspendExcNodes", edit, nodes.toString()),
          "SuspendExcNodes" + (exclude.excluded() ? "+=" : "-=") + nodes);
    } else if (action instanceof ScalingAction.Deactivate closed) {
      command(
          controller
              .table()
              .cluster()
              .partition(closed.partition())
              .map(Partition::nodes)
              .orElse(Hostlist.EMPTY),
          new AdminCommand.UpdatePartition(
              closed.partition(), Settings.of(Map.of("State", "INACTIVE"))),
          "PartitionName=" + closed.partition() + " State=INACTIVE");
    } else if (action instanceof ScalingAction.Warn warn) {
      warn(warn.message());
    } else {
      vms.retryFailed();
    }
  }

  @SuppressWarnings("ReferenceEquality") // nodes of one group share the object
  private void start(ScalingAction.Start start) {
    NodeGroup checked = null;
    for (String node : start.nodes()) {
      CloudNodeState cloudNode = cloudNode(node);
      if (cloudNode.nodeGroup() != checked) {
        checked = cloudNode.nodeGroup();
        checkArgument(
            checked.offers().contains(start.offer()),
            "the autoscaler asked for an offer that %s does not have",
            node);
      }
      if (isGuarded() ? facts.recordOf(cloudNode) == null : cloudNode.status() == null) {
        create(cloudNode, start.offer());
      }
    }
  }

  private void create(CloudNodeState cloudNode, Offer offer) {
    boolean free = cloudNode.status() == null; // a lagging listing may hide a VM of that name
    if (free) {
      vms.create(cloudNode, offer);
    }
    if (isGuarded()) {
      long now = eventQueue.now();
      var vm =
          VmRecord.ordered(
              facts.remembered(cloudNode),
              offer,
              facts.slurm(cloudNode),
              facts.controllerRun(),
              now,
              now);
      if (free) {
        vm.become(VmRecord.Phase.ACCEPTED, now + guards.settle());
      } else {
        vm.refuse();
      }
      VmListing.Entry entry = listing.find(cloudNode);
      if (entry != null) {
        vm.see(entry.listed(), now);
      }
      facts.remember(cloudNode, vm);
    }
  }

  private void stop(CloudNodeState cloudNode) {
    VmRecord vm = facts.recordOf(cloudNode);
    if (!isGuarded()) {
      vms.stop(cloudNode);
    } else if (vm != null && !vm.needsStopCall()) {
      facts.remember(cloudNode, vm.stoppedWithoutCall(eventQueue.now()));
    } else if (vm != null) {
      Optional<Spared> spared = StopRules.lastCheck(facts.slurm(cloudNode), vm);
      if (spared.isPresent()) {
        warn(cloudNode.name + " is not stopped: " + spared.get());
        return;
      }
      vms.stop(cloudNode);
      boolean accepted = cloudNode.status() == null || cloudNode.status() == Vm.Status.STOPPING;
      vm.stopTried = eventQueue.now();
      vm.become(
          accepted ? VmRecord.Phase.STOPPED : VmRecord.Phase.LISTED,
          eventQueue.now() + guards.settle());
    }
  }

  private void update(
      List<String> names, Optional<AdminCommand.NodeState> state, Optional<String> reason) {
    Hostlist nodes = Hostlist.of(names);
    String words =
        state.map(word -> "State=" + word).orElse("")
            + reason.map(text -> " Reason='" + text + "'").orElse("");
    command(nodes, new AdminCommand.UpdateNodes(nodes, state, reason), words.strip());
  }

  private void command(Hostlist nodes, AdminCommand command, String words) {
    bus.emit(new WorldEvent.Acted(eventQueue.now(), nodes, "the autoscaler sets " + words));
    String refusal = controller.command(command);
    facts.controllerChanged();
    if (refusal != null) {
      warn(words + " on " + nodes + ": " + refusal);
    }
    onCommand.accept(nodes);
  }

  private CloudNodeState cloudNode(String node) {
    CloudNodeState cloudNode = cloudNodes.named(node);
    if (cloudNode == null) {
      throw new IllegalArgumentException("the autoscaler named " + node + ", which is no node");
    }
    return cloudNode;
  }

  private void warn(String message) {
    if (warned.size() > CloudCluster.MAX_NODES) {
      warned.clear();
    }
    if (warned.add(message)) {
      bus.warn("autoscaler: " + message);
    }
  }

  private boolean isGuarded() {
    return guards.safeguards() != Safeguards.NONE;
  }
}
