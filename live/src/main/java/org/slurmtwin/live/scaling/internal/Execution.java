package org.slurmtwin.live.scaling.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.slurmtwin.cloud.autoscaler.Decision;
import org.slurmtwin.cloud.autoscaler.ScalingAction;
import org.slurmtwin.cloud.autoscaler.ScalingAction.State;
import org.slurmtwin.cloud.guard.Spared;
import org.slurmtwin.cloud.guard.StopRules;
import org.slurmtwin.cloud.internal.NodeReasons;
import org.slurmtwin.commands.status.NodeStatus;
import org.slurmtwin.live.error.SourceException;
import org.slurmtwin.model.Hostlist;

/** Carries out one decision. */
final class Execution {
  private final Scaler scaler;
  private final ClusterSnapshot snapshot;
  private final ActionLog log;
  private final CloudCalls cloud;
  private boolean exclusionsChanged;
  private boolean exclusionsStuck;

  Execution(Scaler scaler, ClusterSnapshot snapshot) {
    this.scaler = scaler;
    this.snapshot = snapshot;
    log = scaler.log;
    cloud = new CloudCalls(scaler, snapshot);
  }

  void carryOut(Decision decision) throws IOException {
    // New notes are saved before the deed and old ones dropped after it. So wherever this process
    // dies, an exclusion of ours is still known to be ours.
    PersistentState memory = snapshot.memory;
    memory.pass.notes.putAll(decision.notes());
    scaler.save(memory);
    List<ScalingAction.Start> starts = new ArrayList<>();
    for (ScalingAction action : decision.actions()) {
      if (action instanceof ScalingAction.Start start) {
        starts.add(start);
      } else if (action instanceof ScalingAction.Warn warn) {
        log.fail(warn.message());
      } else {
        cloud.start(starts);
        starts.clear();
        carryOut(action);
      }
    }
    cloud.start(starts);
    if (!exclusionsStuck) {
      memory.pass.notes = new TreeMap<>(decision.notes());
    }
    scaler.save(memory);
    Exclusions.keep(
        scaler.config, exclusionsChanged ? scaler.slurm.config() : snapshot.slurmConfig, log);
  }

  private void carryOut(ScalingAction action) throws IOException {
    if (action instanceof ScalingAction.Stop stop) {
      cloud.stop(List.copyOf(managed(stop.nodes())));
    } else if (action instanceof ScalingAction.SetState set) {
      setState(set);
    } else if (action instanceof ScalingAction.ClearReason clear) {
      update(List.copyOf(managed(clear.nodes())), List.of("Reason="));
    } else if (action instanceof ScalingAction.Exclude exclude) {
      exclude(exclude);
    } else if (action instanceof ScalingAction.Deactivate deactivate) {
      log.fail(
          "the policy would set the partition "
              + deactivate.partition()
              + " INACTIVE, which is left to you");
    } else if (log.does("have the cloud retry its failed VMs")) {
      scaler.provider.retryFailed();
    }
  }

  private void setState(ScalingAction.SetState set) throws SourceException {
    Set<String> nodes = managed(set.nodes());
    if (set.state() == State.FUTURE || set.state() == State.POWER_DOWN_FORCE) {
      spareNewJobs(nodes);
    }
    // scontrol insists on a reason for these two, so a node's own is given again.
    boolean keeps =
        set.reason().isEmpty() && (set.state() == State.DOWN || set.state() == State.DRAIN);
    Map<String, List<String>> byReason = new LinkedHashMap<>();
    for (String node : nodes) {
      String own = snapshot.managedNode(node).slurm().reason();
      String reason = !keeps ? set.reason() : own.isEmpty() ? NodeReasons.UNSTATED : own;
      byReason.computeIfAbsent(reason, first -> new ArrayList<>()).add(node);
    }
    String state = "State=" + set.state();
    byReason.forEach(
        (reason, those) ->
            update(those, reason.isEmpty() ? List.of(state) : List.of(state, "Reason=" + reason)));
  }

  /** Those two states end a node's jobs, and one may have come to an idle node during the pass. */
  private void spareNewJobs(Set<String> nodes) throws SourceException {
    Set<String> idle = new HashSet<>(nodes);
    idle.removeIf(
        node ->
            !StopRules.isOpen(snapshot.managedNode(node).slurm())
                || snapshot.managedNode(node).slurm().hasJob());
    for (NodeStatus fresh : idle.isEmpty() ? List.<NodeStatus>of() : scaler.slurm.nodes()) {
      if (idle.contains(fresh.name()) && Slurm.hasJob(fresh)) {
        nodes.remove(fresh.name());
        log.fail(fresh.name() + " is not stopped: " + Spared.HAS_JOB);
      }
    }
  }

  private void update(List<String> nodes, List<String> values) {

    for (Hostlist part : Scaler.inParts(nodes)) {
      log.scontrol(
          scaler.slurm,
          Stream.concat(Stream.of("update", "NodeName=" + part), values.stream()).toList());
    }
  }

  private void exclude(ScalingAction.Exclude exclude) {
    List<String> nodes =
        exclude.nodes().stream()
            .filter(node -> snapshot.isExcluded(node) != exclude.excluded())
            .toList();
    for (Hostlist part : Scaler.inParts(nodes)) {
      exclusionsChanged = true;
      exclusionsStuck |=
          !log.scontrol(
              scaler.slurm,
              List.of("update", Exclusions.KEY + (exclude.excluded() ? "+=" : "-=") + part));
    }
  }

  private Set<String> managed(List<String> nodes) {
    Set<String> known = new LinkedHashSet<>(nodes);
    if (known.retainAll(snapshot.managed.keySet())) {
      log.fail(
          Hostlist.of(nodes).minus(Hostlist.of(List.copyOf(known)))
              + " is left alone: it is in no array of this cluster");
    }
    return known;
  }
}
