package org.slurmtwin.cloud.guard;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.BiConsumer;
import org.slurmtwin.cloud.autoscaler.Autoscaler;
import org.slurmtwin.cloud.autoscaler.Decision;
import org.slurmtwin.cloud.autoscaler.NodeGroup;
import org.slurmtwin.cloud.autoscaler.Observation;
import org.slurmtwin.cloud.autoscaler.Request;
import org.slurmtwin.cloud.autoscaler.Safeguards;
import org.slurmtwin.cloud.autoscaler.ScalingAction;
import org.slurmtwin.cloud.autoscaler.SlurmNode;
import org.slurmtwin.cloud.autoscaler.SlurmNode.Flag;
import org.slurmtwin.cloud.autoscaler.SlurmPartition;
import org.slurmtwin.cloud.autoscaler.Vm;
import org.slurmtwin.cloud.internal.NodeReasons;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.cloud.Limit;

/** One pass of an autoscaler: what its policy is shown, and what is left of the answer. */
public final class ScalingPass implements Observation {
  private final ClusterFacts facts;
  private final PassMemory memory;
  private final GuardSettings settings;
  private final StopRules rules;
  private final long now;
  private final List<Request> requests = new ArrayList<>();
  private final List<String> unsettled = new ArrayList<>();
  private final Map<Spared, List<String>> leftRunning = new EnumMap<>(Spared.class);

  /**
   * @param calls of Slurm's programs since the last pass
   * @param nodes to look after besides; it may leave out those known to be on their usual course
   */
  public ScalingPass(
      ClusterFacts facts,
      PassMemory memory,
      GuardSettings settings,
      List<Request> calls,
      List<String> nodes,
      long now) {
    this.facts = facts;
    this.memory = memory;
    this.settings = settings;
    this.now = now;
    rules = new StopRules(facts, settings, memory.ownReasons);
    Set<String> named = new HashSet<>();
    for (Request call : calls) {
      take(call);
      if (!nodes.isEmpty()) {
        named.addAll(call.nodes());
      }
    }
    List<String> suspended = new ArrayList<>();
    List<String> resumed = new ArrayList<>();
    for (String node : nodes) {
      if (named.contains(node)) {
        continue;
      }
      SlurmNode slurm = facts.slurm(node);
      VmRecord vm = facts.record(node);
      if (vm != null && Triage.awaitsSuspend(slurm, vm)) {
        suspended.add(node);
      } else if (vm != null && Triage.awaitsResume(slurm, vm)) {
        resumed.add(node);
      } else if (isUnsettled(node, slurm)) {
        unsettled.add(node);
      }
      if (vm != null && !vm.keepAlive && (slurm.isOff() || vm.evidence.isUnexplained())) {
        rules
            .againstStop(node)
            .ifPresent(
                why -> leftRunning.computeIfAbsent(why, first -> new ArrayList<>()).add(node));
      }
    }
    if (!suspended.isEmpty()) {
      requests.add(new Request(Request.Kind.SUSPEND, suspended));
    }
    if (!resumed.isEmpty()) {
      requests.add(new Request(Request.Kind.RESUME, resumed));
    }
  }

  /** Asks the policy, and returns what may be carried out. The caller keeps the notes. */
  public Decision decide(Autoscaler policy) {
    Decision decision = policy.decide(this, now);
    if (settings.safeguards() != Safeguards.NONE) {
      decision = new DecisionReview(facts, rules).of(decision);
    }
    for (ScalingAction action : decision.actions()) {
      if (action instanceof ScalingAction.SetState set) {
        memory.watched.addAll(set.nodes());
        if (!set.reason().isEmpty() && !NodeReasons.isAutoscalers(set.reason())) {
          memory.ownReasons.add(set.reason());
        }
      }
    }
    return decision;
  }

  /**
   * Gives each list of nodes that Slurm has off while their VMs must stay, with a line to report.
   */
  public void reportLeftRunning(BiConsumer<List<String>, String> report) {
    leftRunning.forEach(
        (why, nodes) ->
            report.accept(nodes, "the VM of " + Hostlist.of(nodes) + " is left running: " + why));
  }

  private void take(Request call) {
    Request.Kind kind = call.kind();
    List<String> open = new ArrayList<>(call.nodes().size());
    List<VmRecord> existing = new ArrayList<>();
    for (String node : call.nodes()) {
      VmRecord vm = facts.record(node);
      if (vm != null) {
        SlurmNode slurm = facts.slurm(node);
        if (kind == Request.Kind.RESUME) {
          vm.resumeCalled(slurm);
          existing.add(vm);
        } else {
          rules.called(kind, node, slurm, vm);
        }
        if (Triage.isServed(kind, slurm, vm, now - settings.settle())) {
          continue;
        }
      }
      open.add(node);
    }
    VmRecord.weighTogether(existing, now);
    if (open.size() == call.nodes().size()
        && (!open.isEmpty() || kind == Request.Kind.RETRY_FAILED)) {
      requests.add(call);
    } else if (!open.isEmpty()) {
      requests.add(new Request(kind, open));
    }
  }

  /**
   * A node that has left the usual course is watched until it is off, so that it can be reopened.
   */
  private boolean isUnsettled(String node, SlurmNode slurm) {
    if (!Triage.isOrdinary(node, facts)) {
      memory.watched.add(node);
    } else if (!slurm.is(Flag.POWERING_DOWN) && !slurm.is(Flag.POWER_DOWN)) {
      memory.watched.remove(node);
    }
    return memory.watched.contains(node);
  }

  @Override
  public List<Request> requests() {
    return Collections.unmodifiableList(requests);
  }

  @Override
  public List<String> unsettled() {
    return Collections.unmodifiableList(unsettled);
  }

  @Override
  public SlurmNode slurm(String node) {
    return facts.slurm(node);
  }

  @Override
  public Optional<Vm> vm(String node) {
    return facts.vm(node);
  }

  @Override
  public NodeGroup group(String node) {
    return facts.group(node);
  }

  @Override
  public boolean isExcluded(String node) {
    return facts.isExcluded(node);
  }

  @Override
  public boolean isSetAside(String node) {
    return rules.isSetAside(node);
  }

  @Override
  public boolean mayStop(String node) {
    return rules.againstStop(node).isEmpty();
  }

  @Override
  public List<SlurmPartition> partitions() {
    return facts.partitions();
  }

  @Override
  public List<List<String>> configuringJobs() {
    return facts.configuringJobs();
  }

  @Override
  public long free(Limit limit) {
    return facts.free(limit);
  }

  @Override
  public SortedMap<String, Long> notes() {
    return Collections.unmodifiableSortedMap(memory.notes);
  }
}
