package org.slurmtwin.simulator.world.cloud;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Topology;
import org.slurmtwin.simulator.cloud.CloudSettings;
import org.slurmtwin.simulator.cloud.VmArray;
import org.slurmtwin.simulator.controller.Controller;
import org.slurmtwin.simulator.engine.EventQueue;
import org.slurmtwin.simulator.engine.Phase;
import org.slurmtwin.simulator.engine.Timer;

/** Keeps Slurm's topology true to the racks that VMs land in, if the scenario asks for that. */
public final class RackTopology {
  /** VMs that land within this time make one update. */
  private static final long DELAY = 10;

  private final EventQueue eventQueue;
  private final Controller controller;
  private final CloudSettings cloudSettings;
  private final CloudNodes cloudNodes;
  private final Timer update;

  public RackTopology(
      EventQueue eventQueue,
      Controller controller,
      CloudSettings cloudSettings,
      CloudNodes cloudNodes) {
    this.eventQueue = eventQueue;
    this.controller = controller;
    this.cloudSettings = cloudSettings;
    this.cloudNodes = cloudNodes;
    update = eventQueue.routine(Phase.COMMAND, this::update);
  }

  public void updateSoon() {
    if (cloudSettings.topologyFollows()) {
      update.noLaterThan(eventQueue.now() + DELAY);
    }
  }

  private void update() {
    if (!controller.isRunning()) {
      return;
    }
    Cluster old = controller.table().cluster();
    List<Topology> topologies = new ArrayList<>(old.topologies());
    for (VmArray array : cloudSettings.arrays()) {
      if (array.racks().isPresent()) {
        Map<String, Hostlist> units = unitsOf(array);
        topologies.replaceAll(topology -> TopologyRemap.apply(topology, array, units));
      }
    }
    if (!topologies.equals(old.topologies())) {
      controller.replaceCluster(
          new Cluster(
              old.name(),
              old.version(),
              old.settings(),
              old.controllers(),
              old.nodes(),
              old.nodeSets(),
              old.partitions(),
              topologies));
    }
  }

  /** Nodes with no VM fill the free places, since Slurm can wake only nodes of its topology. */
  private Map<String, Hostlist> unitsOf(VmArray array) {
    List<String> names = array.rackNames();
    List<List<String>> racks =
        Stream.<List<String>>generate(ArrayList::new).limit(names.size()).toList();
    Deque<String> unplaced = new ArrayDeque<>();
    for (String node : array.nodes().names()) {
      CloudNodeState cloudNode = cloudNodes.named(node);
      if (cloudNode != null && controller.table().exists(cloudNode.node)) {
        (cloudNode.isRunning() && cloudNode.rack >= 0 ? racks.get(cloudNode.rack) : unplaced)
            .add(node);
      }
    }
    Map<String, Hostlist> units = new LinkedHashMap<>();
    for (int rack = 0; rack < racks.size(); rack++) {
      List<String> members = racks.get(rack);
      while (members.size() < array.racks().orElseThrow().size() && !unplaced.isEmpty()) {
        members.add(unplaced.remove());
      }
      units.put(names.get(rack), Hostlist.of(members).sorted());
    }
    units.put(array.name() + "-unplaced", Hostlist.of(List.copyOf(unplaced)));
    units.values().removeIf(Hostlist::isEmpty);
    return units;
  }
}
