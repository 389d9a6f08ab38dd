package org.slurmtwin.live.source;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.slurmtwin.commands.status.ControllerStatus;
import org.slurmtwin.commands.status.NodeState;
import org.slurmtwin.commands.status.NodeStatus;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.Partition;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.Share;
import org.slurmtwin.simulator.event.SimulationListener;

/** The nodes and controllers of a simulation, as its events tell them. */
final class SimulatedCluster implements SimulationListener {
  final SimulatedJobs jobs;
  private final Map<String, NodeState> states = new HashMap<>();
  private Cluster cluster;
  private String lastInCharge = "";
  private boolean inCharge;

  SimulatedCluster(Scenario scenario) {
    cluster = scenario.cluster();
    jobs = new SimulatedJobs(scenario.start());
  }

  @Override
  public boolean wantsNodeStates() {
    return true;
  }

  @Override
  public void on(Event event) {
    if (event instanceof Event.NodeChanged changed) {
      states.put(changed.node(), NodeState.parse(changed.state()));
    } else if (event instanceof Event.ControllerChanged changed) {
      lastInCharge = changed.host();
      inCharge = changed.inCharge();
    } else if (event instanceof Event.Configured configured) {
      cluster = configured.cluster();
    } else {
      jobs.on(event);
    }
  }

  Cluster cluster() {
    return cluster;
  }

  Optional<String> inCharge() {
    return inCharge ? Optional.of(lastInCharge) : Optional.empty();
  }

  /**
   * Events tell only who is in charge: those before it are down, and those after it count as up.
   */
  List<ControllerStatus> controllers() {
    List<String> hosts = cluster.controllers();
    int firstUp = hosts.indexOf(lastInCharge) + (inCharge ? 0 : 1);
    return IntStream.range(0, hosts.size())
        .mapToObj(rank -> new ControllerStatus(hosts.get(rank), rank >= firstUp))
        .toList();
  }

  List<NodeStatus> nodes() {
    Map<String, Use> uses = uses();
    Map<String, List<String>> partitions = new HashMap<>();
    for (Partition partition : cluster.partitions()) {
      partition
          .nodes()
          .names()
          .forEach(
              node ->
                  partitions.computeIfAbsent(node, key -> new ArrayList<>()).add(partition.name()));
    }
    List<NodeStatus> all = new ArrayList<>();
    for (Node node : cluster.nodes()) {
      NodeState state = states.get(node.name());
      if (state != null && !state.is("FUTURE")) {
        NodeSpec spec = node.spec();
        Use use = uses.getOrDefault(node.name(), Use.NONE);
        all.add(
            new NodeStatus(
                node.name(),
                "",
                state,
                state.is("DOWN") && state.is("NOT_RESPONDING") ? "Not responding" : "",
                partitions.getOrDefault(node.name(), List.of()),
                spec.features(),
                spec.geometry().cpus(),
                use.cpus,
                spec.memoryMb(),
                Math.max(0, spec.memoryMb() - use.memoryMb),
                spec.gpus(),
                use.gpus,
                ""));
      }
    }
    return all;
  }

  private record Use(long cpus, long memoryMb, long gpus) {
    static final Use NONE = new Use(0, 0, 0);

    Use plus(Use other) {
      return new Use(cpus + other.cpus, memoryMb + other.memoryMb, gpus + other.gpus);
    }
  }

  private Map<String, Use> uses() {
    Map<String, Use> uses = new HashMap<>();
    for (SimulatedJobs.Holding held : jobs.holding()) {
      Share share = held.share();
      List<String> names = share.nodes().names();
      boolean suspended = held.state().equals("SUSPENDED");
      for (int k = 0; k < names.size(); k++) {
        uses.merge(
            names.get(k),
            new Use(suspended ? 0 : share.cpus(k), share.memoryMb(k), share.gpus(k)),
            Use::plus);
      }
    }
    return uses;
  }
}
