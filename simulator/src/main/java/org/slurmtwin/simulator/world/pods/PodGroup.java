package org.slurmtwin.simulator.world.pods;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.slurmtwin.cloud.autoscaler.Vm;
import org.slurmtwin.commands.admin.AdminCommand;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.simulator.controller.Controller;
import org.slurmtwin.simulator.controller.node.NodeStates;
import org.slurmtwin.simulator.controller.state.NodeFlag;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.world.cloud.CloudNodeState;
import org.slurmtwin.simulator.world.cloud.CloudNodes;
import org.slurmtwin.simulator.world.cloud.DynamicNodes;
import org.slurmtwin.simulator.world.cloud.VmLifecycle;

/** One set of pods in a run. Call it only while a controller is in charge. */
final class PodGroup {
  private static final int CLOSED =
      NodeFlag.COMPLETING | NodeFlag.DOWN | NodeFlag.DRAIN | NodeFlag.FAIL;

  private final PodNodes declared;
  private final Controller controller;
  private final CloudNodes cloudNodes;
  private final VmLifecycle vms;
  private final DynamicNodes dynamicNodes;
  private final Map<String, Long> lastUse;
  private final List<CloudNodeState> pods = new ArrayList<>();

  /** {@code lastUse} has, by pod, when it joined or a job last left it. */
  PodGroup(
      PodNodes declared,
      Controller controller,
      CloudNodes cloudNodes,
      VmLifecycle vms,
      DynamicNodes dynamicNodes,
      Map<String, Long> lastUse) {
    this.declared = declared;
    this.controller = controller;
    this.cloudNodes = cloudNodes;
    this.vms = vms;
    this.dynamicNodes = dynamicNodes;
    this.lastUse = lastUse;
  }

  String name() {
    return declared.set().name();
  }

  void startMinimum(long now) {
    start(declared.set().min());
    join(those(CloudNodeState::isTaken), now);
  }

  /** Has the pods that are ready register. */
  void join(long now) {
    join(those(pod -> isRunning(pod) && !isKnown(pod)), now);
  }

  /** The pods that have a job, or that can take none until someone resumes them. */
  List<String> busy() {
    return names(those(pod -> isKnown(pod) && !isFree(pod)));
  }

  /**
   * Clears away pods that have failed or are down. Returns false if some must wait for their jobs
   * to go.
   */
  boolean removeFailed() {
    those(
            pod ->
                !isKnown(pod)
                    && (pod.status() == Vm.Status.FAILED || pod.status() == Vm.Status.REFUSED))
        .forEach(vms::stop);
    List<CloudNodeState> lost =
        those(
            pod ->
                isKnown(pod)
                    && (!isRunning(pod)
                        || controller.records().nodes().is(pod.node, NodeFlag.DOWN)));
    if (lost.isEmpty()) {
      return true;
    }
    controller.command(
        new AdminCommand.UpdateNodes(
            Hostlist.of(names(lost)),
            Optional.of(AdminCommand.NodeState.DOWN),
            Optional.of("The pod is gone")));
    return delete(lost);
  }

  /** Returns when a pod that is not wanted will have been idle for long enough; else never. */
  long scaleTo(int demand, long now) {
    int wanted = Math.max(demand, declared.set().min());
    int surplus =
        those(pod -> isKnown(pod) || isRunning(pod) || pod.status() == Vm.Status.STARTING).size()
            - wanted;
    start(-surplus);
    List<CloudNodeState> expired = new ArrayList<>();
    long next = EventQueue.NEVER;
    for (CloudNodeState pod : Lists.reverse(those(pod -> isKnown(pod) && isFree(pod)))) {
      long due = lastUse.getOrDefault(pod.name, 0L) + declared.set().idle().toSeconds();
      if (expired.size() < surplus && due <= now) {
        expired.add(pod);
      } else if (expired.size() < surplus) {
        next = Math.min(next, due);
      }
    }
    if (!expired.isEmpty()) {
      delete(expired);
    }
    return next;
  }

  private void start(int count) {
    those(pod -> pod.status() == null && !isKnown(pod)).stream()
        .limit(Math.max(0, count))
        .forEach(pod -> vms.create(pod, pod.nodeGroup().offers().get(0)));
  }

  private void join(List<CloudNodeState> ready, long now) {
    if (!ready.isEmpty()) {
      ready.forEach(pod -> lastUse.put(pod.name, now));
      Set<String> names = Set.copyOf(names(ready));
      dynamicNodes.joinTogether(
          declared.nodes().stream().filter(node -> names.contains(node.name())).toList());
    }
  }

  /** Slurm refuses while one of them is in use or reserved. */
  @CanIgnoreReturnValue
  private boolean delete(List<CloudNodeState> going) {
    boolean deleted =
        controller.command(new AdminCommand.DeleteNodes(Hostlist.of(names(going)))) == null;
    if (deleted) {
      going.forEach(vms::stop);
    }
    return deleted;
  }

  private List<CloudNodeState> those(Predicate<CloudNodeState> test) {
    if (pods.isEmpty()) {
      declared.nodes().forEach(node -> pods.add(requireNonNull(cloudNodes.named(node.name()))));
    }
    List<CloudNodeState> found = new ArrayList<>();
    for (CloudNodeState pod : pods) {
      if (test.test(pod)) {
        found.add(pod);
      }
    }
    return found;
  }

  private boolean isKnown(CloudNodeState pod) {
    return controller.table().exists(pod.node);
  }

  private boolean isFree(CloudNodeState pod) {
    NodeStates nodes = controller.records().nodes();
    return nodes.isIdle(pod.node)
        && !nodes.is(pod.node, CLOSED)
        && !controller.view().hasSuspendedJob(pod.node);
  }

  private static boolean isRunning(CloudNodeState pod) {
    Vm.Status status = pod.status();
    return status != null && status.isRunning();
  }

  private static List<String> names(List<CloudNodeState> pods) {
    return pods.stream().map(pod -> pod.name).toList();
  }
}
