package org.slurmtwin.simulator.world;

import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cloud.autoscaler.Offer;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Node;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.cloud.Price;
import org.slurmtwin.simulator.cloud.CloudSettings;
import org.slurmtwin.simulator.cloud.VmArray;
import org.slurmtwin.simulator.cloud.VmTraits;
import org.slurmtwin.topology.placement.cluster.NodeTable;

/** Finds each node's seat and group. A cluster with no cloud makes none. */
final class Seats {
  private final World world;
  private final CloudSettings settings;
  private final Map<String, VmArray> arrayOf = new HashMap<>();
  private final Map<String, Group> groups = new LinkedHashMap<>();
  private final Map<String, Seat> byName = new HashMap<>();
  private @Nullable Seat[] byNode = {};

  Seats(World world) {
    this.world = world;
    settings = world.cloudSettings;
    settings.arrays().forEach(array -> array.nodes().names().forEach(n -> arrayOf.put(n, array)));
  }

  /** Whether the node's machine is a VM from its first boot. */
  boolean isManaged(int node) {
    NodeTable table = world.controller.table();
    NodeSpec.InitialState state = table.spec(node).state();
    return state == NodeSpec.InitialState.CLOUD
        || state == NodeSpec.InitialState.FUTURE
        || (!arrayOf.isEmpty() && arrayOf.containsKey(table.name(node)));
  }

  @Nullable Seat find(int node) {
    return node < byNode.length ? byNode[node] : null;
  }

  Seat of(int node) {
    Seat seat = find(node);
    if (seat == null) {
      NodeTable table = world.controller.table();
      String name = table.name(node);
      seat = new Seat(node, name, groupOf(name, table.spec(node)), world.dice.of(name));
      byNode = byNode.length > node ? byNode : Arrays.copyOf(byNode, table.size());
      byNode[node] = seat;
      byName.put(name, seat);
    }
    return seat;
  }

  /** Null for a name that Slurm has never known. */
  @Nullable Seat named(String name) {
    Seat seat = byName.get(name);
    int node = seat == null ? world.controller.table().indexOf(name) : -1;
    return node < 0 ? seat : of(node);
  }

  /** The seats that have been used, in the nodes' order. */
  List<Seat> all() {
    return Arrays.stream(byNode).filter(Objects::nonNull).toList();
  }

  private Group groupOf(String name, NodeSpec spec) {
    VmArray array = arrayOf.get(name);
    if (array != null) {
      return groups.computeIfAbsent(array.name(), same -> open(array, true, spec));
    }
    String key = "line " + spec.line() + " " + spec.state() + " " + spec.geometry().cpus();
    Group known = groups.get(key);
    if (known == null) {
      List<String> names =
          world.controller.table().cluster().nodes().stream()
              .filter(
                  node -> node.spec().line() == spec.line() && node.spec().state() == spec.state())
              .map(Node::name)
              .filter(other -> !arrayOf.containsKey(other))
              .toList();
      var offer = new Offer(VmArray.declaredSize(spec, Price.UNKNOWN), false, List.of());
      known = open(VmArray.of(name, Hostlist.of(names), List.of(offer)), false, spec);
      groups.put(key, known);
    }
    return known;
  }

  /** Makes a group, and says what its settings leave open. */
  private Group open(VmArray array, boolean named, NodeSpec spec) {
    VmTraits given = array.traits().over(settings.traits());
    if (array.offers().stream().anyMatch(Offer::spot)
        && !given.rates().containsKey(VmTraits.Hazard.EVICTION)) {
      world.feed.notModelled("evictions of the spot array " + array.name() + ": no rate is given");
    }
    if (array.imex() && !given.times().containsKey(VmTraits.Step.PROLOG)) {
      world.feed.notModelled("the IMEX prolog of " + array.name() + ": no prolog time is given");
    }
    return new Group(array, named, settings.traits(), spec.state());
  }
}
