package org.slurmtwin.simulator;

import com.google.common.collect.Sets;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.internal.Spelling;
import org.slurmtwin.simulator.world.scenario.Action;
import org.slurmtwin.simulator.world.scenario.FaultTargets;
import org.slurmtwin.simulator.world.scenario.FaultType;

/** The hosts and places that a scenario's events can name, in a file or in code. */
final class EventTargets {
  /** A name that the cluster lacks. {@code fault} is such as {@code the cluster has no host}. */
  record Unknown(String fault, String name, Set<String> known) {}

  private final Scenario scenario;
  private final Set<String> nodes = new LinkedHashSet<>(List.of(FaultTargets.ALL));
  private final Set<String> nodeSets = new LinkedHashSet<>();

  EventTargets(Scenario scenario) {
    this.scenario = scenario;
    add(scenario.cluster());
    scenario.cloud().pods().forEach(set -> nodes.addAll(set.nodes().names()));
    scenario.events().forEach(event -> add(event.action()));
  }

  /** Takes in the nodes that an event brings into being. */
  void add(Action action) {
    if (action instanceof Action.Reconfigure reconfigure) {
      reconfigure.cluster().ifPresent(this::add);
    }
    nodes.addAll(action.createdHosts().names());
  }

  private void add(Cluster cluster) {
    cluster.nodes().forEach(node -> nodes.add(node.name()));
    cluster.nodeSets().forEach(set -> nodeSets.add(set.name()));
  }

  Optional<Unknown> unknownIn(Action action) {
    Optional<Unknown> host = firstUnknown(action.namedHosts(), "host", Sets.union(nodes, nodeSets));
    if (host.isEmpty() && action instanceof Action.Fault fault) {
      FaultType.Target kind = fault.type().target();
      Set<String> known =
          FaultTargets.of(kind, scenario.cluster(), scenario.cloud(), scenario.ha());
      return firstUnknown(
          fault.targets(), kind.noun(), kind.takesNodes() ? Sets.union(known, nodes) : known);
    } else if (host.isEmpty() && action instanceof Action.SetKey set) {
      Set<String> others = new LinkedHashSet<>(scenario.cluster().controllers());
      others.add(FaultTargets.LOGIN);
      return firstUnknown(set.hosts(), "host", Sets.union(others, nodes));
    }
    return host;
  }

  /**
   * Throws {@link IllegalArgumentException} if the event names something that the cluster lacks.
   */
  void require(Action action) {
    Optional<Unknown> found = unknownIn(action);
    if (found.isPresent()) {
      Unknown unknown = found.get();
      List<String> nearest = Spelling.nearest(unknown.name, unknown.known, 3);
      throw new IllegalArgumentException(
          unknown.fault
              + " "
              + unknown.name
              + (nearest.isEmpty() ? "" : "; the nearest are " + String.join(", ", nearest)));
    }
  }

  private static Optional<Unknown> firstUnknown(Hostlist names, String noun, Set<String> known) {
    return names.names().stream()
        .filter(name -> !known.contains(name))
        .findFirst()
        .map(name -> new Unknown("the cluster has no " + noun, name, known));
  }
}
