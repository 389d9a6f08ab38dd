package org.slurmtwin.cloud.guard;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.slurmtwin.cloud.autoscaler.Decision;
import org.slurmtwin.cloud.autoscaler.ScalingAction;
import org.slurmtwin.cloud.autoscaler.ScalingAction.State;
import org.slurmtwin.cloud.autoscaler.SlurmNode.Flag;
import org.slurmtwin.cloud.internal.NodeReasons;
import org.slurmtwin.model.Hostlist;

/** Takes out of a policy's decision what {@link StopRules} forbid, and warns of each such part. */
final class DecisionReview {
  private final ClusterFacts facts;
  private final StopRules rules;
  private final List<ScalingAction> allowed = new ArrayList<>();
  private final Set<String> closed = new HashSet<>();

  DecisionReview(ClusterFacts facts, StopRules rules) {
    this.facts = facts;
    this.rules = rules;
  }

  Decision of(Decision decision) {
    for (ScalingAction action : decision.actions()) {
      if (action instanceof ScalingAction.Stop stop) {
        stop(stop.nodes());
      } else if (action instanceof ScalingAction.SetState set) {
        setState(set);
      } else if (action instanceof ScalingAction.ClearReason clear) {
        add(
            without(clear.nodes(), "changed", this::againstReopening),
            ScalingAction.ClearReason::new);
      } else {
        allowed.add(action);
      }
    }
    return new Decision(allowed, decision.notes(), decision.wakeAt());
  }

  private void stop(List<String> wanted) {
    List<String> nodes = without(wanted, "stopped", rules::againstStop);
    List<String> open = new ArrayList<>();
    for (String node : nodes) {
      if (StopRules.isOpen(facts.slurm(node))
          && facts.record(node) != null
          && !closed.contains(node)) {
        open.add(node);
      }
    }
    add(open, those -> new ScalingAction.SetState(those, State.DRAIN, NodeReasons.VM_STOPPING));
    add(nodes, ScalingAction.Stop::new);
  }

  private void setState(ScalingAction.SetState set) {
    State state = set.state();
    List<String> nodes =
        switch (state) {
          case RESUME, IDLE, POWER_UP -> without(set.nodes(), "reopened", this::againstReopening);
          case POWER_DOWN, POWER_DOWN_ASAP, POWER_DOWN_FORCE ->
              without(
                  set.nodes(),
                  "powered down",
                  node -> rules.againstPowerDown(node, state == State.POWER_DOWN_FORCE));
          // FUTURE ends a node's jobs, and would hide them from the stop that follows.
          case FUTURE ->
              without(
                  set.nodes(),
                  "stopped",
                  node -> rules.againstLoss(node, facts.slurm(node), facts.record(node)));
          case DOWN, DRAIN -> set.nodes().stream().filter(node -> !rules.isSetAside(node)).toList();
        };
    add(nodes, those -> new ScalingAction.SetState(those, state, set.reason()));
    if (state == State.DOWN) { // it requeues the jobs, and an empty reason keeps the person's
      add(
          set.nodes().stream()
              .filter(node -> rules.isSetAside(node) && !facts.slurm(node).is(Flag.DOWN))
              .toList(),
          those -> new ScalingAction.SetState(those, state, ""));
    }
    if (state != State.RESUME && state != State.IDLE && state != State.POWER_UP) {
      closed.addAll(nodes);
    }
  }

  private Optional<Spared> againstReopening(String node) {
    return rules.isSetAside(node) ? Optional.of(Spared.SET_ASIDE) : Optional.empty();
  }

  private List<String> without(
      List<String> nodes, String done, Function<String, Optional<Spared>> objection) {
    List<String> rest = new ArrayList<>(nodes.size());
    Map<Spared, List<String>> spared = new EnumMap<>(Spared.class);
    for (String node : nodes) {
      Optional<Spared> why = objection.apply(node);
      (why.isEmpty() ? rest : spared.computeIfAbsent(why.get(), first -> new ArrayList<>()))
          .add(node);
    }
    spared.forEach(
        (why, those) ->
            allowed.add(
                new ScalingAction.Warn(Hostlist.of(those) + " is not " + done + ": " + why)));
    return rest;
  }

  private void add(List<String> nodes, Function<List<String>, ScalingAction> action) {
    if (!nodes.isEmpty()) {
      allowed.add(action.apply(nodes));
    }
  }
}
